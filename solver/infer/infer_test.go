package infer_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/infer"
)

func ExampleRegression() {
	weights := infer.NewRegression(2, 0, 1e6)
	weights.Observe([]infer.Term{{Index: 0, Coefficient: 1}, {Index: 1, Coefficient: 1}}, 10, 0.01)
	weights.Observe([]infer.Term{{Index: 0, Coefficient: 1}, {Index: 1, Coefficient: -1}}, 4, 0.01)
	fmt.Printf("%.1f\n", weights.Mean)
	// Output: [7.0 3.0]
}

// The twin solves the normal equations once, by Cholesky.
func TestRankOneUpdatesMatchTheNormalEquations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		const mean, variance = 3, 4
		n := 1 + r.Intn(6)
		belief, precision := infer.NewRegression(n, mean, variance), infer.NewRegression(n, 1.0*mean/variance, 1.0/variance)
		for range r.Intn(10) {
			sum, value, noise := []infer.Term{{Index: r.Intn(n), Coefficient: r.Normal()}, {Index: r.Intn(n), Coefficient: r.Normal()}}, r.Normal(), 0.1+r.Float64()
			expected, doubt := belief.Predict(sum)
			require.InDelta(t, infer.NormalLogDensity(value, expected, doubt+noise), belief.Observe(sum, value, noise), 1e-12)
			for _, a := range sum {
				precision.Mean[a.Index] += a.Coefficient * value / noise
				for _, b := range sum {
					precision.Covariance[a.Index][b.Index] += a.Coefficient * b.Coefficient / noise
				}
			}
		}
		var factored, inverse infer.Cholesky
		require.True(t, factored.Factor(precision.Covariance) && inverse.Factor(belief.Covariance))
		factored.Solve(precision.Mean)
		require.InDeltaSlice(t, precision.Mean, belief.Mean, 1e-9)
		require.InDelta(t, -factored.LogDeterminant(), inverse.LogDeterminant(), 1e-9)
	})
	require.False(t, new(infer.Cholesky).Factor([][]float64{{1, 2}, {2, 1}}))
}

func meanOf(draw func() float64) (mean float64) {
	const draws = 200_000
	for range draws {
		mean += draw() / draws
	}
	return mean
}

func TestDrawsHaveTheirMoments(t *testing.T) {
	r := solver.NewRand(1)
	for _, shape := range []float64{0.2, 1, 7.5} {
		require.InEpsilon(t, shape, meanOf(func() float64 { return infer.Gamma(r, shape) }), 0.02)
		require.InEpsilon(t, shape*(shape+1), meanOf(func() float64 { return math.Pow(infer.Gamma(r, shape), 2) }), 0.05)
		require.InEpsilon(t, shape/(shape+2), meanOf(func() float64 { return infer.Beta(r, shape, 2) }), 0.02)
	}
	var c infer.Cholesky
	require.True(t, c.Factor([][]float64{{4, -3}, {-3, 9}}))
	pair := make([]float64, 2)
	require.InDelta(t, -3, meanOf(func() float64 { c.Draw(r, pair); return pair[0] * pair[1] }), 0.06)

	chances := []float64{-1e6, math.Inf(-1), -1e6 + math.Log(3)}
	require.InDelta(t, -1e6+math.Log(4), infer.Normalize(chances), 1e-6)
	require.InDelta(t, 1.5, meanOf(func() float64 { return float64(infer.Pick(r, chances)) }), 0.01)
}

func TestNormalDrawsFollowTheCDF(t *testing.T) {
	const draws = 4_000_000
	r, bounds := solver.NewRand(1), []float64{-4, -3.6, -2, -0.1, 0, 0.7, 3, 3.8}
	below := make([]float64, len(bounds))
	for range draws {
		x := r.Normal()
		for i, bound := range bounds {
			if x < bound {
				below[i]++
			}
		}
	}
	for i, bound := range bounds {
		p := infer.NormalCDF(bound)
		require.InDelta(t, p*draws, below[i], 4*math.Sqrt(draws*p*(1-p)), "below %v", bound)
	}
}
