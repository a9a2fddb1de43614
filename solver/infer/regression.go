// Package infer estimates hidden values from noisy observations. To sample them by random
// moves instead, see heuristics.Sample.
package infer

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Term is one unknown with its coefficient in a sum.
type Term struct {
	Index       int
	Coefficient float64
}

// Regression is a normal belief about n unknowns, which noisy observations of their weighted
// sums sharpen: Bayesian linear regression by rank-one updates. It holds n² numbers.
type Regression struct {
	// Mean has one for each unknown, and Covariance a row for each. Both may be set
	// before the first observation, for a prior that ties unknowns together.
	Mean       []float64
	Covariance [][]float64
	gain       []float64
	// root is a square root of the covariance, while that is too wide for the plain update.
	root [][]float64
}

// NewRegression returns a belief in n independent unknowns with one mean and variance.
func NewRegression(n int, mean, variance float64) Regression {
	r := Regression{Mean: make([]float64, n), Covariance: make([][]float64, n)}
	for i := range r.Mean {
		r.Covariance[i] = make([]float64, n)
		r.Mean[i], r.Covariance[i][i] = mean, variance
	}
	return r
}

// CopyFrom makes r a copy of src, in O(n²).
func (r *Regression) CopyFrom(src *Regression) {
	r.Mean = append(r.Mean[:0], src.Mean...)
	r.Covariance = solver.CopyRows(r.Covariance, src.Covariance)
	r.root = solver.CopyRows(r.root, src.root)
}

// Predict returns the mean and variance of a sum, without noise, in O(terms²).
func (r *Regression) Predict(sum []Term) (mean, variance float64) {
	if misuse.Checked {
		for _, term := range sum {
			misuse.Index("infer.Regression, an unknown", term.Index, len(r.Mean))
		}
	}
	if len(r.root) > 0 {
		return r.predictByRoot(sum)
	}
	for _, a := range sum {
		mean += a.Coefficient * r.Mean[a.Index]
		for _, b := range sum {
			variance += a.Coefficient * b.Coefficient * r.Covariance[a.Index][b.Index]
		}
	}
	return mean, variance
}

// Observe takes in that a sum was measured as a value, with noise of a positive variance.
// It returns the log of the density that the belief gave that value; added up, these compare
// priors. It takes O(n²).
func (r *Regression) Observe(sum []Term, value, noise float64) (logDensity float64) {
	if misuse.Checked {
		misuse.Require(noise > 0, "infer.Regression.Observe: the noise's variance must be positive")
	}
	mean, variance := r.Predict(sum)
	if len(r.root) > 0 || !(variance < wideRatio*noise) && r.takeRoot(noise) {
		return r.observeByRoot(sum, value, noise)
	}
	variance += noise
	r.shift(sum, (value-mean)/variance, 1/variance)
	return NormalLogDensity(value, mean, variance)
}

// shift is the rank-one update. If a sum's variance is v, its mean rises by pull × v, and its variance falls by shrink × v².
func (r *Regression) shift(sum []Term, pull, shrink float64) {
	r.gain = append(r.gain[:0], r.Mean...)
	for i := range r.gain {
		r.gain[i] = 0
	}
	for _, term := range sum {
		addMultiple(r.gain, term.Coefficient, r.Covariance[term.Index])
	}
	addMultiple(r.Mean, pull, r.gain)
	for i, row := range r.Covariance {
		addMultiple(row, -shrink*r.gain[i], r.gain)
	}
}

func addMultiple(sum []float64, factor float64, row []float64) {
	sum = sum[:len(row)]
	for i, x := range row {
		sum[i] += factor * x
	}
}
