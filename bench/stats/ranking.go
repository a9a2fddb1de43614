package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/solver/trace"
)

// Ranking is several runs, the best first.
type Ranking struct {
	Minimize bool `json:"minimize"`
	// Scoring is what the order and the verdict go by.
	Scoring string  `json:"scoring"`
	Algos   []Place `json:"algos"`
	// Shared is the number of inputs that all ranked runs have, and on which they are ranked.
	Shared int `json:"shared"`
	// Verdict says in a sentence or two how clear the first place is.
	Verdict string `json:"verdict"`
	// Caveats says in sentences what the figures do not show.
	Caveats []string `json:"caveats"`
}

// Place is a run in a ranking. Its scores and wins are on the shared inputs. Its failures, times and warnings are those of the whole run.
type Place struct {
	Standing
	// Rank counts from 1. It is 0 for a run that has none of the shared inputs, and whose scores are then on its own.
	Rank int `json:"rank"`
	// Value is the mean under the ranking's scoring, failures included.
	Value float64 `json:"value"`
	// AheadOf names those that it is clearly better than, after a correction for the number of comparisons.
	AheadOf []string `json:"ahead_of"`
}

// Ranking ranks runs by the field's scoring, on the inputs that they share. Those that it cannot rank come last.
func (f *Field) Ranking(runs []history.Run) Ranking {
	shared := sharedCases(runs)
	hasRivals := slices.ContainsFunc(shared, func(cases []history.Case) bool { return len(cases) > 0 })
	value := f.valuation(f.Scoring, shared...)
	r := Ranking{Minimize: f.Minimize, Scoring: f.Scoring, Algos: []Place{}, Caveats: Caveats(runs...)}
	rows, samples := make([][]Row, len(runs)), make([][]sample, len(runs))
	for i, run := range runs {
		place := f.place(run, shared[i])
		rows[i], samples[i] = place.Instances, f.samples(shared[i], value)
		place.Value = meanValue(samples[i])
		r.Algos = append(r.Algos, place)
		r.Shared = max(r.Shared, len(shared[i]))
		if caveat := leftOut(run, shared[i]); caveat != "" && hasRivals {
			r.Caveats = append(r.Caveats, caveat)
		}
	}
	f.judgeRows(runs, rows)
	for _, l := range f.leadsAmong(samples) {
		// A race may have stopped at a lucky moment, so its lead must pass the wider interval too.
		wasRaced := runs[l.winner].WasRaced() || runs[l.loser].WasRaced()
		if !wasRaced || f.CompareRuns(runs[l.loser], runs[l.winner], f.Scoring).IsGain() {
			r.Algos[l.winner].AheadOf = append(r.Algos[l.winner].AheadOf, runs[l.loser].Name)
		}
	}
	r.Algos = f.inOrder(r.Algos, shared)
	r.Verdict = r.verdict()
	return r
}

// meanValue is 0 for no samples.
func meanValue(samples []sample) float64 {
	sum := 0.0
	for _, s := range samples {
		sum += s.value
	}
	return sum / float64(max(1, len(samples)))
}

// inOrder ranks the places whose runs have shared cases, and puts the others after them.
func (f *Field) inOrder(places []Place, shared [][]history.Case) []Place {
	ranked, unranked := []Place{}, []Place{}
	for i, place := range places {
		if len(shared[i]) > 0 {
			ranked = append(ranked, place)
		} else {
			unranked = append(unranked, place)
		}
	}
	merit := trace.Aim{Minimize: f.isCost(f.Scoring)}.Merit
	slices.SortStableFunc(ranked, func(a, b Place) int { return cmp.Compare(merit(b.Value), merit(a.Value)) })
	slices.SortStableFunc(unranked, func(a, b Place) int { return cmp.Compare(b.Relative, a.Relative) })
	for i := range ranked {
		ranked[i].Rank = i + 1
	}
	return append(ranked, unranked...)
}

func (f *Field) place(run history.Run, shared []history.Case) Place {
	place := Place{Standing: f.totalsWithNoise(run), AheadOf: []string{}}
	if len(shared) > 0 {
		common := f.Totals(history.Run{Header: run.Header, Cases: shared})
		place.Wins = common.Wins
		place.Mean, place.Gap, place.Relative, place.Margin = common.Mean, common.Gap, common.Relative, common.Margin
		if margin, byRepeats := f.marginByRepeats(shared); byRepeats {
			place.Margin = &margin
		}
	}
	place.Cases, place.Instances = withoutCurves(run.Cases), f.Rows(run)
	return place
}

func (r Ranking) ranked() []Place {
	if count := slices.IndexFunc(r.Algos, func(p Place) bool { return p.Rank == 0 }); count >= 0 {
		return r.Algos[:count]
	}
	return r.Algos
}

// marginByRepeats is that of the relative score on these very inputs, where the verdicts are on them too.
func (f *Field) marginByRepeats(cases []history.Case) (margin float64, byRepeats bool) {
	own := f.samples(cases, f.Relative)
	if !goesByRepeats(own, own) {
		return 0, false
	}
	exact := slices.Repeat([]sample{{tries: leastTries}}, len(own))
	interval := overRepeats(exact, own).interval()
	return interval.High - interval.Mean, true
}

func (f *Field) leadsAmong(samples [][]sample) []lead {
	return clearLeads(len(samples), f.isCost(f.Scoring), func(a, b int) contrast {
		if len(samples[a]) == 0 || len(samples[b]) == 0 {
			return contrast{}
		}
		return contrastOf(samples[a], samples[b])
	})
}

// ValueHeading names a column for the places' values. It is empty if the relative score or the plain mean shows the order.
func (r Ranking) ValueHeading() string {
	hasFailures := slices.ContainsFunc(r.ranked(), func(p Place) bool { return p.Failed > 0 })
	switch {
	case r.Scoring == Rank:
		return "mean rank, %"
	case r.Scoring == Log:
		return "mean log score"
	case r.Scoring == Raw && hasFailures:
		return "mean with failures"
	}
	return ""
}

// IsAhead reports whether one run is clearly better than another.
func (r Ranking) IsAhead(winner, loser string) bool {
	return slices.ContainsFunc(r.Algos, func(p Place) bool { return p.Name == winner && slices.Contains(p.AheadOf, loser) })
}

// Headline is the Verdict, or sums up a run that is alone.
func (r Ranking) Headline() string {
	if len(r.Algos) != 1 {
		return r.Verdict
	}
	only := r.Algos[0]
	figure := "no score"
	if only.Gap != nil {
		figure = fmt.Sprintf("a mean gap of %.3f%%", *only.Gap)
	} else if only.Mean != nil {
		figure = "a mean of " + layout.Score(*only.Mean)
	}
	return fmt.Sprintf("%s has %s, and failed on %d of %d cases.", only.Name, figure, only.Failed, len(only.Cases))
}

// measures names what each scoring ranks by.
var measures = map[string]string{Raw: "mean score", Relative: "relative score", Rank: "mean rank", Log: "log score"}

func (r Ranking) verdict() string {
	ranked := r.ranked()
	if len(r.Algos) < 2 {
		return ""
	} else if len(ranked) < 2 {
		return "No two of these runs share a case, so they cannot be compared."
	}
	first := ranked[0]
	var unbeaten []string
	for _, other := range ranked[1:] {
		if !slices.Contains(first.AheadOf, other.Name) {
			unbeaten = append(unbeaten, other.Name)
		}
	}
	verdict := first.Name + " ranks first by " + measures[r.Scoring]
	switch {
	case len(unbeaten) > 0:
		verdict += ", but is not clearly better than " + anyOf(unbeaten) + "."
	case len(ranked) == 2:
		verdict += ", and is clearly better than " + ranked[1].Name + "."
	default:
		verdict += ", and is clearly better than each of the others."
	}
	if len(ranked) > 2 {
		verdict += fmt.Sprintf(" This is corrected for comparing %d pairs.", PairsAmong(len(ranked)))
	}
	return verdict
}

func anyOf(names []string) string {
	const mostNamed = 4
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1:mostNamed-1], fmt.Sprint(len(names)-mostNamed+1, " others"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return names[0]
}
