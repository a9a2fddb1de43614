package stats

import (
	"cmp"
	"math"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/bench/history"
)

// valuation gives a case its value under a scoring.
type valuation func(history.Case) float64

// scoresOf leaves out the cases that failed.
func scoresOf(runs ...[]history.Case) (scores []float64) {
	for _, cases := range runs {
		for i := range cases {
			if score := cases[i].Score; score != nil {
				scores = append(scores, *score)
			}
		}
	}
	return scores
}

// valuation returns that of a scoring, for the cases of some runs.
func (f *Field) valuation(scoring string, runs ...[]history.Case) valuation {
	switch scoring {
	case Relative:
		return f.Relative
	case Rank:
		return f.Rank
	case Log:
		return f.logValuation(f.scoresBeside(runs))
	}
	failure := sync.OnceValue(func() float64 { return f.failureScore(f.scoresBeside(runs)) })
	return func(c history.Case) float64 {
		if c.Score == nil {
			return failure()
		}
		return *c.Score
	}
}

// scoresBeside returns the scores of some runs, and all that the field has on their inputs. A failure is valued by these,
// so that it counts the same in a comparison of two runs as in a ranking of many.
func (f *Field) scoresBeside(runs [][]history.Case) []float64 {
	scores, seen := scoresOf(runs...), map[*results]bool{}
	for _, cases := range runs {
		for i := range cases {
			input := f.on(cases[i].Key())
			if seen[input] {
				continue
			}
			seen[input] = true
			for _, merit := range input.scores {
				if !math.IsInf(merit, -1) {
					scores = append(scores, f.sign()*merit)
				}
			}
		}
	}
	return scores
}

// isCost reports whether a lower value is better, under a scoring.
func (f *Field) isCost(scoring string) bool { return f.Minimize && (scoring == Raw || scoring == Log) }

// failureScore is what a failure counts as among raw scores: 0 as in a contest
// where that is the worst, and otherwise well beyond the worst that succeeded.
func (f *Field) failureScore(scores []float64) float64 {
	worst, best := f.extremes(scores)
	if worst > 0 {
		return 0
	}
	return f.sign() * (worst - max(-worst, best-worst, 1))
}

// extremes returns the worst and the best of some values, signed so that higher is better.
func (f *Field) extremes(values []float64) (worst, best float64) {
	worst, best = math.Inf(1), math.Inf(-1)
	for _, value := range values {
		worst, best = min(worst, f.sign()*value), max(best, f.sign()*value)
	}
	return worst, best
}

// logValuation takes the logarithm of a score's size, with its sign, so that a difference is the logarithm of a ratio.
// Where there is a zero or both signs, sizes are measured in halves of the smallest, which keeps their order.
func (f *Field) logValuation(scores []float64) valuation {
	smallest, signs := math.Inf(1), map[int]bool{}
	for _, score := range scores {
		signs[cmp.Compare(score, f.Offset)] = true
		if score != f.Offset {
			smallest = min(smallest, math.Abs(score-f.Offset))
		}
	}
	logarithm := func(score float64) float64 {
		size, sign := math.Abs(score-f.Offset), float64(cmp.Compare(score, f.Offset))
		if len(signs) > 1 || size == 0 {
			size = max(1, 2*size/smallest)
		}
		return sign * math.Log(size)
	}
	logarithms := make([]float64, len(scores))
	for i, score := range scores {
		logarithms[i] = logarithm(score)
	}
	failure := 0.0
	if len(scores) > 0 {
		worst, best := f.extremes(logarithms)
		failure = f.sign() * (worst - max(best-worst, 1))
	}
	return func(c history.Case) float64 {
		if c.Score == nil {
			return failure
		}
		return logarithm(*c.Score)
	}
}

// sample is a case as the tests see it.
type sample struct {
	// standardError is that of the value, from the scatter of its tries.
	value, standardError float64
	tries                int
	isInstance           bool
}

func (f *Field) samples(cases []history.Case, value valuation) []sample {
	samples := make([]sample, len(cases))
	for i, c := range cases {
		samples[i] = sample{value: value(c), tries: max(1, len(c.Repeats)), isInstance: c.Instance != ""}
		scores := scoresOfTries(c)
		if len(c.Repeats) == 0 || len(scores) == 0 {
			continue
		}
		// The value is followed to either side of the mean, as it need not be linear in the score. A case fails
		// if one try does, so where others did not, all of that loss may be chance.
		mean, scatter := stat.Mean(scores, nil), 0.0
		if c.Score != nil {
			scatter = stat.StdDev(scores, nil) / math.Sqrt(float64(len(scores)))
		}
		for _, score := range [...]float64{mean - scatter, mean + scatter} {
			c.Score = &score
			samples[i].standardError = max(samples[i].standardError, math.Abs(value(c)-samples[i].value))
		}
	}
	return samples
}

// scoresOfTries leaves out those that failed.
func scoresOfTries(c history.Case) (scores []float64) {
	tried := c.Repeats
	if len(tried) == 0 {
		tried = []*float64{c.Score}
	}
	for _, score := range tried {
		if score != nil {
			scores = append(scores, *score)
		}
	}
	return scores
}
