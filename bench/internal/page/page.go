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
	// Runs are oldest first.
	Runs []history.Run
	// IsHistory says that the runs are versions in time, and not algorithms.
	IsHistory bool
	// Attachments takes the index of a run.
	Attachments func(run int, c history.Case, room Room) Attachments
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
	// Verdict and Caveats are the ranking's. Course is nil for a history with no curves.
	Verdict string        `json:"verdict"`
	Caveats []string      `json:"caveats"`
	Course  *stats.Course `json:"course"`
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
	ranking := content.Field.Ranking(content.Runs)
	d := data{
		Title: content.Title, Minimize: content.Field.Minimize, IsHistory: content.IsHistory, Runs: []runData{}, Verdict: ranking.Verdict,
		Caveats: ranking.Caveats, Shared: ranking.Shared, Tunings: content.Tunings, League: content.League, Training: content.Training,
	}
	for _, run := range content.Runs {
		at := slices.IndexFunc(ranking.Algos, func(place stats.Place) bool { return place.Name == run.Name })
		d.Runs = append(d.Runs, columns(content, run, ranking.Algos[at].Standing))
	}
	if content.IsHistory {
		d.Curves = curves(content)
	}
	if !content.IsHistory || slices.ContainsFunc(content.Runs, hasCurve) {
		d.Course = content.Field.Course(content.Runs)
	}
	attach(content, d.Runs)
	d.Comparisons = comparisons(content, d.Runs, ranking)

	scripts := []string{"charts.js", "benchmark.js", "tuning.js", "league.js", "training.js"}
	return webpage.Render(webpage.Page{Title: d.Title, Assets: assets, Scripts: scripts, Charts: true, Boards: true}, d)
}

func hasCurve(run history.Run) bool {
	return slices.ContainsFunc(run.Cases, func(c history.Case) bool { return len(c.Tries()[0].Curve) > 0 })
}

func columns(content Content, run history.Run, standing stats.Standing) runData {
	r := runData{
		Standing: standing, Started: run.Started, Set: run.Set, Commit: run.Commit, Dirty: run.Dirty,
		Labels: []string{}, Messages: map[int]string{}, Attached: map[int]Attachments{},
	}
	r.Cases = nil
	if len(run.Listed) == 0 && (content.IsHistory || run.Repeats <= 1) { // the table of cases says as much
		r.Instances = nil
	}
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
func sameBeyondTime(run history.Run) string {
	// Format 1 has no hash of the program alone, but one for each of its parts.
	parts := maps.Clone(run.Parts)
	delete(parts, "the settings")
	if run.Tools != (history.Tools{}) {
		parts = map[string]string{"the program": run.Fingerprint}
	}
	if len(parts) == 0 {
		return run.Name
	}
	request := run.Request()
	request.Time, request.Iters = 0, 0
	env := append(slices.DeleteFunc(slices.Clone(run.Env), trace.IsVariable), request.Environ()...)
	return fmt.Sprint(parts, env, run.Seeds, slices.Sorted(maps.Keys(run.Listings())))
}

// curves joins the runs that differ only in their budget.
func curves(content Content) (lines []curve) {
	var keys []string
	for _, run := range content.Runs {
		key, name := sameBeyondTime(run), run.Name
		at := slices.Index(keys, key)
		if at < 0 {
			at, keys, lines = len(lines), append(keys, key), append(lines, curve{name, [][2]float64{}})
		} else {
			lines[at].Name += ", " + name
		}
		if standing := content.Field.Totals(run); len(run.Cases) > 0 {
			lines[at].Points = append(lines[at].Points, [2]float64{standing.MeanSeconds, standing.Relative})
		}
	}
	return lines
}

// comparisons sets each version against the one before it, newest first, and
// everything against the leader.
func comparisons(content Content, runs []runData, ranking stats.Ranking) []comparison {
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
		c := comparison{Comparison: content.Field.CompareRuns(a, b, stats.Relative)}
		c.Instances = nil
		if !content.IsHistory && c.Verdict == stats.Better && !ranking.IsAhead(b.Name, a.Name) {
			c.Verdict = stats.Unclear
			c.Reason = fmt.Sprintf("Among %d comparisons, one such as this may be chance.", stats.PairsAmong(len(runs)))
		}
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
