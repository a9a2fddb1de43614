// Package page renders runs as one HTML file that loads nothing.
package page

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/solver/trace"
)

//go:embed assets
var assets embed.FS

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
	// Tunings has one for each class of input.
	Tunings []Tuning
	// League and Training may be nil.
	League, Training json.RawMessage
}

// Tuning is an outcome, with the class of input that it is for if there are several.
type Tuning struct {
	Class string `json:"class"`
	tuner.Outcome
}

type data struct {
	Title       string       `json:"title"`
	Minimize    bool         `json:"minimize"`
	IsHistory   bool         `json:"isHistory"`
	Runs        []runData    `json:"runs"`
	Curves      []curve      `json:"curves"`
	Comparisons []comparison `json:"comparisons"`
	Tunings     []Tuning     `json:"tunings"`
	// Shared is the number of inputs that the runs are ranked on, or zero if they share none.
	Shared   int             `json:"shared"`
	League   json.RawMessage `json:"league"`
	Training json.RawMessage `json:"training"`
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
	d := data{Title: content.Title, Minimize: content.Field.Minimize, IsHistory: content.IsHistory, Runs: []runData{}, Curves: curves(content), Tunings: content.Tunings, League: content.League, Training: content.Training}
	shared := sharedInputs(content.Runs)
	d.Shared = len(shared)
	for _, run := range content.Runs {
		d.Runs = append(d.Runs, columns(content, run, shared))
	}
	attach(content, d.Runs)
	d.Comparisons = comparisons(content, d.Runs)

	return webpage.Render(webpage.Page{Title: d.Title, Assets: assets, Scripts: []string{"charts.js", "tuning.js", "league.js", "training.js"}, Charts: true}, d)
}

// sharedInputs returns those that every run with any case has.
func sharedInputs(runs []history.Run) (shared map[string]bool) {
	for _, run := range runs {
		own := map[string]bool{}
		for _, c := range run.Cases {
			if shared == nil || shared[c.Input] {
				own[c.Input] = true
			}
		}
		if len(run.Cases) > 0 {
			shared = own
		}
	}
	return shared
}

func columns(content Content, run history.Run, shared map[string]bool) runData {
	ranked := run
	ranked.Cases = slices.DeleteFunc(slices.Clone(run.Cases), func(c history.Case) bool { return len(shared) > 0 && !shared[c.Input] })
	r := runData{
		Standing: content.Field.Standing(ranked, content.Known), Started: run.Started, Set: run.Set, Commit: run.Commit, Dirty: run.Dirty,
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

// sameBeyondTime returns a key that runs share if they differ in nothing but their budget.
func sameBeyondTime(content Content, run history.Run) (key, name string) {
	if !content.IsHistory {
		return run.Name, run.Name
	}
	// Format 1 has no hash of the program alone, but one for each of its parts.
	parts := maps.Clone(run.Parts)
	delete(parts, "the settings")
	if run.Tools != (history.Tools{}) {
		parts = map[string]string{"the program": run.Fingerprint}
	}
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
