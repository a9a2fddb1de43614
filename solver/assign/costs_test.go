package assign_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
)

func TestACostThatWouldBeLostOrSpoilTheOthersIsRefused(t *testing.T) {
	costs := assign.NewCosts(2, 2)
	costs.Load(0, assign.Load{Used: 1})
	assert.Panics(t, func() { costs.Load(0, assign.Load{Square: 1}) })
	assert.Panics(t, func() { costs.Load(1, assign.Load{Over: math.Inf(1)}) })
	assert.Panics(t, func() { costs.Equal(0, 1, math.Inf(1)) })
	assert.Panics(t, func() { costs.Value(0, 1, math.NaN()) })
}

func TestASmallGainIsListedBesideAHugeCost(t *testing.T) {
	costs := assign.NewCosts(2, 3)
	costs.Equal(0, 1, 1e12)
	costs.Value(0, 0, 1)
	best := math.Inf(-1)
	moves := &solver.Moves[assign.Move]{Floor: -math.MaxFloat64, Take: func(_ assign.Move, gain float64) { best = max(best, gain) }}
	costs.State([]int{0, 1}).List(solver.NewRand(1), moves)
	assert.Equal(t, 1.0, best)
}
