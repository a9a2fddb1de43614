package arena

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func TestSPSAFindsTheStrongestSettingFromWinsAndLosses(t *testing.T) {
	params := []tuner.Param{
		{Param: trace.Param{Name: "weight", Kind: "float", Min: 0, Max: 10, Default: 2}},
		{Param: trace.Param{Name: "depth", Kind: "int", Min: 1, Max: 3, Default: 3}},
		{Param: trace.Param{Name: "style", Kind: "choice", Max: 2, Choices: []string{"a", "b", "c"}}},
	}
	strength := func(s tuner.Setting) float64 { return -math.Abs(s[0]-7) - math.Abs(s[1]-2) + s[2] }
	for seed := range uint64(5) {
		const rounds = 2000
		search, r := newSPSA(params, rounds), solver.NewRand(seed)
		assert.Equal(t, tuner.Setting{2, 3, 0}, search.Best())
		for range rounds {
			sides, share := search.Ask(), 0.0
			assert.NotEqual(t, sides.Plus[1], sides.Minus[1])
			assert.NotEqual(t, sides.Plus[2], sides.Minus[2])
			plusWins := r.Float64() < 1/(1+math.Exp(strength(sides.Minus)-strength(sides.Plus)))
			if plusWins {
				share = 1
			}
			search.Tell(sides, share)
		}
		assert.InDeltaSlice(t, []float64{7, 2, 2}, []float64(search.Best()), 0.5)
	}
}
