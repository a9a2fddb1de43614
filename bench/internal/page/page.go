// Package page renders runs as one HTML file that loads nothing.
package page

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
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
	// Attachments and Changes take the indices of runs. Changes may be nil.
	Attachments func(run int, c history.Case, room Room) Attachments
	Changes     func(before, after int) Changes
	// RunsEnded places the runs among the other topics.
	RunsEnded time.Time
	Topics
}

// Topics are what a page shows beside runs. Each may be nil.
type Topics struct {
	Tuning, Match, League, Training *webpage.Topic
	// Games follows the match or the league.
	Games *webpage.Topic
}

// LastEnded returns the end of the latest topic, or zero if there is none.
func (t Topics) LastEnded() (last time.Time) {
	for _, topic := range []*webpage.Topic{t.Tuning, t.Match, t.League, t.Training} {
		if topic != nil && topic.Ended.After(last) {
			last = topic.Ended
		}
	}
	return last
}

// Page is a finished report.
type Page struct {
	HTML []byte
	// Headline is the verdict at its top, and Caveats are those of its ranking.
	Headline string
	Caveats  []string
}

type data struct {
	Title        string       `json:"title"`
	Minimize     bool         `json:"minimize"`
	Scoring      string       `json:"scoring"`
	ValueHeading string       `json:"valueHeading"`
	IsHistory    bool         `json:"isHistory"`
	Topics       []topic      `json:"topics"`
	Runs         []runData    `json:"runs"`
	Curves       []curve      `json:"curves"`
	Comparisons  []comparison `json:"comparisons"`
	// Caveats are the ranking's. Course is nil for a history with no curves.
	Caveats []string      `json:"caveats"`
	Course  *stats.Course `json:"course"`
	// Shared is the number of inputs that the runs are ranked on.
	Shared int `json:"shared"`
}

// topic is named like its section.
type topic struct {
	Name string `json:"name"`
	*webpage.Topic
}

// runData holds the cases as columns, which is far shorter than as objects.
type runData struct {
	stats.Place
	Note     string              `json:"note"`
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

// Render returns the page, which must have runs or a topic.
func Render(content Content) (Page, error) {
	ranking := content.Field.Ranking(content.Runs)
	d := data{
		Title: content.Title, Minimize: ranking.Minimize, Scoring: ranking.Scoring, IsHistory: content.IsHistory, Runs: []runData{},
		Topics: topics(content, ranking), Caveats: ranking.Caveats, Shared: ranking.Shared, ValueHeading: ranking.ValueHeading(),
	}
	for _, run := range content.Runs {
		at := slices.IndexFunc(ranking.Algos, func(place stats.Place) bool { return place.Name == run.Name })
		d.Runs = append(d.Runs, columns(content, run, ranking.Algos[at]))
	}
	if content.IsHistory {
		d.Curves = curves(content, d.Runs)
	}
	if !content.IsHistory || slices.ContainsFunc(content.Runs, hasCurve) {
		d.Course = content.Field.Course(content.Runs)
	}
	attach(content, d.Runs)
	d.Comparisons = comparisons(content, ranking)

	scripts := []string{"charts.js", "runs.js", "differences.js", "cases.js", "benchmark.js", "tuning.js", "league.js", "games.js", "training.js"}
	html, err := webpage.Render(webpage.Page{Title: d.Title, Assets: assets, Scripts: scripts, Charts: true, Boards: true}, d)
	return Page{html, d.Topics[0].Headline, d.Caveats}, err
}

// topics puts first what has ended last.
func topics(content Content, ranking stats.Ranking) []topic {
	all := []topic{{"runs", nil}, {"tuning", content.Tuning}, {"match", content.Match}, {"league", content.League}, {"training", content.Training}}
	if len(content.Runs) > 0 {
		all[0].Topic = &webpage.Topic{Headline: ranking.Headline(), Ended: content.RunsEnded}
	}
	all = slices.DeleteFunc(all, func(t topic) bool { return t.Topic == nil })
	slices.SortStableFunc(all, func(a, b topic) int { return b.Ended.Compare(a.Ended) })
	if content.Games == nil {
		return all
	}
	contest := slices.IndexFunc(all, func(t topic) bool { return t.Topic == content.Match || t.Topic == content.League })
	if contest < 0 {
		return append(all, topic{"games", content.Games})
	}
	return slices.Insert(all, contest+1, topic{"games", content.Games})
}

func hasCurve(run history.Run) bool {
	return slices.ContainsFunc(run.Cases, func(c history.Case) bool { return len(c.Tries()[0].Curve) > 0 })
}

func columns(content Content, run history.Run, place stats.Place) runData {
	r := runData{
		Place: place, Note: run.Note, Started: run.Started, Set: run.Set, Commit: run.Commit, Dirty: run.Dirty,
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

// curves joins the ranked runs that differ only in their budget.
func curves(content Content, places []runData) (lines []curve) {
	var keys []string
	for i, run := range content.Runs {
		if places[i].Rank == 0 {
			continue
		}
		key, name := sameBeyondTime(run), run.Name
		at := slices.Index(keys, key)
		if at < 0 {
			at, keys, lines = len(lines), append(keys, key), append(lines, curve{name, [][2]float64{}})
		} else {
			lines[at].Name += ", " + name
		}
		lines[at].Points = append(lines[at].Points, [2]float64{places[i].MeanSeconds, places[i].Relative})
	}
	return lines
}
