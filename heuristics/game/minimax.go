package game

import "github.com/yaki/yaki/solver"

// Minimax looks at every line: one player maximises, and the other minimises.
func Minimax[M comparable, S Game[M]](run *solver.Run, state S, options Options) (Result[M], error) {
	return deepen[M](run, state, options, "minimax", false, func(s *searcher[M, S]) pass {
		return func(depth, _ int) int { return s.minimax(state.Turn(), depth, 0) }
	})
}

// minimax returns the value for the maximiser.
func (s *searcher[M, S]) minimax(maximiser, depth, ply int) int {
	maximising := s.state.Turn() == maximiser
	best, done := s.enter(depth, ply, -infinity, infinity)
	if done && maximising {
		return best
	} else if done {
		return -best
	}
	first := s.listAt(ply)
	for i := first; i < len(s.moves) && !s.stopped; i++ {
		s.play(s.moves[i])
		value := s.minimax(maximiser, depth-1, ply+1)
		s.undo(s.moves[i])
		if !s.stopped && (i == first || maximising && value > best || !maximising && value < best) {
			best = value
			s.improve(ply, s.moves[i])
		}
	}
	s.moves = s.moves[:first]
	return best
}

// Negamax is Minimax with both players maximising their own value.
func Negamax[M comparable, S Game[M]](run *solver.Run, state S, options Options) (Result[M], error) {
	return deepen[M](run, state, options, "negamax", false, func(s *searcher[M, S]) pass {
		return func(depth, _ int) int { return s.negamax(depth, 0) }
	})
}

func (s *searcher[M, S]) negamax(depth, ply int) int {
	if value, done := s.enter(depth, ply, -infinity, infinity); done {
		return value
	}
	n := node{turn: s.state.Turn(), depth: depth, ply: ply, alpha: -infinity, beta: infinity}
	for s.open(&n); s.next(&n); {
		if s.state.Turn() == n.turn {
			s.back(&n, s.negamax(depth-1, ply+1))
		} else {
			s.back(&n, -s.negamax(depth-1, ply+1))
		}
	}
	return s.close(&n)
}
