// Package page renders runs as one HTML file that loads nothing.
package page

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/solver/trace"
)

//go:embed assets
var assets embed.FS

// A page must open quickly, so what it carries for single cases is rationed.
const (
	attachmentBytes = 24 << 20
	attachedCases   = 2000
	logTailBytes    = 4000
	// copiedBytes is the room for inputs and outputs.
	copiedBytes = 8 << 20
)

// Attachments are what a case has beside its figures.
type Attachments struct {
	Log    string `json:"log,omitempty"`
	SVG    string `json:"svg,omitempty"`
	HTML   string `json:"html,omitempty"`
	Input  string `json:"input,omitempty"`
	Output string `json:"output,omitempty"`
}

// Content is what a page shows.
type Content struct {
	Title string
	Field *stats.Field
	Known map[string]float64
	// Runs are oldest first. Timed are the points of the chart of score against time.
	Runs, Timed []history.Run
	// IsHistory says that the runs are versions in time, and not algorithms.
	IsHistory   bool
	Attachments func(history.Run, history.Case) Attachments
	// Tuning and League may be nil.
	Tuning *tuner.Outcome
	League json.RawMessage
}

type data struct {
	Title       string          `json:"title"`
	Minimize    bool            `json:"minimize"`
	IsHistory   bool            `json:"isHistory"`
	Runs        []runData       `json:"runs"`
	Curves      []curve         `json:"curves"`
	Comparisons []comparison    `json:"comparisons"`
	Tuning      *tuner.Outcome  `json:"tuning"`
	League      json.RawMessage `json:"league"`
}

// runData holds the cases as columns, which is far shorter than as objects.
type runData struct {
	stats.Standing
	Started  time.Time           `json:"started"`
	Set      []string            `json:"set"`
	Commit   string              `json:"commit"`
	Dirty    bool                `json:"dirty"`
	Labels   []string            `json:"labels"`
	Verdicts []string            `json:"verdicts"`
	Scores   []*float64          `json:"scores"`
	Shares   []float32           `json:"shares"`
	Seconds  []float32           `json:"seconds"`
	Memory   []int64             `json:"memory"`
	Messages map[int]string      `json:"messages"`
	Attached map[int]Attachments `json:"attached"`
}

type curve struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

type comparison struct {
	stats.Comparison
	// Labels names the pairs as B does, and LabelsA as A does.
	Labels  []string  `json:"labels"`
	LabelsA []string  `json:"labelsA"`
	BySeed  []float32 `json:"bySeed"`
}

// Render returns the page.
func Render(content Content) ([]byte, error) {
	d := data{Title: content.Title, Minimize: content.Field.Minimize, IsHistory: content.IsHistory, Runs: []runData{}, Curves: curves(content), Tuning: content.Tuning, League: content.League}
	for _, run := range content.Runs {
		d.Runs = append(d.Runs, columns(content, run))
	}
	attach(content, d.Runs)
	d.Comparisons = comparisons(content, d.Runs)

	return webpage.Render(webpage.Page{Title: d.Title, Assets: assets, Scripts: []string{"charts.js", "tuning.js"}, Charts: true}, d)
}

func columns(content Content, run history.Run) runData {
	r := runData{
		Standing: content.Field.Standing(run, content.Known), Started: run.Started, Set: run.Set, Commit: run.Commit, Dirty: run.Dirty,
		Labels: []string{}, Messages: map[int]string{}, Attached: map[int]Attachments{},
	}
	r.Cases = nil
	for i, c := range run.Cases {
		r.Labels, r.Verdicts, r.Scores = append(r.Labels, c.Name()), append(r.Verdicts, c.Verdict), append(r.Scores, c.Score)
		r.Shares, r.Seconds = append(r.Shares, float32(content.Field.Relative(c))), append(r.Seconds, float32(c.Seconds))
		r.Memory = append(r.Memory, c.MemoryKiB)
		if c.Message != "" {
			r.Messages[i] = c.Message
		}
	}
	return r
}

// attach deals out the room: to failures first, and then case by case over all
// runs, newest first, so that the runs can be compared on the same cases.
func attach(content Content, runs []runData) {
	type slot struct{ run, index, order int }
	var slots []slot
	for i, run := range slices.Backward(content.Runs) {
		failures := 0
		for index, c := range run.Cases {
			if c.Score == nil && failures < 20 {
				slots, failures = append(slots, slot{i, index, -1}), failures+1
			} else if index < attachedCases {
				slots = append(slots, slot{i, index, index})
			}
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.order, b.order) })
	room, copyRoom := attachmentBytes, copiedBytes
	for _, s := range slots[:min(len(slots), attachedCases)] {
		a := content.Attachments(content.Runs[s.run], content.Runs[s.run].Cases[s.index])
		if len(a.Log) > logTailBytes {
			a.Log = "…" + a.Log[len(a.Log)-logTailBytes:]
		}
		if size := len(a.Input) + len(a.Output); size <= copyRoom {
			copyRoom -= size
		} else {
			a.Input, a.Output = "", ""
		}
		room -= len(a.Log) + len(a.SVG) + len(a.HTML)
		if room < 0 {
			return
		}
		runs[s.run].Attached[s.index] = a
	}
}

// sameBeyondTime returns a key that runs share if they differ in nothing but their budget.
func sameBeyondTime(content Content, run history.Run) (key, name string) {
	if !content.IsHistory {
		for _, assignment := range run.Set {
			if algo, ok := strings.CutPrefix(assignment, "algo="); ok {
				key = algo
			}
		}
		return cmp.Or(key, run.Name), cmp.Or(key, run.Name)
	}
	parts := maps.Clone(run.Parts)
	delete(parts, history.SettingsPart)
	if len(parts) == 0 {
		return run.Name, run.Name
	}
	request, _ := trace.ParseRequest(run.Env) // a solver refuses what cannot be read
	request.Time, request.Iters = 0, 0
	env := append(slices.DeleteFunc(slices.Clone(run.Env), trace.IsVariable), request.Environ()...)
	return fmt.Sprint(parts, env, run.Seeds), run.Name
}

// curves joins the runs that differ only in their budget.
func curves(content Content) (lines []curve) {
	var keys []string
	for _, run := range content.Timed {
		key, name := sameBeyondTime(content, run)
		at := slices.Index(keys, key)
		if at < 0 {
			at, keys, lines = len(lines), append(keys, key), append(lines, curve{name, [][2]float64{}})
		} else if content.IsHistory {
			lines[at].Name += ", " + name
		}
		if standing := content.Field.Standing(run, nil); len(run.Cases) > 0 {
			lines[at].Points = append(lines[at].Points, [2]float64{standing.MeanSeconds, standing.Relative})
		}
	}
	return lines
}

// comparisons sets each version against the one before it, newest first, and
// everything against the leader.
func comparisons(content Content, runs []runData) []comparison {
	leader := 0
	for i := range runs {
		if runs[i].Relative > runs[leader].Relative {
			leader = i
		}
	}
	var matches [][2]int
	for i := len(runs) - 1; i > 0 && content.IsHistory; i-- {
		matches = append(matches, [2]int{i - 1, i})
	}
	var rest [][2]int
	for i := range runs {
		if i != leader && !slices.Contains(matches, [2]int{i, leader}) && !slices.Contains(matches, [2]int{leader, i}) {
			rest = append(rest, [2]int{i, leader})
		}
	}
	slices.SortStableFunc(rest, func(a, b [2]int) int { return cmp.Compare(runs[b[0]].Relative, runs[a[0]].Relative) })
	result := []comparison{}
	for _, match := range append(matches, rest...) {
		a, b := content.Runs[match[0]], content.Runs[match[1]]
		pairs := stats.Pairs(a.Cases, b.Cases)
		c := comparison{Comparison: content.Field.Compare(a.Name, b.Name, pairs, stats.Relative, stats.IntervalFor(a, b))}
		for i, pair := range pairs {
			c.Labels, c.BySeed = append(c.Labels, pair.B.Name()), append(c.BySeed, float32(c.Differences[i]))
			c.LabelsA = append(c.LabelsA, pair.A.Name())
		}
		if len(pairs) > 0 {
			result = append(result, c)
		}
	}
	return result
}
