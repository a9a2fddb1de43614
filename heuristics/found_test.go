package heuristics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// scoredSearch returns the score of the state that it leaves.
type scoredSearch func(t *testing.T, run *solver.Run, seed uint64) float64

func onSpins(search func(*solver.Run, *spins) (heuristics.Result, error)) scoredSearch {
	return func(t *testing.T, run *solver.Run, seed uint64) float64 {
		s := newSpins(seed, 40)
		result, err := search(run, s)
		require.NoError(t, err)
		require.Equal(t, s.Score(), result.Score)
		return result.Score
	}
}

func onMaze(search func(*solver.Run, *maze) (heuristics.Path[edge], error)) scoredSearch {
	return func(t *testing.T, run *solver.Run, seed uint64) float64 {
		m := newMaze(seed, 60, 400)
		m.hashed = false
		path, err := search(run, m)
		require.NoError(t, err)
		require.Equal(t, m.total, path.Score)
		return path.Score
	}
}

func annealSpins(run *solver.Run, s *spins) (heuristics.Result, error) {
	return heuristics.Anneal(run, s, heuristics.AnnealOptions{})
}

func breeding(options heuristics.GeneticOptions) scoredSearch {
	return onSpins(func(run *solver.Run, s *spins) (heuristics.Result, error) { return heuristics.Genetic(run, s, options) })
}

func beaming(options heuristics.BeamOptions) scoredSearch {
	return onMaze(func(run *solver.Run, m *maze) (heuristics.Path[edge], error) { return heuristics.Beam(run, m, options) })
}

var scoredSearches = map[string]scoredSearch{
	"anneal": onSpins(annealSpins),
	"climb": onSpins(func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.Climb(run, s, heuristics.ClimbOptions{Stall: 300})
	}),
	"race": onSpins(func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.Race(run, s, heuristics.RaceOptions{})
	}),
	"starts": onSpins(func(run *solver.Run, s *spins) (heuristics.Result, error) {
		return heuristics.MultiStart(run, s, 5, annealSpins)
	}),
	"genetic":        breeding(heuristics.GeneticOptions{}),
	"with parents":   breeding(heuristics.GeneticOptions{ParentAnneal: 0.5, Population: 4}),
	"with no anneal": breeding(heuristics.GeneticOptions{NoAnneal: true, Population: 30}),
	"beam":           beaming(heuristics.BeamOptions{}),
	"refined beam":   beaming(heuristics.BeamOptions{Width: 3, Refine: true}),
	"chokudai": onMaze(func(run *solver.Run, m *maze) (heuristics.Path[edge], error) {
		return heuristics.Chokudai(run, m, heuristics.ChokudaiOptions{})
	}),
	"greedy": onMaze(func(run *solver.Run, m *maze) (heuristics.Path[edge], error) {
		return heuristics.Greedy(run, m, heuristics.GreedyOptions{Restart: true})
	}),
}

const aimedIters = 40_000

func TestEverySearchEndsOnItsTargetWithASolutionThatHasIt(t *testing.T) {
	t.Parallel()
	for name, search := range scoredSearches {
		for seed := range uint64(6) {
			whole := iters(seed, aimedIters)
			best := search(t, whole, seed)

			beyond := iters(seed, aimedIters).UntilScore(best + 1)
			require.Equal(t, best, search(t, beyond, seed), name)
			require.Equal(t, []any{false, whole.Iters()}, []any{beyond.Reached(), beyond.Iters()}, name)

			for _, target := range []float64{best, 0.7 * best} {
				run := iters(seed, aimedIters)
				aimed := run.UntilScore(target)
				require.GreaterOrEqual(t, search(t, aimed, seed), target, name)
				require.True(t, aimed.Reached(), name)
				require.Empty(t, run.Warnings(), name)
				if target < best {
					require.Less(t, run.Iters(), whole.Iters()/2, name)
					require.False(t, run.Done(), name)
				}
			}
		}
	}
}

func TestOnlyAFeasibleStateReachesATarget(t *testing.T) {
	t.Parallel()
	run := iters(1, 20_000).UntilScore(rucksackOptimum)
	result, err := heuristics.Anneal(run, newRucksack(1), heuristics.AnnealOptions{StartTemp: 30, EndTemp: 1})
	require.NoError(t, err)
	assert.Equal(t, []any{true, float64(rucksackOptimum)}, []any{run.Reached(), result.Score})
}

func TestAStartThatHasTheTargetIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	s := newSpins(1, 40)
	signs, run := slices.Clone(s.signs), iters(1, aimedIters)
	_, err := annealSpins(run.UntilScore(s.Score()), s)
	require.NoError(t, err)
	assert.Equal(t, signs, s.signs)
	assert.Less(t, run.Iters(), int64(100))
}

func TestEverySearchRecordsARisingCurveThatEndsOnItsResult(t *testing.T) {
	for name, search := range scoredSearches {
		var score float64
		log := testtrace.Record(t, trace.Plain, nil, func() { score = search(t, iters(2, aimedIters), 2) })
		curve := log.Curve(score)
		require.Greater(t, len(curve), 1, name)
		assert.Equal(t, score, curve[len(curve)-1].Merit, name)
		for i, step := range curve[1:] {
			require.Greater(t, step.Merit, curve[i].Merit, name)
			require.GreaterOrEqual(t, step.Seconds, curve[i].Seconds, name)
		}
	}
}

func TestABeamThatLooksOnlySoFarHasNoSolutionToTellOf(t *testing.T) {
	t.Parallel()
	run := iters(1, 1000).UntilScore(-math.MaxFloat32)
	_, err := heuristics.LookAhead(run, newMaze(1, 60, 40), 3, heuristics.BeamOptions{Width: 5})
	require.NoError(t, err)
	assert.False(t, run.Reached())
}
