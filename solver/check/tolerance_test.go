package check

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

func TestOneFractionalScoreWidensTheSlackForGood(t *testing.T) {
	for _, scores := range [][2]float64{{1000.5, 1000}, {1000, 1000.5}} {
		var tolerated tolerance
		assert.Equal(t, 1e-6, tolerated.slack(1000, 1000))
		assert.InEpsilon(t, 2.05e-4, tolerated.slack(scores[0], scores[1]), 0.01)
		assert.InEpsilon(t, 2e-4, tolerated.slack(1000, 1000), 0.01)
	}
}

func TestOnlyErrorsThatAddUpBeyondRoundingAreADrift(t *testing.T) {
	// firstDrift returns the move at which errors that repeat are reported, or zero.
	firstDrift := func(score, gain float64, wrongs ...float64) int {
		var tolerated tolerance
		for move := 1; move <= 400; move++ {
			if tolerated.drifts(gain+wrongs[move%len(wrongs)], score, score+gain) {
				return move
			}
		}
		return 0
	}
	assert.Equal(t, 200, firstDrift(100, 1, 1e-6))
	assert.Zero(t, firstDrift(100, 1, 2e-6, -1e-6), "they mostly cancel")
	assert.Zero(t, firstDrift(1e9, 1, 1e-6), "the score is rounded as much")
	assert.Zero(t, firstDrift(100, 1e4, 1e-6), "and so is a gain of single precision")
}

func TestFloorsFollowTheScaleOfTheGains(t *testing.T) {
	for _, size := range []float64{1e-6, 1e6} {
		var floors []float64
		err := wander(solver.NewRun(solver.Config{Iters: 2000}), func(floor float64) (float64, bool) {
			floors = append(floors, floor)
			if len(floors)%2 == 0 {
				return math.Inf(-1), true
			}
			return size, true
		})
		assert.NoError(t, err)
		assert.Contains(t, floors, -1e300)
		bounded := slices.DeleteFunc(floors[100:], func(floor float64) bool { return floor == -1e300 })
		assert.InEpsilon(t, -2*size, slices.Min(bounded), 0.05)
		assert.Zero(t, slices.Max(bounded))
	}
}

func TestALongMoveIsCutShort(t *testing.T) {
	assert.Equal(t, strings.Repeat("é", 200)+"…", describe(strings.Repeat("é", 201)))
}

func TestARolloutMayNotRiseOrFallOnTheSameFuture(t *testing.T) {
	for _, change := range []float64{-1, 0, 1} {
		run, score := solver.NewRun(solver.Config{Iters: 1}), 0.0
		WrapSimulation(run, func(int, *solver.Rand) float64 {
			score += change
			return score
		})(0, run.Rand)
		assert.Equal(t, change == 0, run.Err() == nil)
	}
}
