package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/bench/history"
)

// Verdicts on one of several algorithms.
const (
	// Ahead is clearly better than each of the others, and Behind clearly worse than one.
	Ahead  = "ahead"
	Behind = "behind"
)

// Row sums up a run's tries on one input.
type Row struct {
	Instance  string   `json:"instance"`
	BestKnown *float64 `json:"best_known"`
	Repeats   int      `json:"repeats"`
	Failed    int      `json:"failed"`
	// Best is that of the tries with a score. Mean, its standard Deviation and its Gap in percent are nil if any try has failed.
	Best      *float64 `json:"best"`
	Mean      *float64 `json:"mean"`
	Deviation *float64 `json:"deviation"`
	Gap       *float64 `json:"gap"`
	// Hits counts the tries that reached the target, which by default is the best known score. It is nil if there is none.
	Hits *int `json:"hits"`
	// SecondsToTarget is the mean of the hits. ExpectedSeconds adds the time of the misses, as a search that starts anew until it hits would take.
	SecondsToTarget *float64 `json:"seconds_to_target"`
	ExpectedSeconds *float64 `json:"expected_seconds"`
	// IsRecord says that Best is better than the best known score.
	IsRecord bool `json:"record"`
	// Verdict is Ahead, Behind or empty.
	Verdict string `json:"verdict,omitempty"`
	// Solution is the file of the best output, in a ranking of stored runs.
	Solution string `json:"solution,omitempty"`
}

// gap is how far a score is from the best one, in percent of that. A best score of 0 has no percent, so there 1 stands in.
func (f *Field) gap(score, best float64) float64 {
	size := math.Abs(best - f.Offset)
	if size == 0 {
		size = 1
	}
	return 100*f.sign()*(best-score)/size + 0
}

// goals says what a run's tries are measured against.
type goals struct {
	*Field
	listings map[string]history.Listing
	target   *float64
}

func (f *Field) goalsOf(run history.Header) goals {
	return goals{f, run.Listings(), run.Request().Target}
}

func (g goals) bestKnown(c history.Case) *float64 {
	if best := g.listings[c.Name()].Best; best != nil {
		return &best.Value
	}
	return nil
}

// targetOf returns the score that a try must reach, or nil. One that its searches have ended on holds, even if a better score is known by now.
func (g goals) targetOf(c history.Case) *float64 {
	listing := g.listings[c.Name()]
	if target := cmp.Or(listing.Terms.Target, g.target); target != nil || listing.Best == nil {
		return target
	}
	return new(listing.Best.Reaching(g.Minimize))
}

// secondsTo returns when a try first had a score. One with no curve is known to have had it only at its end.
func (f *Field) secondsTo(target float64, try history.Case) (seconds float64, reached bool) {
	reaches := func(score float64) bool { return f.sign()*score >= f.sign()*target }
	if try.Score == nil || !reaches(*try.Score) {
		return 0, false
	}
	if at := slices.IndexFunc(try.Curve, func(p history.Point) bool { return reaches(p.Score()) }); at >= 0 {
		return try.Curve[at].Seconds(), true
	}
	return try.Seconds, true
}

// Rows returns one for each of a run's cases.
func (f *Field) Rows(run history.Run) []Row {
	g, rows := f.goalsOf(run.Header), make([]Row, len(run.Cases))
	for i, c := range run.Cases {
		rows[i] = g.row(c)
	}
	return rows
}

func (g goals) row(c history.Case) Row {
	scores := scoresOfTries(c)
	row := Row{Instance: c.Name(), BestKnown: g.bestKnown(c), Repeats: len(c.Tries()), Failed: len(c.Tries()) - len(scores), Mean: c.Score}
	if len(scores) > 0 {
		_, best := g.extremes(scores)
		row.Best = new(g.sign() * best)
	}
	if row.Mean != nil && len(scores) > 1 {
		row.Deviation = new(stat.StdDev(scores, nil))
	}
	if known := row.BestKnown; known != nil && row.Mean != nil {
		row.Gap = new(g.gap(*row.Mean, *known))
	}
	if known := row.BestKnown; known != nil && row.Best != nil {
		const drift = 1e-12
		row.IsRecord = g.sign()*(*row.Best-*known) > g.listings[c.Name()].Best.Leeway+drift*math.Abs(*known)
	}
	if target := g.targetOf(c); target != nil {
		g.countHits(&row, *target, c.Tries())
	}
	return row
}

func (f *Field) countHits(row *Row, target float64, tries []history.Case) {
	hits, hitting, missing := 0, 0.0, 0.0
	for _, try := range tries {
		if seconds, reached := f.secondsTo(target, try); reached {
			hits++
			hitting += seconds
		} else {
			missing += try.Seconds
		}
	}
	row.Hits = &hits
	if hits > 0 {
		row.SecondsToTarget, row.ExpectedSeconds = new(hitting/float64(hits)), new((hitting+missing)/float64(hits))
	}
}

// judgeRows gives the rows of each input their verdicts. rows is by run, and then as that run's cases.
func (f *Field) judgeRows(runs []history.Run, rows [][]Row) {
	type entry struct {
		row *Row
		history.Case
	}
	byInput := map[[2]string][]entry{}
	for r, run := range runs {
		for i, c := range run.Cases {
			if key := [2]string{c.Name(), c.Input}; len(c.Repeats) >= leastTries {
				byInput[key] = append(byInput[key], entry{&rows[r][i], c})
			}
		}
	}
	for _, entries := range byInput {
		cases := make([]history.Case, len(entries))
		for i, e := range entries {
			cases[i] = e.Case
		}
		samples, beaten := f.samples(cases, f.valuation(Raw, cases)), make([]int, len(entries))
		for _, l := range clearLeads(len(entries), f.Minimize, func(a, b int) contrast { return overRepeats(samples[a:a+1], samples[b:b+1]) }) {
			entries[l.loser].row.Verdict = Behind
			beaten[l.winner]++
			if beaten[l.winner] == len(runs)-1 {
				entries[l.winner].row.Verdict = Ahead
			}
		}
	}
}
