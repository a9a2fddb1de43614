package heuristics_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// rover climbs a grid to its far corner, over cells whose rewards lie far apart. A beam fills up with ways that differ only in their past.
type rover struct {
	seed        uint64
	row, column int
	total       float64
	now         *time.Duration
}

const roverRows = 60

func (r *rover) CopyFrom(src *rover) { *r = *src }

func (r *rover) reward(turn int) float64 {
	return math.Pow(float64(solver.Scramble(r.seed<<32+uint64(r.row<<16+r.column+turn+roverRows))%1000)/1000, 8)
}

func (r *rover) Apply(turn int) {
	r.total, r.row, r.column = r.total+r.reward(turn), r.row+1, r.column+turn
}

func (r *rover) Expand(out *solver.Candidates[int]) {
	*r.now += time.Microsecond
	for turn := -1; turn <= 1; turn++ {
		if r.row == roverRows-1 {
			out.Finish(turn, r.total+r.reward(turn))
		} else {
			out.Add(turn, r.total+r.reward(turn), 0)
		}
	}
}

const roverBudget = 20 * time.Millisecond

// rove returns the total score of some searches, and the least share of the time that one used.
func rove(t *testing.T, options heuristics.BeamOptions) (total, used float64) {
	used = 1
	for seed := range uint64(12) {
		r := &rover{seed: seed, now: new(time.Duration)}
		run := solver.NewRun(solver.Config{Seed: seed, Time: roverBudget, Clock: func() time.Duration { return *r.now }})
		path, err := heuristics.Beam(run, r, options)
		require.NoError(t, err)
		require.Equal(t, []any{roverRows, path.Score}, []any{r.row, r.total})
		require.LessOrEqual(t, *r.now, roverBudget)
		require.True(t, !options.Refine || path.Warning == "", path.Warning)
		total, used = total+path.Score, min(used, float64(*r.now)/float64(roverBudget))
	}
	return total, used
}

func TestRefineSpendsTheBudgetAndGains(t *testing.T) {
	for name, options := range map[string]heuristics.BeamOptions{
		"automatic": {}, "fixed": {Width: 3}, "bounded": {MaxWidth: 3}, "quota": {PerParent: 2, MaxWidth: 8},
	} {
		plain, _ := rove(t, options)
		options.Refine = true
		refined, used := rove(t, options)
		assert.Greater(t, refined, max(1.02*plain, 270), name)
		assert.Greater(t, used, 0.97, name)
	}
}

// ramp is a puzzle in which the step of each rank starts a way of its own, and the ways that look worse are shorter.
type ramp struct {
	rank, left int
	length     func(rank int) int
}

func (r *ramp) CopyFrom(src *ramp) { *r = *src }

func (r *ramp) Apply(rank int) {
	if r.left == 0 {
		r.rank, r.left = rank, r.length(rank)
	}
	r.left--
}

func (r *ramp) Expand(out *solver.Candidates[int]) {
	switch r.left {
	case 0:
		for rank := range 2000 {
			out.Add(rank, -float64(rank), 0)
		}
	case 1:
		out.Finish(r.rank, 0)
	default:
		out.Add(r.rank, float64(-1e4*r.left/r.length(r.rank)-1e5*r.rank), 0)
	}
}

func TestRefineLeavesTheBudgetToAWidthThatPaysMore(t *testing.T) {
	widest := func(length func(rank int) int, refine bool) int {
		path, err := heuristics.Beam(iters(1, 60_000), &ramp{length: length}, heuristics.BeamOptions{Shortest: true, Refine: refine})
		require.NoError(t, err)
		return path.Moves[0]
	}
	steep := func(rank int) int { return 20 + 4000/(rank+10) - rank/100 }
	assert.Equal(t, widest(steep, false), widest(steep, true))
	gentle := func(rank int) int { return 100 - rank/20 }
	assert.Less(t, widest(gentle, true), widest(gentle, false)/2)
}

func TestRefineImprovesALookAhead(t *testing.T) {
	gain := 0.0
	for seed := range uint64(5) {
		for sign, refine := range map[float64]bool{1: true, -1: false} {
			path, err := heuristics.LookAhead(iters(1, 5000), &rover{seed: seed, now: new(time.Duration)}, 20, heuristics.BeamOptions{Width: 1, Refine: refine})
			require.NoError(t, err)
			require.Len(t, path.Moves, 20)
			gain += sign * path.Score
		}
	}
	assert.Greater(t, gain, 1.0)
}

func TestOnlyASearchThatCutNothingEndsEarlyWithoutAWord(t *testing.T) {
	const budget = 50_000
	search := func(options heuristics.BeamOptions) heuristics.Path[edge] {
		path, err := heuristics.Beam(timed(budget), &groupedMaze{*newMaze(1, 12, 9)}, options)
		require.NoError(t, err)
		return path
	}
	whole := search(heuristics.BeamOptions{Refine: true})
	assert.Empty(t, whole.Warning)
	assert.Less(t, whole.Iters, int64(budget/10))
	for _, options := range []heuristics.BeamOptions{{PerParent: 1}, {PerGroup: 1}} {
		assert.Contains(t, search(options).Warning, "quotas allow it no more states")
		options.Refine = true
		assert.InEpsilon(t, budget, search(options).Iters, 0.01)
	}
}
