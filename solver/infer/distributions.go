package infer

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// NormalCDF returns the chance that a normal number of mean 0 and variance 1 is below x.
func NormalCDF(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

// NormalLogDensity returns the log of a normal distribution's density at x.
func NormalLogDensity(x, mean, variance float64) float64 {
	if misuse.Checked {
		misuse.Require(variance > 0, "infer.NormalLogDensity: the variance must be positive")
	}
	return -((x-mean)*(x-mean)/variance + math.Log(2*math.Pi*variance)) / 2
}

// Gamma draws from the gamma distribution with a positive shape and scale 1, by Marsaglia
// and Tsang's rejection method, in O(1) on average.
func Gamma(r *solver.Rand, shape float64) float64 {
	if !(shape > 0) {
		panic("infer: the shape of a gamma or beta distribution must be positive")
	}
	if shape < 1 {
		return Gamma(r, shape+1) * math.Pow(1-r.Float64(), 1/shape)
	}
	centre := shape - 1.0/3
	for {
		x := r.Normal()
		root := 1 + x/(3*math.Sqrt(centre))
		cube := root * root * root
		if root > 0 && math.Log(1-r.Float64()) < x*x/2+centre*(1-cube+math.Log(cube)) {
			return centre * cube
		}
	}
}

// Beta draws from the beta distribution with two positive shapes, in O(1) on average.
func Beta(r *solver.Rand, a, b float64) float64 {
	x, y := Gamma(r, a), Gamma(r, b)
	if x+y == 0 { // tiny shapes put all the weight at the two ends
		return math.Floor(r.Float64() + a/(a+b))
	}
	return x / (x + y)
}
