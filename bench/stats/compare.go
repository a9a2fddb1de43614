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

// Pairs matches two runs' cases by their keys. Where several seeds
// have the same input, equal seeds are matched first.
func Pairs(a, b []history.Case) (pairs []Pair) {
	type key struct{ input, name string }
	byName := func(c history.Case) key { return key{c.Key(), c.Name()} }
	byContent := func(c history.Case) key { return key{input: c.Key()} }
	taken, partners := make([]bool, len(a)), make([]*history.Case, len(b))
	for _, keyOf := range []func(history.Case) key{byName, byContent} {
		waiting := map[key][]int{}
		for i, c := range a {
			if !taken[i] {
				waiting[keyOf(c)] = append(waiting[keyOf(c)], i)
			}
		}
		for j, c := range b {
			if k := keyOf(c); partners[j] == nil && len(waiting[k]) > 0 {
				i := waiting[k][0]
				waiting[k], taken[i], partners[j] = waiting[k][1:], true, &a[i]
			}
		}
	}
	for j, partner := range partners {
		if partner != nil {
			pairs = append(pairs, Pair{*partner, b[j]})
		}
	}
	return pairs
}

func sides(pairs []Pair) (a, b []history.Case) {
	a, b = make([]history.Case, len(pairs)), make([]history.Case, len(pairs))
	for i, pair := range pairs {
		a[i], b[i] = pair.A, pair.B
	}
	return a, b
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
	Instance   string   `json:"instance,omitempty"`
	A          *float64 `json:"a"`
	B          *float64 `json:"b"`
	Difference float64  `json:"difference"`
	// Verdict is there if both sides have repeats.
	Verdict string `json:"verdict,omitempty"`
}

func moverOf(pair Pair, difference float64) Mover {
	return Mover{Seed: pair.B.Seed, Instance: pair.B.Instance, A: pair.A.Score, B: pair.B.Score, Difference: difference}
}

// Name is the case's instance, or else its seed.
func (m Mover) Name() string { return history.Case{Seed: m.Seed, Instance: m.Instance}.Name() }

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
	// ByRepeats says that the verdict is on these very inputs, from the scatter of their repeats.
	ByRepeats bool `json:"by_repeats,omitempty"`
	// Instances has each input with its own verdict, if both sides have repeats.
	Instances []Mover `json:"instances,omitempty"`

	// Differences is by pair.
	Differences []float64 `json:"-"`
}

// Decide gives the verdict and its figures. Pass Anytime as the interval if the
// number of pairs depends on how they turned out, and else Fixed.
func (f *Field) Decide(pairs []Pair, scoring string, interval func([]float64) Interval) Comparison {
	c := Comparison{Scoring: scoring, Minimize: f.isCost(scoring)}
	casesA, casesB := sides(pairs)
	value := f.valuation(scoring, casesA, casesB)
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
	c.conclude(interval(c.Differences), c.Wins+c.Losses >= minDecided)
	if c.Verdict == Unclear && c.Wins+c.Losses > 0 && c.Difference != 0 {
		c.MoreSeeds = max(MoreSeeds(c.Differences), minDecided*len(pairs)/(c.Wins+c.Losses)-len(pairs))
	}
	return c
}

func (c *Comparison) conclude(bounds Interval, hasEnough bool) {
	if !hasEnough {
		bounds.Low, bounds.High = min(bounds.Low, 0), max(bounds.High, 0)
	}
	c.Estimate, c.Verdict = estimate(len(c.Differences), bounds), verdictOf(bounds, c.Minimize)
	c.Reason = c.whyUnclear(hasEnough)
}

func verdictOf(bounds Interval, isCost bool) string {
	switch {
	case bounds.Low > 0 && !isCost, bounds.High < 0 && isCost:
		return Better
	case bounds.Low > 0, bounds.High < 0:
		return Worse
	}
	return Unclear
}

// IsGain is the one test of whether B scores better than A. Whatever replaces something of the user's asks it.
func (c Comparison) IsGain() bool { return c.Verdict == Better }

func (c Comparison) whyUnclear(hasEnough bool) string {
	switch differing := c.Wins + c.Losses; {
	case c.Verdict != Unclear:
		return ""
	case differing == 0:
		return "No case differs."
	case !hasEnough && c.ByRepeats:
		return "Too few inputs differ for a verdict from so few repeats. Even a clean sweep of so few is often chance, so the interval is widened to hold 0."
	case !hasEnough:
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
			c.Movers = append(c.Movers, moverOf(pair, c.Differences[i]))
		}
	}
	slices.SortStableFunc(c.Movers, func(p, q Mover) int { return cmp.Compare(math.Abs(q.Difference), math.Abs(p.Difference)) })
	c.Movers = c.Movers[:min(len(c.Movers), moversShown)]
	return c
}

// CompareRuns is Compare for two whole runs, and uses their repeats.
func (f *Field) CompareRuns(a, b history.Run, scoring string) Comparison {
	pairs := Pairs(a.Cases, b.Cases)
	if a.WasRaced() || b.WasRaced() { // the number of pairs may then depend on how they turned out
		return f.Compare(a.Name, b.Name, pairs, scoring, Anytime)
	}
	c := f.Compare(a.Name, b.Name, pairs, scoring, Fixed)
	casesA, casesB := sides(pairs)
	value := f.valuation(scoring, casesA, casesB)
	ofA, ofB := f.samples(casesA, value), f.samples(casesB, value)
	if !areRepeated(ofA, ofB) || scoring == Rank { // a rank moves in steps, so the repeats say little of its error
		return c
	}
	if goesByRepeats(ofA, ofB) {
		found := overRepeats(ofA, ofB)
		c.ByRepeats, c.MoreSeeds = true, 0
		c.conclude(found.interval(), found.hasEnough)
	}
	for i, pair := range pairs {
		own := moverOf(pair, c.Differences[i])
		own.Verdict = Unclear
		if found := overRepeats(ofA[i:i+1], ofB[i:i+1]); found.hasEnough {
			own.Verdict = verdictOf(found.interval(), c.Minimize)
		}
		c.Instances = append(c.Instances, own)
	}
	return c
}
