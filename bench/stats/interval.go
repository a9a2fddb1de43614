// Package stats compares sets of scores.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	alpha = 0.05
	// fixedAlpha keeps a margin below alpha. Student's interval is exact only for
	// normal data, and at 5% one batch of 1,000 comparisons in 15 would pass 6%.
	fixedAlpha = 0.04
	// priorPrecision tunes a race for gains of about half a standard deviation.
	priorPrecision = 4
)

// Interval is a mean with its 95% interval. Without enough data the bounds are
// infinite.
type Interval struct{ Mean, Low, High float64 }

func around(values []float64, radius func(n, deviation float64) float64) Interval {
	if len(values) == 0 {
		return Interval{0, math.Inf(-1), math.Inf(1)}
	}
	mean, deviation := stat.MeanStdDev(values, nil)
	r := math.Inf(1)
	if len(values) > 1 {
		r = radius(float64(len(values)), deviation)
	}
	return Interval{mean, mean - r, mean + r}
}

// Fixed is Student's interval, for a number of values that was chosen in advance.
func Fixed(values []float64) Interval {
	return around(values, func(n, deviation float64) float64 {
		return distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1-fixedAlpha/2) * deviation / math.Sqrt(n)
	})
}

// Anytime is an interval that may be looked at after every value. It is where the
// likelihood ratio of a t-test, mixed over effect sizes, stays under 1/alpha; by
// Ville's inequality that ratio passes it with chance alpha over all looks.
func Anytime(values []float64) Interval {
	return around(values, func(n, deviation float64) float64 {
		weight := n + priorPrecision
		root := math.Pow(alpha*alpha*priorPrecision/weight, 1/n)
		if weight*root <= priorPrecision {
			return math.Inf(1)
		}
		return deviation * math.Sqrt((n-1)/n*weight*(1-root)/(weight*root-priorPrecision))
	})
}

// MoreSeeds estimates how many further values would show a difference of the
// present size four times in five. It is 0 if there is no difference to show.
func MoreSeeds(values []float64) int {
	mean, deviation := stat.MeanStdDev(values, nil)
	if len(values) < 2 || mean == 0 {
		return 0
	}
	z := distuv.UnitNormal.Quantile(1-fixedAlpha/2) + distuv.UnitNormal.Quantile(0.8)
	ratio := z * deviation / mean
	return max(1, int(min(math.Ceil(ratio*ratio)+2, 1e9))-len(values))
}
