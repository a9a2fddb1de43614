package infer_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/infer"
)

func TestAFlatPriorGivesWhatAWideOneDoes(t *testing.T) {
	learn := func(prior float64) infer.Regression {
		r, belief := solver.NewRand(3), infer.NewRegression(8, 0, prior)
		for range 60 {
			a, b := r.Two(8, 8)
			belief.Observe([]infer.Term{{Index: a, Coefficient: 2}, {Index: b, Coefficient: 1}}, float64(2*a+b)+r.Normal(), 1)
		}
		return belief
	}
	wide := learn(1e7)
	for _, prior := range []float64{1e13, 1e18, math.MaxFloat64, math.Inf(1)} {
		flat := learn(prior)
		require.InDeltaSlice(t, wide.Mean, flat.Mean, 1e-3, "prior %g", prior)
		require.InDeltaSlice(t, wide.Covariance[2], flat.Covariance[2], 1e-3, "prior %g", prior)
	}
}
