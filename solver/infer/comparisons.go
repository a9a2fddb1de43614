package infer

import (
	"math"

	"github.com/yaki/yaki/solver/internal/misuse"
)

const (
	// Each new comparison has this many earlier ones weighed again, in turn.
	revisitsEach = 3
	// Any answer is taken to be wrong with this chance. Otherwise two that contradict each other could only mean that all unknowns are near zero.
	blunderChance = 1e-3
	// One comparison leaves a sum at least this share of its variance, which keeps the arithmetic sound.
	leastVarianceLeft = 1e-4
)

// Comparisons is a normal belief about n unknowns, which learns from answers such as "these weigh more than those".
// It works by expectation propagation: each comparison stands in the belief as the noisy sum that fits it best,
// and that is revised as more is learned. As a Regression, it also takes in sums and predicts them.
type Comparisons struct {
	Regression
	seen []comparison
	// terms holds the sums of all comparisons, end to end.
	terms []Term
	// next is the comparison whose turn it is to be weighed again.
	next int
}

// comparison says that the sum of terms[from:to], with noise of a variance, was above a threshold.
type comparison struct {
	from, to         int
	threshold, noise float64
	// The noisy sum that stands for it has a precision, and its value times that is weighted.
	precision, weighted float64
}

// NewComparisons returns a belief in n independent unknowns with one mean and variance.
func NewComparisons(n int, mean, variance float64) Comparisons {
	return Comparisons{Regression: NewRegression(n, mean, variance)}
}

// CopyFrom makes c a copy of src, in O(n² + the terms observed).
func (c *Comparisons) CopyFrom(src *Comparisons) {
	c.Regression.CopyFrom(&src.Regression)
	c.seen = append(c.seen[:0], src.seen...)
	c.terms = append(c.terms[:0], src.terms...)
	c.next = src.next
}

// Difference returns the sum of some unknowns less that of others.
func Difference(these, those []int) []Term {
	sum := make([]Term, 0, len(these)+len(those))
	for _, index := range these {
		sum = append(sum, Term{index, 1})
	}
	for _, index := range those {
		sum = append(sum, Term{index, -1})
	}
	return sum
}

// ChanceAbove returns the chance that a sum, with noise of a variance, is above a threshold. A question tells most
// when that is near a half. It takes O(terms²).
func (c *Comparisons) ChanceAbove(sum []Term, threshold, noise float64) float64 {
	mean, variance := c.Predict(sum)
	if variance+noise > 0 {
		return NormalCDF((mean - threshold) / math.Sqrt(variance+noise))
	} else if mean > threshold {
		return 1
	}
	return 0
}

// ObserveAbove takes in that a sum, with noise of a variance that may be zero, was above a threshold. It takes O(n²).
func (c *Comparisons) ObserveAbove(sum []Term, threshold, noise float64) {
	if misuse.Checked {
		misuse.Require(noise >= 0, "infer.Comparisons.ObserveAbove: the noise's variance must not be negative")
	}
	c.seen = append(c.seen, comparison{from: len(c.terms), to: len(c.terms) + len(sum), threshold: threshold, noise: noise})
	c.terms = append(c.terms, sum...)
	c.weigh(&c.seen[len(c.seen)-1])
	for range min(revisitsEach, len(c.seen)-1) {
		c.weigh(&c.seen[c.next])
		c.next = (c.next + 1) % len(c.seen)
	}
}

// Settle weighs every comparison once more, which sharpens the belief a little. It takes O(n²) for each.
func (c *Comparisons) Settle() {
	for i := range c.seen {
		c.weigh(&c.seen[i])
	}
}

// weigh gives a comparison's sum the mean and variance that follow from the comparison and from all else that is believed.
func (c *Comparisons) weigh(seen *comparison) {
	sum := c.terms[seen.from:seen.to]
	mean, variance := c.Predict(sum)
	restPrecision := 1/variance - seen.precision
	if !(variance > 0 && restPrecision > 0) { // the sum is known as well as rounding allows
		return
	}
	restMean := (mean/variance - seen.weighted) / restPrecision
	newMean, newVariance := momentsAbove(restMean, 1/restPrecision, seen.threshold, seen.noise)
	seen.precision = 1/newVariance - restPrecision
	seen.weighted = newMean/newVariance - restMean*restPrecision
	c.root = nil
	c.shift(sum, (newMean-mean)/variance, (variance-newVariance)/(variance*variance))
}

// momentsAbove returns the mean and variance of a normal number, given that with noise it is above a threshold.
func momentsAbove(mean, variance, threshold, noise float64) (float64, float64) {
	spread := math.Sqrt(variance + noise)
	z := (mean - threshold) / spread
	hazard := math.Exp(NormalLogDensity(z, 0, 1)) / (NormalCDF(z) + blunderChance)
	// An answer that may be a blunder would widen the belief, and no noisy sum can stand for that.
	left := min(1, 1-variance/(variance+noise)*hazard*(hazard+z))
	return mean + variance/spread*hazard, variance * max(left, leastVarianceLeft)
}
