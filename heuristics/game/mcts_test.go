package game_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/problems/tictactoe"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func mcts(t *testing.T, playouts int64, g game.Game[int], options game.Options) game.Result[int] {
	result, err := game.MCTS(seeded(1, playouts), g, options)
	require.NoError(t, err)
	return result
}

func TestExplorationSpreadsTheVisits(t *testing.T) {
	for _, g := range []game.Game[int]{game.OnCopies(&doorsWithPlayout{}), game.OnCopies(&doorsWithPrior{})} {
		visits := func(exploration float64) int {
			return mcts(t, 400, g, game.Options{Exploration: exploration, EvalScale: 200}).RootMoves[0].Visits
		}
		assert.Equal(t, visits(1), visits(0))
		assert.Greater(t, visits(1), visits(5))
		assert.Greater(t, visits(5), visits(25))
	}
}

func TestALeafIsJudgedAfterItsRandomMoves(t *testing.T) {
	for _, moves := range []int{0, 3} {
		result := mcts(t, 10, game.OnCopies(&doorsWithPlayout{}), game.Options{EvalScale: 50, PlayoutMoves: moves})
		assert.Equal(t, []int64{10, int64(10 + 10*moves)}, []int64{result.Leaves, result.Nodes})
		for _, move := range result.RootMoves {
			assert.InDelta(t, math.Tanh(2), math.Abs(move.Value), 1e-6)
			assert.Equal(t, move.Move == goodDoor, move.Value > 0)
		}
	}
	endless := mcts(t, 40, game.OnCopies(&doors{first: -1, moves: 2 * doorsLength}), game.Options{})
	assert.Equal(t, -1000, endless.Value, "a playout that does not end goes by the sign of Evaluate")
}

func TestAValueIsInThousandths(t *testing.T) {
	result := mcts(t, 10, game.OnCopies(&doors{}), game.Options{EvalScale: 100})
	assert.Equal(t, int(math.Round(1000*math.Tanh(1))), max(result.Value, -result.Value))
}

func TestAProofEndsTheSearch(t *testing.T) {
	run := seeded(1, 100_000)
	result, err := game.MCTS(run, &Heap{stones: 7}, game.Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{true, 3, result.Leaves}, []any{result.Exact, result.Move, run.Iters()})
	assert.Less(t, result.Leaves, int64(100))
}

func TestATreeKeepsToItsEntriesAndItsMemory(t *testing.T) {
	options := game.Options{EvalScale: 100, Exploration: 0.1}
	assert.Greater(t, mcts(t, 3000, game.OnCopies(&doors{}), options).Depth, 3)
	small, err := game.MCTS(solver.NewRun(solver.Config{Iters: 3000, Memory: 5000}), game.OnCopies(&doors{}), options)
	require.NoError(t, err)
	assert.LessOrEqual(t, small.Depth, 2)
	options.Memory = &game.Memory{Entries: 25}
	assert.Equal(t, 2, mcts(t, 3000, game.OnCopies(&doors{}), options).Depth)
}

// oddDoors has the same prior for every move, and the same result for every playout.
type oddDoors struct {
	doors
	prior, result float64
	copies        *int
}

func (d *oddDoors) Prior(int) float64            { return d.prior }
func (d *oddDoors) Playout(*solver.Rand) float64 { return d.result }

func (d *oddDoors) CopyFrom(src *oddDoors) {
	*d = *src
	*d.copies++
}

func TestPriorsNeedNoScaleAndPlayoutsAreCopiedOnce(t *testing.T) {
	var results []game.Result[int]
	for _, prior := range []float64{0, 1, 64} {
		d := &oddDoors{prior: prior, copies: new(0)}
		results = append(results, mcts(t, 500, game.OnCopies(d), game.Options{EvalScale: 100}))
		assert.Equal(t, 2*500, *d.copies)
	}
	assert.Equal(t, []game.Result[int]{results[0], results[0]}, results[1:])

	for want, d := range map[string]*oddDoors{"has the prior -1": {prior: -1}, "a playout returned 2": {result: 2}, "returned -2": {result: -2}} {
		d.copies = new(0)
		_, err := game.MCTS(seeded(1, 10), game.OnCopies(d), game.Options{})
		assert.ErrorContains(t, err, want)
	}
}

type restlessDoors struct{ doors }

func (d *restlessDoors) CopyFrom(src *restlessDoors) { *d = *src }

func (d *restlessDoors) Playout(*solver.Rand) float64 {
	d.moves++
	return 0
}

func TestTheCheckerSeesAPlayout(t *testing.T) {
	_, err := game.MCTS(solver.NewRun(solver.Config{Iters: 10, Check: true}), game.OnCopies(&restlessDoors{}), game.Options{})
	assert.ErrorContains(t, err, "Playout alters the position")
}

func TestEachTurnGivesAFrame(t *testing.T) {
	frames := testtrace.Record(t, trace.Film, func() float64 { return 0 }, func() {
		_, _ = game.NegaScout(budget(1e6), &tictactoe.Position{}, game.Options{Depth: 3})
		_, _ = game.MCTS(budget(1e6), &Heap{stones: 3}, game.Options{})
		_, _ = game.DecoupledUCT(budget(100), &coins{}, 0, game.Options{})
	}).Frames()
	require.Len(t, frames, 4)
	assert.Equal(t, []any{3, 1000.0, 1}, []any{frames[0].Depth, frames[1].Score, frames[2].Depth})
}

func TestEveryGameSearchGoesByTheNameThatItIsGiven(t *testing.T) {
	var names string
	for _, search := range testtrace.Record(t, trace.Plain, nil, func() {
		_, _ = game.NegaScout(budget(100), &Heap{stones: 3}, game.Options{Name: "a"})
		_, _ = game.MCTS(budget(100), &Heap{stones: 3}, game.Options{Name: "b"})
		_, _ = game.DecoupledUCT(budget(100), &coins{}, 0, game.Options{Name: "c"})
		_, _ = game.TreePerUnit(budget(100), newLocks(1, 0), game.Options{Name: "d"})
	}).Searches() {
		names += search.Given + ","
	}
	assert.Equal(t, "a,b,c,d,", names)
}
