package heuristics_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

func TestChokudaiTakesItsWidthFromEachDepthInASweep(t *testing.T) {
	for width, want := range map[int][]int{0: {2, 2}, 30: {31, 1}} {
		c := &corridor{expanded: new([corridorLength]int)}
		budget := int64(corridorLength + max(width, 1)*60)
		if width == 0 {
			budget = 2*corridorLength - 1
		}
		_, err := heuristics.Chokudai(iters(1, budget), c, heuristics.ChokudaiOptions{Width: width})
		require.NoError(t, err)
		assert.Equal(t, want, []int{c.expanded[40], c.expanded[90]})
	}
}

func TestChokudaiSaysWhenItsCapacityEndedIt(t *testing.T) {
	m := newMaze(1, 12, 10)
	m.hashed = false
	path := solveMaze(t, chokudaiWith(heuristics.ChokudaiOptions{Capacity: 2}), timed(1e6), m)
	assert.Contains(t, path.Warning, "used up the steps that its capacity")
	assert.Less(t, path.Iters, int64(500))

	m = newMaze(1, 8, 10)
	m.hashed = false
	path = solveMaze(t, chokudaiWith(heuristics.ChokudaiOptions{}), timed(1e6), m)
	assert.Equal(t, []any{"", m.optimum(0)}, []any{path.Warning, path.Score})

	c := &corridor{expanded: new([corridorLength]int)}
	long, err := heuristics.Chokudai(solver.NewRun(solver.Config{Iters: 1e6, Memory: 20_000}), c, heuristics.ChokudaiOptions{})
	require.NoError(t, err)
	assert.Contains(t, long.Warning, "its history filled the memory")
}

func TestChokudaiExpandsEachStateOfALatticeFewTimes(t *testing.T) {
	m := newMaze(1, 60, 30)
	path := solveMaze(t, chokudaiWith(heuristics.ChokudaiOptions{}), iters(1, 1e6), m)
	assert.Equal(t, solveMaze(t, beamWith(heuristics.BeamOptions{Width: 30}), iters(1, 1e6), m).Score, path.Score)
	assert.Less(t, path.Iters, int64(2*60*30))
}

func TestEveryBuilderKeepsToMaxDepth(t *testing.T) {
	for name, search := range map[string]hike{
		"greedy":   hikeWith(heuristics.Greedy[int, *hiker], heuristics.GreedyOptions{MaxDepth: 7}),
		"playouts": hikeWith(heuristics.Greedy[int, *hiker], heuristics.GreedyOptions{MaxDepth: 7, Playouts: 2}),
		"beam":     hikeWith(heuristics.Beam[int, *hiker], heuristics.BeamOptions{MaxDepth: 7}),
		"chokudai": hikeWith(heuristics.Chokudai[int, *hiker], heuristics.ChokudaiOptions{MaxDepth: 7}),
	} {
		path, err := search(setOut(terrainNamed("endless gains"), 1))
		require.NoError(t, err)
		assert.Len(t, path.Moves, 7, name)
	}
}

// slipping is a corridor that counts the steps which were not the best.
type slipping struct {
	corridor
	slips *int
}

func (s *slipping) CopyFrom(src *slipping) { *s = *src }

func (s *slipping) Apply(gain int) {
	*s.slips += 1 - gain
	s.corridor.Apply(gain)
}

func TestARestartSlipsAsOftenAsAsked(t *testing.T) {
	const restarts = 300
	for slips, want := range map[float64]float64{0: 3, 10: 9} {
		s := &slipping{corridor{expanded: new([corridorLength]int)}, new(0)}
		path, err := heuristics.Greedy(iters(1, restarts*corridorLength), s, heuristics.GreedyOptions{Restart: true, Slips: slips})
		require.NoError(t, err)
		assert.Equal(t, float64(corridorLength), path.Score)
		assert.InEpsilon(t, want, float64(*s.slips)/restarts, 0.1)
	}
}

func TestGreedyComparesOnlyItsSample(t *testing.T) {
	path, err := heuristics.Greedy(iters(1, 1000), &corridor{expanded: new([corridorLength]int)}, heuristics.GreedyOptions{Sample: 1})
	require.NoError(t, err)
	assert.InDelta(t, corridorLength/2, path.Score, 15)
}

func TestPlayoutsSeePastABaitAndADeadEnd(t *testing.T) {
	bait := &maze{edges: [][]edge{{{0, 1, 9}, {0, 2, 5}, {0, 3, 1}}, {{1, -1, 0}}, {}, {{3, 4, 0}}, {{4, -1, 20}, {4, -1, 30}}}}
	assert.Equal(t, 9.0, solveMaze(t, greedyWith(heuristics.GreedyOptions{}), iters(1, 1000), bait).Score)
	assert.Equal(t, 31.0, solveMaze(t, greedyWith(heuristics.GreedyOptions{Playouts: 3}), iters(1, 1000), bait).Score)
}

func TestSkipVisitedComesBeforeAParentsQuota(t *testing.T) {
	loop := &maze{hashed: true, edges: [][]edge{{{0, 1, 0}}, {{1, 2, 5}}, {{2, 1, 5}, {2, 3, 0}}, {{3, -1, 0}}}}
	options := heuristics.BeamOptions{Width: 5, SkipVisited: true, PerParent: 1}
	assert.Len(t, solveMaze(t, beamWith(options), iters(1, 100), loop).Moves, 4)
}

func TestLongStepsGoOnPastTheBudgetWhereGreedyMeetsADeadEnd(t *testing.T) {
	trap := &terrain{goal: 40, next: func(_ uint64, place, step int) (int, float64) {
		if place >= 1000 {
			return -1, 0
		}
		return place + 1 + 1000*step, float64(place + step)
	}}
	_, h := setOut(trap, 1)
	_, err := heuristics.Beam(iters(1, 1), &strider{*h}, heuristics.BeamOptions{})
	assert.NoError(t, err)
}

func TestASearchOnARunUntilSolvedAnswersPastItsBudget(t *testing.T) {
	for name, search := range hikes {
		for _, insists := range []bool{false, true} {
			run, h := setOut(&terrain{goal: 300, next: road, applyDuration: time.Millisecond}, 1)
			if insists {
				run = run.UntilSolved()
			}
			_, err := search(run, h)
			assert.Equal(t, insists, err == nil, "%s: %v", name, err)
		}
	}
}

func TestAQuotaForGroupsNeedsGroups(t *testing.T) {
	_, err := heuristics.Beam(iters(1, 100), newMaze(1, 3, 3), heuristics.BeamOptions{PerGroup: 1})
	assert.ErrorContains(t, err, "PerGroup needs a state with a method Group")
}

// completing is a corridor that rates a completion without making it.
type completing struct {
	corridor
	completions *int64
}

func (c *completing) CopyFrom(src *completing) { *c = *src }

func (c *completing) Complete(*solver.Rand) float64 {
	*c.completions++
	return float64(c.total)
}

func TestACompletionCountsAsAnIteration(t *testing.T) {
	c := &completing{corridor{expanded: new([corridorLength]int)}, new(int64(0))}
	path, err := heuristics.Greedy(iters(1, 1e6), c, heuristics.GreedyOptions{Playouts: 3})
	require.NoError(t, err)
	assert.Equal(t, []int64{6 * (corridorLength - 1), 2*corridorLength + *c.completions}, []int64{*c.completions, path.Iters})
}

func TestChokudaiLeavesACircleSoon(t *testing.T) {
	run, h := setOut(terrainNamed("circle with an exit"), 1)
	path, err := heuristics.Chokudai(run, h, heuristics.ChokudaiOptions{})
	require.NoError(t, err)
	assert.Len(t, path.Moves, 30)
	assert.Less(t, run.Progress(), 0.1)
}
