package heuristics_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

type mazeSearch func(*solver.Run, *maze) (heuristics.Path[edge], error)

func beamWith(options heuristics.BeamOptions) mazeSearch {
	return func(run *solver.Run, m *maze) (heuristics.Path[edge], error) {
		return heuristics.Beam(run, m, options)
	}
}

func chokudaiWith(options heuristics.ChokudaiOptions) mazeSearch {
	return func(run *solver.Run, m *maze) (heuristics.Path[edge], error) {
		return heuristics.Chokudai(run, m, options)
	}
}

func greedyWith(options heuristics.GreedyOptions) mazeSearch {
	return func(run *solver.Run, m *maze) (heuristics.Path[edge], error) {
		return heuristics.Greedy(run, m, options)
	}
}

var mazeSearches = map[string]mazeSearch{
	"wide beam":       beamWith(heuristics.BeamOptions{Width: 2000}),
	"automatic beam":  beamWith(heuristics.BeamOptions{}),
	"copying beam":    beamWith(heuristics.BeamOptions{Copy: true}),
	"chokudai":        chokudaiWith(heuristics.ChokudaiOptions{Capacity: 2000}),
	"copied chokudai": chokudaiWith(heuristics.ChokudaiOptions{Capacity: 2000, Width: 3, Copy: true}),
}

func drawMaze(t *rapid.T, maxDepth int) *maze {
	m := newMaze(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, maxDepth).Draw(t, "depth"), rapid.IntRange(1, 30).Draw(t, "breadth"))
	m.hashed = rapid.Bool().Draw(t, "hashed")
	return m
}

// solveMaze also checks that the state was led along the path to its end.
func solveMaze(t require.TestingT, search mazeSearch, run *solver.Run, start *maze) heuristics.Path[edge] {
	m := solver.Clone(start)
	path, err := search(run, m)
	require.NoError(t, err)
	require.Equal(t, []any{-1, path.Score}, []any{m.at, m.total})
	return path
}

func TestAmpleSearchesMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMaze(t, 6)
		for name, search := range mazeSearches {
			path := solveMaze(t, search, iters(1, 1e6), m)
			require.Equal(t, m.optimum(0), path.Score, name)
			require.Less(t, path.Iters, int64(10_000), "%s must stop once nothing is left", name)
		}
	})
}

func TestWidthOneIsGreedy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMaze(t, 30)
		require.Equal(t,
			solveMaze(t, greedyWith(heuristics.GreedyOptions{}), iters(1, 1e6), m),
			solveMaze(t, beamWith(heuristics.BeamOptions{Width: 1}), iters(1, 1e6), m))
	})
}

func TestWalkingAndCopyingAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, width, budget := drawMaze(t, 30), rapid.IntRange(0, 20).Draw(t, "width"), rapid.Int64Range(0, 2000).Draw(t, "budget")
		require.Equal(t,
			solveMaze(t, beamWith(heuristics.BeamOptions{Width: width, Copy: true}), iters(1, budget), m),
			solveMaze(t, beamWith(heuristics.BeamOptions{Width: width}), iters(1, budget), m))
		require.Equal(t,
			solveMaze(t, chokudaiWith(heuristics.ChokudaiOptions{Capacity: width, Copy: true}), iters(1, budget), m),
			solveMaze(t, chokudaiWith(heuristics.ChokudaiOptions{Capacity: width}), iters(1, budget), m))
	})
}

func TestDuplicatesAreDroppedAndNothingIsPadded(t *testing.T) {
	path := solveMaze(t, beamWith(heuristics.BeamOptions{Width: 1000}), iters(1, 1e6), newMaze(1, 50, 5))
	require.LessOrEqual(t, path.Iters, int64(50*5))
}

func TestGreedyVariantsBeatThePlainPass(t *testing.T) {
	total := func(options heuristics.GreedyOptions) (sum float64) {
		for seed := range uint64(30) {
			sum += solveMaze(t, greedyWith(options), iters(seed, 20_000), newMaze(seed, 8, 10)).Score
		}
		return sum
	}
	plain := total(heuristics.GreedyOptions{})
	require.Less(t, total(heuristics.GreedyOptions{Sample: 1}), plain)
	require.Greater(t, total(heuristics.GreedyOptions{Playouts: 100}), plain)
	best := 0.0
	for seed := range uint64(30) {
		best += newMaze(seed, 8, 10).optimum(0)
	}
	require.InEpsilon(t, best, total(heuristics.GreedyOptions{Restart: true}), 0.01)
}

// guided has its own sampling and completion: the first edge, and the best ending.
type guided struct{ maze }

func (g *guided) CopyFrom(src *guided) { *g = *src }

func (g *guided) Sample(_ *solver.Rand, out *solver.Candidates[edge]) {
	if e := g.edges[g.at][0]; e.to < 0 {
		out.Finish(e, g.total+e.reward)
	} else {
		out.Add(e, 0, 0)
	}
}

func (g *guided) Complete(*solver.Rand) float64 { return g.total + g.optimum(g.at) }

func TestGreedyUsesAStatesOwnSamplingAndCompletion(t *testing.T) {
	m := newMaze(4, 7, 6)
	path, err := heuristics.Greedy(iters(1, 1e5), &guided{*m}, heuristics.GreedyOptions{Playouts: 1})
	require.NoError(t, err)
	require.Equal(t, m.optimum(0), path.Score)

	path, err = heuristics.Greedy(iters(1, 1e5), &guided{*m}, heuristics.GreedyOptions{Sample: 2})
	require.NoError(t, err)
	require.Len(t, path.Moves, 7)
	for _, e := range path.Moves {
		require.Equal(t, m.edges[e.from][0], e)
	}
}

func TestDeadEndsCyclesAndNaNGiveErrors(t *testing.T) {
	searches := map[string]mazeSearch{
		"greedy":   greedyWith(heuristics.GreedyOptions{Restart: true, MaxDepth: 100}),
		"beam":     beamWith(heuristics.BeamOptions{MaxDepth: 100}),
		"shortest": beamWith(heuristics.BeamOptions{Shortest: true}),
		"chokudai": chokudaiWith(heuristics.ChokudaiOptions{MaxDepth: 100}),
	}
	for name, search := range searches {
		for _, edges := range [][][]edge{{{}}, {{{0, 1, 1}}, {}}, {{{0, 1, 1}}, {{1, 0, 1}}}} {
			_, err := search(iters(1, 5000), &maze{edges: edges, hashed: true})
			require.ErrorIs(t, err, heuristics.ErrNoSolution, name)
		}
		_, err := search(iters(1, 1e15), &maze{edges: [][]edge{{{0, 0, math.NaN()}}}})
		require.ErrorContains(t, err, "evaluation is NaN", name)
	}
}

func TestBeamWidensPastADeadEnd(t *testing.T) {
	trap := &maze{edges: [][]edge{{{0, 1, 9}, {0, 2, 1}}, {}, {{2, -1, 1}}}}
	require.Equal(t, 2.0, solveMaze(t, beamWith(heuristics.BeamOptions{}), iters(1, 100), trap).Score)
}

func TestShortestLeavesACycleThatTheEvaluationLikes(t *testing.T) {
	loop := &maze{hashed: true, edges: [][]edge{{{0, 1, 0}}, {{1, 2, 5}}, {{2, 1, 5}, {2, 3, 0}}, {{3, -1, 0}, {3, 1, 9}}}}
	require.Len(t, solveMaze(t, beamWith(heuristics.BeamOptions{Width: 1, Shortest: true}), iters(1, 100), loop).Moves, 4)
}

// timedMaze charges a fake clock, 30 times as much at every tenth depth.
type timedMaze struct {
	maze
	now *time.Duration
}

func (m *timedMaze) CopyFrom(src *timedMaze) { *m = *src }

func (m *timedMaze) Expand(out *solver.Candidates[edge]) {
	*m.now += 2 * time.Microsecond
	if m.at/20%10 == 9 {
		*m.now += 60 * time.Microsecond
	}
	m.maze.Expand(out)
}

func TestAutomaticWidthEndsJustInsideTheBudget(t *testing.T) {
	for _, limit := range []time.Duration{100 * time.Millisecond, time.Second} {
		m := &timedMaze{*newMaze(1, 100, 20), new(time.Duration)}
		m.hashed = false
		_, err := heuristics.Beam(solver.NewRun(solver.Config{Time: limit, Clock: func() time.Duration { return *m.now }}), m, heuristics.BeamOptions{})
		require.NoError(t, err)
		require.InDelta(t, 0.98, float64(*m.now)/float64(limit), 0.02)
	}
}

func TestMemoryDoesNotGrowWithTheSearch(t *testing.T) {
	allocated := func(search mazeSearch, depth int, budget int64) float64 {
		m := newMaze(1, depth, 10)
		m.hashed = false
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		solveMaze(t, search, iters(1, budget), m)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	beam := beamWith(heuristics.BeamOptions{Width: 500})
	require.Less(t, allocated(beam, 1000, 1e9), 3*allocated(beam, 100, 1e9))
	chokudai := chokudaiWith(heuristics.ChokudaiOptions{Capacity: 20})
	require.Less(t, allocated(chokudai, 100, 300_000), 1.3*allocated(chokudai, 100, 30_000))
}
