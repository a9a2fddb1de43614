package solver_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

func TestAShareOfOneInAMillionIsExact(t *testing.T) {
	t.Parallel()
	const draws = 100_000_000
	mix, r, rare := solver.NewMix(0.3, 1e-6, 0.7-1e-6), solver.NewRand(1), 0
	for range draws {
		if mix.Pick(r) == 1 {
			rare++
		}
	}
	require.InDelta(t, 100, rare, 30)
}

var (
	kinds solver.Kinds
	swap  = kinds.Add("swap", 3)
	_     = kinds.Add("ruin and recreate", 1)
)

func TestEveryGeneratorDrawsByTheWeightsThatAreSet(t *testing.T) {
	shareOfSwaps := func(r *solver.Rand) (share float64) {
		for range 10_000 {
			if kinds.Pick(r) == swap {
				share += 1e-4
			}
		}
		return share
	}
	run := solver.NewRun(solver.Config{Threads: 2})
	require.InDelta(t, 0.75, shareOfSwaps(run.Rand), 0.02)
	assign(t, "ruin-and-recreate-weight=12")
	require.InDelta(t, 0.2, shareOfSwaps(run.Rand), 0.02)
	require.InDelta(t, 0.2, shareOfSwaps(solver.NewRand(1)), 0.02)
	assign(t, "swap-weight=0")
	var onThreads [2]float64
	run.OnThreads(func(i int, run *solver.Run) { onThreads[i] = shareOfSwaps(run.Rand) })
	require.Zero(t, onThreads)
	assign(t, "ruin-and-recreate-weight=0")
	require.Panics(t, func() { kinds.Pick(run.Rand) })
}

func TestAKindNeedsAPositiveWeight(t *testing.T) {
	for _, weight := range []float64{0, -1, math.NaN()} {
		message := fmt.Sprintf("solver: the kind %q has the weight %v; it must be positive", "idle", weight)
		require.PanicsWithValue(t, message, func() { new(solver.Kinds).Add("idle", weight) })
	}
}

func TestWeightsThatAreDrawnTogetherSaySo(t *testing.T) {
	params := settings.Params("")
	at := slices.IndexFunc(params, func(p trace.Param) bool { return p.Name == "ruin-and-recreate-weight" })
	require.Equal(t, "swap-weight", params[at].DrawnWith)
	require.PanicsWithValue(t, "solver: Pick needs a kind of move with a positive weight", func() { new(solver.Kinds).Pick(solver.NewRand(1)) })
}
