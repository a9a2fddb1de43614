package solver_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestAShareOfOneInAMillionIsExact(t *testing.T) {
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

func TestWeightsBelongToARun(t *testing.T) {
	runWith := func(assignments ...string) *solver.Run {
		settings, err := solver.ParseSettings(declaredHere(), assignments...)
		require.NoError(t, err)
		return solver.NewRun(solver.Config{Settings: settings, Threads: 2})
	}
	shareOfSwaps := func(r *solver.Rand) (share float64) {
		for range 10_000 {
			if kinds.Pick(r) == swap {
				share += 1e-4
			}
		}
		return share
	}
	plain, set, off := runWith(), runWith("ruin-and-recreate-weight=12"), runWith("swap-weight=0")
	require.InDelta(t, 0.75, shareOfSwaps(plain.Rand), 0.02)
	require.InDelta(t, 0.75, shareOfSwaps(solver.NewRand(1)), 0.02)
	require.InDelta(t, 0.2, shareOfSwaps(set.Rand), 0.02)
	var onThreads [2]float64
	off.OnThreads(func(i int, run *solver.Run) { onThreads[i] = shareOfSwaps(run.Rand) })
	require.Zero(t, onThreads)
	require.Panics(t, func() { kinds.Pick(runWith("swap-weight=0", "ruin-and-recreate-weight=0").Rand) })
}
