package game

import (
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

func badTurn(turn int) error {
	return fmt.Errorf("the method Turn must return 0 or 1, not %d; for more players, use DecoupledUCT", turn)
}

// board is a position with its abilities. While a run is checked, moves go
// through the checker.
type board[M comparable, S Game[M]] struct {
	run     *solver.Run
	state   S
	hasher  solver.Hasher
	checker interface {
		Play(move M)
		Undo(move M)
		Playout(playout func() float64) float64
	}
	// moves is a stack of the lists of the nodes being searched.
	moves []M
	// skip is Options.Skip.
	skip Places
	// learned, if set, replaces the state's Evaluate.
	learned func() int
	// repetition is nil unless a position that comes again is a draw.
	repetition *repetition
}

func newBoard[M comparable, S Game[M]](run *solver.Run, state S, options Options) (b board[M, S], err error) {
	position := positionOf(state)
	b.run, b.state = run, state
	b.hasher, _ = position.(solver.Hasher)
	if options.Evaluation != nil {
		b.learned = options.Evaluation.of(run, position)
	}
	if b.repetition, err = repetitionOf(position, options.History); err != nil {
		return b, err
	}
	if _, over := state.Outcome(); over {
		return b, ErrOver
	}
	if turn := state.Turn(); turn != 0 && turn != 1 {
		return b, badTurn(turn)
	}
	b.moves = state.Moves(make([]M, 0, 256))
	if len(b.moves) == 0 {
		return b, errNoMoves
	}
	if options.Skip != nil {
		b.skip = *options.Skip
	}
	b.moves = withoutSkipped(b.moves, b.skip)
	if len(b.moves) == 0 {
		return b, errAllSkipped
	}
	if !solver.Submission {
		reportNetwork(run, position, options.Evaluation)
		if run.Checking() {
			examine[M](run, state, options)
			b.checker = check.WrapGame(run, state, position)
		}
	}
	return b, nil
}

func (b *board[M, S]) play(move M) {
	if !solver.Submission && b.checker != nil {
		b.checker.Play(move)
	} else {
		b.state.Play(move)
	}
}

func (b *board[M, S]) undo(move M) {
	if !solver.Submission && b.checker != nil {
		b.checker.Undo(move)
	} else {
		b.state.Undo(move)
	}
}

func (b *board[M, S]) evaluate() int {
	if b.learned != nil {
		return b.learned()
	}
	return b.state.Evaluate()
}

// listAt is list for a node that may be the root.
func (b *board[M, S]) listAt(ply int) (first int) {
	first = b.list()
	if ply == 0 {
		b.moves = b.moves[:first+len(withoutSkipped(b.moves[first:], b.skip))]
	}
	return first
}

// list pushes the legal moves, and returns where they start.
func (b *board[M, S]) list() (first int) {
	first = len(b.moves)
	b.moves = b.state.Moves(b.moves)
	if len(b.moves) <= first {
		b.run.Fail(errNoMoves)
	} else if turn := b.state.Turn(); uint(turn) > 1 {
		b.run.Fail(badTurn(turn))
	}
	return first
}
