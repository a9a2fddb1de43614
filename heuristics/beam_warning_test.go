package heuristics_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

func terrainNamed(name string) *terrain {
	return &terrains[slices.IndexFunc(terrains, func(land terrain) bool { return land.name == name })]
}

func TestABeamsWarningsAreAboutItsAnswer(t *testing.T) {
	wandering := &terrain{goal: -1, endsAnywhere: true, next: func(_ uint64, place, step int) (int, float64) { return (2*place+step)%50 + 1, 0 }}
	for _, c := range []struct {
		land    *terrain
		options heuristics.BeamOptions
		want    string
	}{
		{terrainNamed("many ways"), heuristics.BeamOptions{}, ""},
		{terrainNamed("circle with an exit"), heuristics.BeamOptions{}, "time was left unused, as the beam went in a circle, and then ran out of new states; set SkipVisited"},
		{terrainNamed("circle with an exit"), heuristics.BeamOptions{SkipVisited: true}, ""},
		{terrainNamed("many ways"), heuristics.BeamOptions{Width: 1e4}, "the beam's width fell to 1 to meet the deadline; MaxWidth in place of Width lets it narrow evenly"},
		{terrainNamed("many ways"), heuristics.BeamOptions{MinWidth: 1e4}, "the beam's width fell to 1 to meet the deadline"},
		{terrainNamed("many ways"), heuristics.BeamOptions{Width: 2}, "time was left unused, as the beam's width was limited; Refine would use it"},
		{terrainNamed("many ways"), heuristics.BeamOptions{Width: 2, MaxDepth: 9}, "the beam ran to the depth limit without a solution"},
		{terrainNamed("dead ends"), heuristics.BeamOptions{Width: 1, PerParent: 1}, "every state that the beam's width and quotas let it keep was a dead end"},
		{wandering, heuristics.BeamOptions{}, "the beam went on far beyond its solutions and was cut off; set MaxDepth, StopAtFirst or SkipVisited"},
		{wandering, heuristics.BeamOptions{MaxDepth: 9}, ""},
	} {
		run, h := setOut(c.land, 1)
		path, _ := heuristics.Beam(run, h, c.options)
		assert.Equal(t, []string{c.want, c.want}, []string{path.Warning, strings.Join(run.Warnings(), "; ")}, "%+v", c.options)
	}
}

func TestAFarTooWideBeamStillAnswersAndSaysSo(t *testing.T) {
	for budget := time.Duration(2000); budget < 20_000; budget += 500 {
		path, err := heuristics.Beam(timed(budget), &corridor{expanded: new([corridorLength]int)}, heuristics.BeamOptions{Width: 1e6})
		require.NoError(t, err, budget)
		assert.Contains(t, path.Warning, "fell to 1")
		assert.NotContains(t, path.Warning, "unused")
	}
}

func TestAnUnfinishedPathEndsOnItsBestState(t *testing.T) {
	path, err := heuristics.Beam(iters(1, 1000), &corridor{expanded: new([corridorLength]int)}, heuristics.BeamOptions{Width: 5, MaxDepth: 4})
	assert.ErrorIs(t, err, heuristics.ErrNoSolution)
	assert.Equal(t, []int{1, 1, 1, 1}, path.Moves)
}

func TestABeamSaysThatTheMemoryNarrowedIt(t *testing.T) {
	c := &corridor{expanded: new([corridorLength]int), cargo: make([]byte, 10_000)}
	path, err := heuristics.Beam(solver.NewRun(solver.Config{Iters: 1e6, Memory: 1 << 20}), c, heuristics.BeamOptions{})
	require.NoError(t, err)
	assert.Equal(t, "the memory limit narrowed the beam", path.Warning)
	assert.InDelta(t, 40, c.expanded[50], 35)
}

// needle has one solution, which a beam finds only if it keeps a number of states at its first depth.
type needle struct{ depth, rank, rankNeeded int }

const needleLength = 100

func (n *needle) CopyFrom(src *needle) { *n = *src }
func (n *needle) Apply(rank int)       { n.depth, n.rank = n.depth+1, rank }

func (n *needle) Expand(out *solver.Candidates[int]) {
	switch {
	case n.depth == 0:
		for rank := range 10 * n.rankNeeded {
			out.Add(rank, -float64(rank), 0)
		}
	case n.depth < needleLength:
		out.Add(n.rank, float64(1e6*n.depth-n.rank), 0)
	case n.rank == n.rankNeeded:
		out.Finish(0, 1)
	}
}

func TestABeamWithNoSolutionYetGivesItsLastPassAllThatIsLeft(t *testing.T) {
	for _, refine := range []bool{false, true} {
		// Widths 1, 4, 16, 64 and 256 take 341 of 800 shares, and 1,024 would not fit.
		_, err := heuristics.Beam(iters(1, 800*needleLength), &needle{rankNeeded: 330}, heuristics.BeamOptions{Refine: refine})
		assert.NoError(t, err)
	}
}

func TestMinWidthHoldsWhereWeightsWouldGoBelowIt(t *testing.T) {
	lateIsHeavy := heuristics.WeighDepths(func(depth int) float64 { return float64(1 + 1000*(depth/50)) })
	early := func(least int) int {
		c := &corridor{expanded: new([corridorLength]int)}
		_, err := heuristics.Beam(iters(1, 100_000), c, heuristics.BeamOptions{Weights: lateIsHeavy, MinWidth: least})
		require.NoError(t, err)
		return c.expanded[30]
	}
	assert.InDelta(t, 300, early(300)-early(0), 10)
	assert.PanicsWithValue(t, "heuristics: depth 1 has the weight 0; it must be positive", func() {
		_, _ = heuristics.Beam(iters(1, 100_000), &corridor{expanded: new([corridorLength]int)}, heuristics.BeamOptions{Weights: heuristics.WeighDepths(func(int) float64 { return 0 })})
	})
}

func TestASlowReplayGetsItsTimeAndNoMore(t *testing.T) {
	for name, search := range hikes {
		if name == "greedy" || name == "long steps" { // one needs no budget, and the other leaves h alone
			continue
		}
		for _, apply := range []time.Duration{0, 50 * time.Microsecond} {
			run, h := setOut(&terrain{goal: 300, next: road, forks: true, applyDuration: apply}, 1)
			_, err := search(run, h)
			require.NoError(t, err)
			assert.Greater(t, run.Progress(), map[bool]float64{true: 0.98, false: 0.88}[apply == 0], name)
			assert.Less(t, run.Progress(), 1.0, name)
		}
	}
}
