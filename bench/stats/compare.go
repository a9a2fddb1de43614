package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/yaki/yaki/bench/history"
)

// Verdicts on B against A.
const (
	Better  = "better"
	Worse   = "worse"
	Unclear = "unclear"
)

// minDecided is how many cases must differ before there can be a verdict. With
// fewer, even a clean sweep happens by chance more than once in twenty.
const minDecided = 6

// Pair is two outcomes on one input.
type Pair struct{ A, B history.Case }

// Pairs matches two runs' cases by the content of their inputs. Where several
// seeds have the same input, equal seeds are matched first.
func Pairs(a, b []history.Case) (pairs []Pair) {
	type key struct {
		input string
		seed  uint64
	}
	taken, matched := make([]bool, len(a)), make([]bool, len(b))
	for _, seedMask := range []uint64{math.MaxUint64, 0} {
		waiting := map[key][]int{}
		for i, c := range a {
			if k := (key{c.Input, c.Seed & seedMask}); !taken[i] {
				waiting[k] = append(waiting[k], i)
			}
		}
		for j, c := range b {
			if k := (key{c.Input, c.Seed & seedMask}); !matched[j] && len(waiting[k]) > 0 {
				i := waiting[k][0]
				waiting[k], taken[i], matched[j], pairs = waiting[k][1:], true, true, append(pairs, Pair{a[i], c})
			}
		}
	}
	slices.SortFunc(pairs, func(p, q Pair) int { return cmp.Compare(p.B.Seed, q.B.Seed) })
	return pairs
}

// Estimate is the mean of B minus A, with its 95% interval. The bounds are nil
// when there are too few cases for any.
type Estimate struct {
	Cases      int      `json:"cases"`
	Difference float64  `json:"difference"`
	Low        *float64 `json:"low"`
	High       *float64 `json:"high"`
}

func estimate(count int, i Interval) Estimate {
	if math.IsInf(i.High, 0) || math.IsNaN(i.High) {
		return Estimate{Cases: count, Difference: i.Mean}
	}
	return Estimate{count, i.Mean, &i.Low, &i.High}
}

// Mover is a case with its difference.
type Mover struct {
	Seed       uint64   `json:"seed"`
	A          *float64 `json:"a"`
	B          *float64 `json:"b"`
	Difference float64  `json:"difference"`
}

// Comparison is B against A, on the inputs that both ran.
type Comparison struct {
	A       string `json:"a"`
	B       string `json:"b"`
	Scoring string `json:"scoring"`
	// Minimize is set when a negative difference is the better.
	Minimize bool   `json:"minimize"`
	Verdict  string `json:"verdict"`
	Estimate
	MeanA  float64 `json:"mean_a"`
	MeanB  float64 `json:"mean_b"`
	Wins   int     `json:"wins"`
	Losses int     `json:"losses"`
	Ties   int     `json:"ties"`
	// FailedA and FailedB count the cases without a score.
	FailedA int `json:"failed_a"`
	FailedB int `json:"failed_b"`
	// Reason is a sentence that says why there is no verdict.
	Reason string `json:"reason,omitempty"`
	// MoreSeeds is about how many more an unclear result needs, or 0 if unknown.
	MoreSeeds int     `json:"more_seeds"`
	Movers    []Mover `json:"movers"`
	Splits    []Split `json:"splits"`

	// Differences is by pair.
	Differences []float64 `json:"-"`
}

// Decide gives the verdict and its figures. Pass Anytime as the interval if the
// number of pairs depends on how they turned out, and else Fixed.
func (f *Field) Decide(pairs []Pair, scoring string, interval func([]float64) Interval) Comparison {
	c := Comparison{Scoring: scoring, Minimize: f.Minimize && scoring == Raw, Verdict: Unclear}
	failure := f.failureScore(pairs)
	value := map[string]func(history.Case) float64{
		Raw: func(c history.Case) float64 { return *cmp.Or(c.Score, &failure) }, Relative: f.Relative, Rank: f.Rank,
	}[scoring]
	for _, pair := range pairs {
		a, b := value(pair.A), value(pair.B)
		c.MeanA, c.MeanB, c.Differences = c.MeanA+a, c.MeanB+b, append(c.Differences, b-a)
		switch cmp.Compare(f.merit(pair.B), f.merit(pair.A)) {
		case 1:
			c.Wins++
		case -1:
			c.Losses++
		default:
			c.Ties++
		}
		if pair.A.Score == nil {
			c.FailedA++
		}
		if pair.B.Score == nil {
			c.FailedB++
		}
	}
	c.MeanA, c.MeanB = c.MeanA/float64(max(1, len(pairs))), c.MeanB/float64(max(1, len(pairs)))
	bounds := interval(c.Differences)
	if c.Wins+c.Losses < minDecided {
		bounds.Low, bounds.High = min(bounds.Low, 0), max(bounds.High, 0)
	}
	c.Estimate = estimate(len(pairs), bounds)
	switch {
	case bounds.Low > 0 && !c.Minimize, bounds.High < 0 && c.Minimize:
		c.Verdict = Better
	case bounds.Low > 0, bounds.High < 0:
		c.Verdict = Worse
	case c.Wins+c.Losses > 0 && bounds.Mean != 0:
		c.MoreSeeds = max(MoreSeeds(c.Differences), minDecided*len(pairs)/(c.Wins+c.Losses)-len(pairs))
	}
	c.Reason = c.whyUnclear()
	return c
}

// IsGain is the one test of whether B scores better than A. Whatever replaces something of the user's asks it.
func (c Comparison) IsGain() bool { return c.Verdict == Better }

func (c Comparison) whyUnclear() string {
	switch differing := c.Wins + c.Losses; {
	case c.Verdict != Unclear:
		return ""
	case differing == 0:
		return "No case differs."
	case differing < minDecided:
		return fmt.Sprintf("A verdict needs at least %d cases that differ, and there are too few: %d. Even a clean sweep of so few is often chance, so the interval is widened to hold 0.", minDecided, differing)
	}
	return "The interval holds 0, so the difference may be chance."
}

const moversShown = 5

// Compare is Decide with the seeds that moved most, and the splits by feature.
func (f *Field) Compare(a, b string, pairs []Pair, scoring string, interval func([]float64) Interval) Comparison {
	c := f.Decide(pairs, scoring, interval)
	c.A, c.B, c.Movers, c.Splits = a, b, []Mover{}, splits(pairs, c.Differences)
	for i, pair := range pairs {
		if c.Differences[i] != 0 {
			c.Movers = append(c.Movers, Mover{pair.B.Seed, pair.A.Score, pair.B.Score, c.Differences[i]})
		}
	}
	slices.SortStableFunc(c.Movers, func(p, q Mover) int { return cmp.Compare(math.Abs(q.Difference), math.Abs(p.Difference)) })
	c.Movers = c.Movers[:min(len(c.Movers), moversShown)]
	return c
}

// IntervalFor is the wider kind once a race has lengthened either run, since the
// number of pairs may then depend on how they turned out.
func IntervalFor(a, b history.Run) func([]float64) Interval {
	if a.WasRaced() || b.WasRaced() {
		return Anytime
	}
	return Fixed
}
