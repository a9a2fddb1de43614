package game

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

const infinity = math.MaxInt

func bounded(value int) int { return min(max(value, 1-infinity), infinity-1) }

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
	// learned, if set, replaces the state's Evaluate.
	learned func() int
}

func newBoard[M comparable, S Game[M]](run *solver.Run, state S, evaluation Evaluation) (b board[M, S], err error) {
	b.run, b.state = run, state
	b.hasher, _ = positionOf(state).(solver.Hasher)
	if !solver.Submission && run.Checking() {
		b.checker = check.WrapGame(run, state, positionOf(state))
		checkAbilities[M](run, positionOf(state))
	}
	if evaluation != nil {
		b.learned = evaluation.of(run, positionOf(state))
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

// learnedWin puts a win above all that a network can say, whatever the game's own scale.
const learnedWin = 10_000

func (b *board[M, S]) evaluate() int {
	if b.learned != nil {
		return b.learned()
	}
	return b.state.Evaluate()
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

// searcher is what the depth-first searches share.
type searcher[M comparable, S Game[M]] struct {
	board[M, S]
	ordering[M]
	meter solver.Meter
	// granted is what is left of the meter's batch.
	granted       int
	stopped       bool
	nodes, leaves int64
	// estimates counts the values that rest on Evaluate.
	estimates int64
	// lines holds the best line from each ply.
	lines [MaxDepth + 1][]M
}

// pass searches to a depth. It returns the value, and leaves the line in lines[0].
// guess is the value of the pass before.
type pass func(depth, guess int) int

// deepen makes ever deeper passes. prunes says whether the search gains from a table
// and from ordering.
func deepen[M comparable, S Game[M]](run *solver.Run, state S, options Options, prunes bool, algorithm func(*searcher[M, S]) pass) (Result[M], error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	b, err := newBoard(run, state, options.Evaluation)
	if err != nil {
		return Result[M]{}, err
	} else if options.Depth < 0 || options.Depth > MaxDepth {
		return Result[M]{}, fmt.Errorf("the depth must be from 0 to %d, not %d", MaxDepth, options.Depth)
	}
	if !solver.Submission {
		if result, owed := openingMove(b.moves); owed {
			return result, nil
		}
	}
	s := &searcher[M, S]{board: b, meter: run.Meter()}
	result := Result[M]{Line: []M{s.moves[0]}}
	s.moves = s.moves[:0]
	if prunes && !options.Plain {
		s.memory = options.Memory
		if s.memory == nil {
			s.memory = &Memory{Entries: throwawayEntries}
		}
		s.memory.beginSearch(s.hasher != nil)
		s.ranker, _ = positionOf(state).(Ranker[M])
	} else {
		s.hasher = nil
	}
	depth, last, search := 1, options.Depth, algorithm(s)
	if last == 0 {
		last = MaxDepth
	}
	if options.Plain {
		depth = last
	}
	for ; depth <= last && !result.Exact && !s.stopped; depth++ {
		s.estimates, s.favourite = 0, result.Line[0]
		value := search(depth, result.Value)
		// An unfinished pass counts if it has found a better move than the favourite,
		// which it tries first.
		if line := s.lines[0]; len(line) > 0 && (!s.stopped || (s.memory != nil || result.Depth == 0) && line[0] != s.favourite) {
			result.Line, result.Value = append(result.Line[:0], line...), value
		}
		if !s.stopped {
			result.Depth, result.Exact = depth, s.estimates == 0
		}
	}
	run.Spend(-s.granted)
	result.Move, result.Line = result.Line[0], s.extended(result.Line, result.Depth)
	result.Nodes, result.Leaves = s.nodes, s.leaves
	result.film(run)
	return result, run.Err()
}

// enter counts a node. If it is a leaf, or time is up, it is done and has a value.
func (s *searcher[M, S]) enter(depth, ply int) (value int, done bool) {
	s.lines[ply] = s.lines[ply][:0]
	if s.granted == 0 {
		s.granted = s.meter.Next()
		if s.granted == 0 {
			s.stopped = true
			return 0, true
		}
	}
	s.granted--
	s.nodes++
	value, done = s.state.Outcome()
	if !done && depth == 0 {
		s.estimates++
		value, done = s.evaluate(), true
	} else if done && s.learned != nil {
		value = bounded(value) + learnedWin*int(sign(value))
	}
	if done {
		s.leaves++
	}
	return bounded(value), done
}

// improve makes a move, with the line found below it, the best line of a ply.
func (s *searcher[M, S]) improve(ply int, move M) {
	s.lines[ply] = append(append(s.lines[ply][:0], move), s.lines[ply+1]...)
}

// extended follows the table from where a cut-off ended a line.
func (s *searcher[M, S]) extended(line []M, depth int) []M {
	if s.hasher == nil {
		return line
	}
	for _, move := range line {
		s.play(move)
	}
	for len(line) < depth {
		known := s.memory.find(positionKey(s.hasher, s.state.Turn()))
		if _, over := s.state.Outcome(); over || known == nil {
			break
		}
		s.moves = s.state.Moves(s.moves[:0])
		if int(known.move) >= len(s.moves) {
			break
		}
		line = append(line, s.moves[known.move])
		s.play(s.moves[known.move])
	}
	for i := len(line) - 1; i >= 0; i-- {
		s.undo(line[i])
	}
	return line
}

// film tells the tools of a search, and gives `yaki watch` a frame for a turn.
func (r Result[M]) film(run *solver.Run) {
	if !solver.Submission {
		if search := recorder.Begin(run.Name(), nil); recorder.Filming() {
			search.TakeFrame(func(frame *trace.Frame) { frame.Score, frame.Depth = float64(r.Value), r.Depth })
		}
	}
}
