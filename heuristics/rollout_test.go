package heuristics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

func TestSharedFuturesRevealATinyEdge(t *testing.T) {
	for seed := range uint64(20) {
		moves := solver.NewRand(seed).Perm(9)
		result, err := heuristics.Rollout(iters(seed, 1e6), moves, func(move int, future *solver.Rand) float64 {
			return float64(move) + 1e6*future.Normal()
		}, heuristics.RolloutOptions{})
		require.NoError(t, err)
		require.Equal(t, 8, result.Move)
		require.Less(t, result.Iters, int64(260_000), "a settled race must hand its budget on")
	}
}

func TestRolloutsGoToTheCloseContenders(t *testing.T) {
	means, visits := []float64{-5, 0.3, -2, 0.29, -9}, make([]int, 5)
	result, err := heuristics.Rollout(iters(1, 1e5), []int{0, 1, 2, 3, 4}, func(move int, future *solver.Rand) float64 {
		visits[move]++
		for range move {
			future.Uint64() // the moves' luck is unrelated
		}
		return means[move] + 3*future.Normal()
	}, heuristics.RolloutOptions{})
	require.NoError(t, err)
	require.Contains(t, []int{1, 3}, result.Move)
	require.InDelta(t, 0.3, result.Score, 0.4)
	require.Greater(t, visits[3], 3*visits[4])
}

func TestTurnsShareTheBudget(t *testing.T) {
	run, calls := iters(1, 10_000), 0
	for left := 10; left > 0; left-- {
		result, err := heuristics.Rollout(run, []float64{1, -1}, func(move float64, _ *solver.Rand) float64 {
			calls++
			return move * run.Rand.Normal()
		}, heuristics.RolloutOptions{TurnsLeft: left, Confidence: 100})
		require.NoError(t, err)
		require.InDelta(t, 1000, result.Iters, 2)
	}
	require.EqualValues(t, calls, run.Iters())
}

func TestTheCheckerSeesARolloutsSimulation(t *testing.T) {
	calls := 0.0
	forgetful := func(int, *solver.Rand) float64 {
		calls++
		return calls
	}
	_, err := heuristics.Rollout(solver.NewRun(solver.Config{Iters: 100, Check: true}), []int{0, 1}, forgetful, heuristics.RolloutOptions{})
	require.Error(t, err)
}

func TestRolloutEdgeCases(t *testing.T) {
	nan := func(string, *solver.Rand) float64 { return math.NaN() }
	_, err := heuristics.Rollout(iters(1, 100), nil, nan, heuristics.RolloutOptions{})
	require.ErrorIs(t, err, heuristics.ErrNoSolution)
	_, err = heuristics.Rollout(iters(1, 1e15), []string{"a", "b"}, nan, heuristics.RolloutOptions{})
	require.ErrorContains(t, err, "NaN")
	first, err := heuristics.Rollout(iters(1, 0), []string{"a", "b"}, nan, heuristics.RolloutOptions{})
	require.NoError(t, err)
	require.Equal(t, "a", first.Move)
}

func TestARarePrizeOrPenaltyIsWaitedFor(t *testing.T) {
	for name, c := range map[string]struct {
		moves        int
		usual, prize float64
	}{"prize": {2, -1, 1000}, "penalty": {2, 1, -1000}, "prize in a wide field": {10, -1, 1000}} {
		wrong := 0
		for seed := range uint64(100) {
			result, err := heuristics.Rollout(iters(seed, 20_000), solver.NewRand(seed).Perm(c.moves), func(move int, future *solver.Rand) float64 {
				luck := 50 * future.Normal()
				switch {
				case move > 0:
					return luck
				case future.Intn(100) == 0:
					return luck + c.prize
				}
				return luck + c.usual
			}, heuristics.RolloutOptions{})
			require.NoError(t, err)
			if (result.Move == 0) != (c.prize > 0) {
				wrong++
			}
		}
		require.LessOrEqual(t, wrong, 4, name)
	}
}

func TestACloseRaceNarrowsSteadilyToItsFinalists(t *testing.T) {
	run := iters(1, 200_000)
	lastSeen := make([]float64, 48)
	_, err := heuristics.Rollout(run, solver.NewRand(1).Perm(48), func(move int, _ *solver.Rand) float64 {
		lastSeen[move] = run.Progress()
		return run.Rand.Normal()
	}, heuristics.RolloutOptions{Confidence: 1000})
	require.NoError(t, err)
	for progress, want := range map[float64]int{0.24: 48, 0.625: 12, 0.99: 4} {
		left := slices.DeleteFunc(slices.Clone(lastSeen), func(seen float64) bool { return seen < progress })
		require.InDelta(t, want, len(left), 1, "at %v", progress)
	}
}

func TestATinyBudgetJudgesOnlyTheMovesThatItPlayed(t *testing.T) {
	worth := func(move float64, _ *solver.Rand) float64 { return move }
	result, err := heuristics.Rollout(iters(1, 2), []float64{-3, -2, -1}, worth, heuristics.RolloutOptions{})
	require.NoError(t, err)
	require.Equal(t, []float64{-2, -2}, []float64{result.Move, result.Score})
	require.Contains(t, result.Warning, "one rollout for each move")

	result, err = heuristics.Rollout(iters(1, 4), []float64{-3, -2, -1}, worth, heuristics.RolloutOptions{})
	require.NoError(t, err)
	require.Equal(t, heuristics.Decision[float64]{Result: heuristics.Result{Score: -1, Iters: 4}, Move: -1}, result)
}

func TestOnlyThePlayedRolloutsAreCharged(t *testing.T) {
	calls := 0
	result, err := heuristics.Rollout(iters(1, 100_000), []float64{0, 1}, func(move float64, _ *solver.Rand) float64 {
		calls++
		return move
	}, heuristics.RolloutOptions{})
	require.NoError(t, err)
	require.EqualValues(t, calls, result.Iters)
}
