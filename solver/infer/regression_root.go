package infer

import "math"

// Where a variance dwarfs the noise, the plain update loses all that it learns to rounding. Potter's
// update of the covariance's square root has twice the digits, and takes over until the belief is narrow.
const (
	wideRatio, narrowRatio = 1e10, 1e6
	// A prior that is wider than this says no more.
	flatRatio = 1e22
)

// takeRoot reports false for a covariance that has none.
func (r *Regression) takeRoot(noise float64) bool {
	for i, row := range r.Covariance {
		row[i] = min(row[i], flatRatio*noise)
	}
	var factored Cholesky
	if !factored.Factor(r.Covariance) {
		return false
	}
	r.root = factored.lower
	for i, row := range r.root {
		for j := i + 1; j < len(row); j++ {
			row[j] = 0
		}
	}
	return true
}

// predictByRoot leaves the sum's image under the root in gain.
func (r *Regression) predictByRoot(sum []Term) (mean, variance float64) {
	r.gain = append(r.gain[:0], make([]float64, len(r.Mean))...)
	for _, term := range sum {
		mean += term.Coefficient * r.Mean[term.Index]
		addMultiple(r.gain, term.Coefficient, r.root[term.Index])
	}
	return mean, dot(r.gain, r.gain)
}

func (r *Regression) observeByRoot(sum []Term, value, noise float64) (logDensity float64) {
	mean, variance := r.predictByRoot(sum)
	variance += noise
	shrink, widest := 1/(variance+math.Sqrt(variance)*math.Sqrt(noise)), 0.0
	gains := make([]float64, len(r.root))
	for i, row := range r.root {
		gains[i] = dot(row, r.gain)
		r.Mean[i] += gains[i] / variance * (value - mean)
		addMultiple(row, -shrink*gains[i], r.gain)
	}
	for i, row := range r.Covariance {
		addMultiple(row, -gains[i]/variance, gains)
		row[i] = dot(r.root[i], r.root[i])
		widest = max(widest, row[i])
	}
	if widest < narrowRatio*noise {
		for i, row := range r.Covariance {
			for j := range row {
				row[j] = dot(r.root[i], r.root[j])
			}
		}
		r.root = nil
	}
	return NormalLogDensity(value, mean, variance)
}
