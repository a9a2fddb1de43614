package tracelog

import (
	"cmp"
	"math"
	"slices"

	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/solver/trace"
)

// Curve returns the best merit against time on the way to the one that the solver's answer has.
//
// A search may climb a score of its own, or work on a part of the problem. So one counts only if it
// ended on the answer's merit, or on that with which a search that counts began. If none does, there is no curve.
func (l Log) Curve(final float64) []trace.Step {
	bySearch := map[trace.Search][]trace.Step{}
	for _, record := range l {
		if len(record.Curve) > 0 {
			bySearch[record.Search] = append(bySearch[record.Search], record.Curve...)
		}
	}
	var counted []trace.Step
	for ends := []float64{final}; len(ends) > 0; ends = ends[1:] {
		for search, steps := range bySearch {
			if isSameScore(steps[len(steps)-1].Merit, ends[0]) {
				counted, ends = append(counted, steps...), append(ends, steps[0].Merit)
				delete(bySearch, search)
			}
		}
	}
	return rising(counted, final)
}

// isSameScore allows for a judge that rounds.
func isSameScore(own, judged float64) bool {
	const drift = 1e-9
	return math.Abs(own-judged) <= rounding.Slack(judged)+drift*math.Abs(judged)
}

// rising keeps the steps that beat all before them, and makes the last one's merit exact.
func rising(steps []trace.Step, final float64) (kept []trace.Step) {
	slices.SortFunc(steps, func(a, b trace.Step) int {
		return cmp.Or(cmp.Compare(a.Seconds, b.Seconds), cmp.Compare(a.Merit, b.Merit))
	})
	for _, step := range steps {
		step.Merit = min(step.Merit, final)
		if len(kept) == 0 || step.Merit > kept[len(kept)-1].Merit {
			kept = append(kept, step)
		}
	}
	if len(kept) > 0 {
		kept[len(kept)-1].Merit = final
	}
	return kept
}
