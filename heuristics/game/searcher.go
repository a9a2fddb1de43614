package game

import (
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// searcher is what the depth-first searches share.
type searcher[M comparable, S Game[M]] struct {
	board[M, S]
	ordering[M]
	scale
	// loud is nil unless the game is Quiescent.
	loud  Quiescent[M]
	meter solver.Meter
	// granted is what is left of the meter's batch.
	granted       int
	stopped       bool
	nodes, leaves int64
	// estimates counts the values that rest on Evaluate, or on the way to a position.
	estimates int64
	// lines holds the best line from each ply.
	lines [MaxDepth + 1][]M
}

// pass searches to a depth. It returns the value, and leaves the line in lines[0].
// guess is the value of the pass before.
type pass func(depth, guess int) int

// deepen makes ever deeper passes. prunes says whether the search gains from a table
// and from ordering.
func deepen[M comparable, S Game[M]](run *solver.Run, state S, options Options, name string, prunes bool, algorithm func(*searcher[M, S]) pass) (Result[M], error) {
	if !solver.Submission {
		lendSearch(name, options)
		run = run.Named(options.Name)
	}
	b, err := newBoard(run, state, options)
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
	memory := options.Memory
	if !prunes || options.Plain {
		memory = nil
	} else if memory == nil {
		memory = &Memory{Entries: min(entriesFor(run), throwawayEntries)}
	}
	s, result := &searcher[M, S]{}, Result[M]{Line: []M{b.moves[0]}}
	s.begin(b, memory)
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
			result.Depth, result.Exact = depth, s.isExact(value, depth)
		}
	}
	run.Spend(-s.granted)
	result.Move, result.Line = result.Line[0], s.extended(result.Line, result.Depth)
	result.Nodes, result.Leaves = s.nodes, s.leaves
	result.film(run)
	return result, run.Err()
}

// begin takes up a board. Without a memory, moves are tried as they are listed.
func (s *searcher[M, S]) begin(b board[M, S], memory *Memory) {
	position := positionOf(b.state)
	s.board, s.meter, s.granted = b, b.run.Meter(), 0
	s.moves, s.memory = s.moves[:0], memory
	s.scale = scaleOf(position, b.learned != nil)
	s.loud, _ = position.(Quiescent[M])
	if memory == nil {
		s.hasher = nil
		return
	}
	s.ranker, _ = position.(Ranker[M])
	if s.hasher != nil {
		memory.sizeTable(entriesFor(b.run))
	}
	memory.beginSearch()
}

// isExact reports whether no deeper pass could change the value of one that has just ended.
func (s *searcher[M, S]) isExact(value, depth int) bool {
	return s.estimates == 0 || s.endsWithin(value, depth)
}

// enter counts a node. If it is a leaf, or time is up, it is done and has a value. The window is that of the player to move.
func (s *searcher[M, S]) enter(depth, ply, alpha, beta int) (value int, done bool) {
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
	outcome, over := s.state.Outcome()
	switch {
	case over:
		s.leaves++
		return s.ofOutcome(outcome, ply), true
	case s.repetition != nil && s.repetition.draws(ply, s.state.Turn()):
		s.leaves++
		s.estimates++
		return 0, true
	case depth > 0:
		return 0, false
	case s.loud != nil && ply < MaxDepth:
		return s.quiesce(ply, alpha, beta), true
	}
	return s.estimate(), true
}

func (s *searcher[M, S]) estimate() int {
	s.leaves++
	s.estimates++
	return s.ofEstimate(s.evaluate())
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
