package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// leastArrangements is in how many ways the results that differ must be able to fall between the two sides. With fewer,
// even a clean sweep happens by chance more than once in twenty. Six pairs have enough, and so have four tries against four.
const leastArrangements = 40

// leastTries show their scatter.
const leastTries = 2

// contrast is the mean of B minus A over some inputs, with what is known of its error.
type contrast struct {
	mean, standardError, freedom float64
	// hasEnough says that there are enough results for a verdict.
	hasEnough bool
}

// goesByRepeats reports whether a verdict is on these very inputs, with only the solver's seed left to chance. That is what a benchmark
// set asks, and all that a few seeds can tell. Otherwise the inputs are a sample of those to come, and the verdict must hold for others too.
func goesByRepeats(a, b []sample) bool {
	isSeed := func(s sample) bool { return !s.isInstance }
	return areRepeated(a, b) && (len(b) < minDecided || !slices.ContainsFunc(b, isSeed))
}

func areRepeated(a, b []sample) bool {
	isSingle := func(s sample) bool { return s.tries < leastTries }
	return len(a) > 0 && !slices.ContainsFunc(a, isSingle) && !slices.ContainsFunc(b, isSingle)
}

func contrastOf(a, b []sample) contrast {
	if goesByRepeats(a, b) {
		return overRepeats(a, b)
	}
	return overInputs(a, b)
}

// overInputs is Student's paired test.
func overInputs(a, b []sample) contrast {
	differences, differing := make([]float64, len(a)), 0
	for i := range a {
		differences[i] = b[i].value - a[i].value
		if differences[i] != 0 {
			differing++
		}
	}
	n := float64(len(a))
	mean, deviation := stat.MeanStdDev(differences, nil)
	return contrast{mean, deviation / math.Sqrt(n), n - 1, differing >= minDecided}
}

// overRepeats is Welch's test, for a sum of means that each have their own scatter.
func overRepeats(a, b []sample) contrast {
	var sum, variance, varianceOfVariance, logArrangements float64
	for i := range a {
		sum += b[i].value - a[i].value
		for _, s := range [...]sample{a[i], b[i]} {
			own := s.standardError * s.standardError
			variance += own
			varianceOfVariance += own * own / float64(s.tries-1)
		}
		if a[i].value != b[i].value {
			logArrangements += combin.LogGeneralizedBinomial(float64(a[i].tries+b[i].tries), float64(a[i].tries))
		}
	}
	n := float64(len(a))
	c := contrast{mean: sum / n, standardError: math.Sqrt(variance) / n, freedom: 1, hasEnough: logArrangements >= math.Log(leastArrangements)}
	if varianceOfVariance > 0 {
		c.freedom = variance * variance / varianceOfVariance
	}
	return c
}

func (c contrast) interval() Interval {
	radius := distuv.StudentsT{Sigma: 1, Nu: c.freedom}.Quantile(1-fixedAlpha/2) * c.standardError
	return Interval{c.mean, c.mean - radius, c.mean + radius}
}

// chance is that of a difference this large, if there were none.
func (c contrast) chance() float64 {
	switch {
	case !c.hasEnough || c.mean == 0:
		return 1
	case c.standardError == 0:
		return 0
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: c.freedom}.Survival(math.Abs(c.mean)/c.standardError)
}

// lead says that one of several is clearly better than another.
type lead struct{ winner, loser int }

// clearLeads compares each with each. By Holm's method, the chance that any of the leads is false is that of a single comparison.
func clearLeads(count int, isCost bool, between func(a, b int) contrast) (leads []lead) {
	type test struct {
		lead
		chance float64
	}
	var promising []test
	for b := range count {
		for a := range b {
			c := between(a, b)
			t := test{lead{winner: b, loser: a}, c.chance()}
			if (c.mean < 0) != isCost {
				t.lead = lead{winner: a, loser: b}
			}
			if t.chance < fixedAlpha {
				promising = append(promising, t)
			}
		}
	}
	slices.SortStableFunc(promising, func(p, q test) int { return cmp.Compare(p.chance, q.chance) })
	for passed, t := range promising {
		if t.chance*float64(PairsAmong(count)-passed) >= fixedAlpha {
			break
		}
		leads = append(leads, t.lead)
	}
	return leads
}

// PairsAmong returns how many comparisons a ranking of so many makes.
func PairsAmong(count int) int { return count * (count - 1) / 2 }
