package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
)

// Ranking is several runs, the best first.
type Ranking struct {
	Minimize bool    `json:"minimize"`
	Algos    []Place `json:"algos"`
	// Shared is the number of inputs that all have, on which they are ranked. If it is zero, each has its own figures.
	Shared int `json:"shared"`
	// Verdict says in a sentence or two how clear the first place is.
	Verdict string `json:"verdict"`
	// Caveats is as the function gives them.
	Caveats []string `json:"caveats"`
}

// Place is a run in a ranking.
type Place struct {
	Standing
	// AheadOf names those that it is clearly better than, after a correction for the number of comparisons.
	AheadOf []string `json:"ahead_of"`
}

// Ranking ranks runs by their relative score on the inputs that they share.
func (f *Field) Ranking(runs []history.Run) Ranking {
	shared := sharedCases(runs)
	r, rows := Ranking{Minimize: f.Minimize, Algos: []Place{}, Caveats: Caveats(runs...)}, make([][]Row, len(runs))
	for i, run := range runs {
		ranked := run
		if len(shared[i]) > 0 {
			ranked.Cases, r.Shared = shared[i], len(shared[i])
		}
		place := Place{f.totalsWithNoise(ranked), []string{}}
		if margin, byRepeats := f.marginByRepeats(ranked.Cases); byRepeats {
			place.Margin = &margin
		}
		rows[i] = f.Rows(run)
		place.Cases, place.Instances = withoutCurves(run.Cases), rows[i]
		r.Algos = append(r.Algos, place)
	}
	f.judgeRows(runs, rows)
	for _, l := range f.leadsAmong(shared) {
		if !runs[l.winner].WasRaced() && !runs[l.loser].WasRaced() || f.CompareRuns(runs[l.loser], runs[l.winner], f.RankedBy()).IsGain() {
			r.Algos[l.winner].AheadOf = append(r.Algos[l.winner].AheadOf, runs[l.loser].Name)
		}
	}
	slices.SortStableFunc(r.Algos, func(a, b Place) int { return cmp.Compare(b.Relative, a.Relative) })
	r.Verdict = r.verdict()
	return r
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

// RankedBy returns the scoring that rankings go by.
func (f *Field) RankedBy() string {
	if f.IsLogarithmic {
		return Log
	}
	return Relative
}

// sharedCases returns each run's cases on the inputs that every run with any case has, in one order for all.
func sharedCases(runs []history.Run) [][]history.Case {
	// Several seeds may have one input, so such cases are matched in their order.
	type key struct {
		input string
		nth   int
	}
	var order []key
	places, hasBegun := make([]map[key]int, len(runs)), false
	for r, run := range runs {
		places[r] = make(map[key]int, len(run.Cases))
		seen := map[string]int{}
		for i, c := range run.Cases {
			k := key{c.Key(), seen[c.Key()]}
			seen[k.input]++
			places[r][k] = i
			if !hasBegun {
				order = append(order, k)
			}
		}
		if len(run.Cases) > 0 {
			hasBegun = true
			order = slices.DeleteFunc(order, func(k key) bool { return k.nth >= seen[k.input] })
		}
	}
	shared := make([][]history.Case, len(runs))
	for r, run := range runs {
		for i := 0; i < len(order) && len(run.Cases) > 0; i++ {
			shared[r] = append(shared[r], run.Cases[places[r][order[i]]])
		}
	}
	return shared
}

func (f *Field) leadsAmong(shared [][]history.Case) []lead {
	value, samples := f.valuation(f.RankedBy(), scoresOf(shared...)), make([][]sample, len(shared))
	for i, cases := range shared {
		samples[i] = f.samples(cases, value)
	}
	return clearLeads(len(shared), f.isCost(f.RankedBy()), func(a, b int) contrast {
		if len(samples[a]) == 0 || len(samples[b]) == 0 {
			return contrast{}
		}
		return contrastOf(samples[a], samples[b])
	})
}

// IsAhead reports whether one run is clearly better than another.
func (r Ranking) IsAhead(winner, loser string) bool {
	return slices.ContainsFunc(r.Algos, func(p Place) bool { return p.Name == winner && slices.Contains(p.AheadOf, loser) })
}

func (r Ranking) verdict() string {
	if len(r.Algos) < 2 {
		return ""
	}
	first := r.Algos[0]
	var rivals []string
	for _, other := range r.Algos[1:] {
		if !slices.Contains(first.AheadOf, other.Name) {
			rivals = append(rivals, other.Name)
		}
	}
	var verdict string
	switch {
	case len(rivals) > 0:
		verdict = fmt.Sprintf("%s ranks first, but is not clearly better than %s.", first.Name, anyOf(rivals))
	case len(r.Algos) == 2:
		verdict = fmt.Sprintf("%s ranks first, and is clearly better than %s.", first.Name, r.Algos[1].Name)
	default:
		verdict = first.Name + " ranks first, and is clearly better than each of the others."
	}
	if len(r.Algos) > 2 {
		verdict += fmt.Sprintf(" That allows for the %d comparisons among them.", PairsAmong(len(r.Algos)))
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
