package game

import "github.com/yaki/yaki/solver"

// AlphaBeta finds Negamax's value, but skips the lines that cannot change it.
func AlphaBeta[M comparable, S Game[M]](run *solver.Run, state S, options Options) (Result[M], error) {
	return deepen[M](run, state, options, "alphabeta", true, func(s *searcher[M, S]) pass {
		return func(depth, _ int) int { return s.alphaBeta(depth, 0, -infinity, infinity) }
	})
}

// alphaBeta is exact between alpha and beta, and gives a bound outside them.
func (s *searcher[M, S]) alphaBeta(depth, ply, alpha, beta int) int {
	if value, done := s.enter(depth, ply, alpha, beta); done {
		return value
	}
	n := node{turn: s.state.Turn(), depth: depth, ply: ply, alpha: alpha, beta: beta}
	if value, settled := s.open(&n); settled {
		return value
	}
	for s.next(&n) {
		if s.state.Turn() == n.turn {
			s.back(&n, s.alphaBeta(depth-1, ply+1, n.floor(), beta))
		} else {
			s.back(&n, -s.alphaBeta(depth-1, ply+1, -beta, -n.floor()))
		}
	}
	return s.close(&n)
}

// AlphaBetaMaxMin is AlphaBeta in the form of Minimax. It visits the same nodes.
func AlphaBetaMaxMin[M comparable, S Game[M]](run *solver.Run, state S, options Options) (Result[M], error) {
	return deepen[M](run, state, options, "alphabeta-maxmin", true, func(s *searcher[M, S]) pass {
		return func(depth, _ int) int { return s.maxMin(state.Turn(), depth, 0, -infinity, infinity) }
	})
}

// maxMin's window and value are the maximiser's. Its moves raise alpha, and the
// minimiser's lower beta.
func (s *searcher[M, S]) maxMin(maximiser, depth, ply, alpha, beta int) int {
	n, sign := node{turn: s.state.Turn(), depth: depth, ply: ply, alpha: alpha, beta: beta}, 1
	if n.turn != maximiser {
		n.alpha, n.beta, sign = -beta, -alpha, -1
	}
	if value, done := s.enter(depth, ply, n.alpha, n.beta); done {
		return sign * value
	} else if value, settled := s.open(&n); settled {
		return sign * value
	}
	for s.next(&n) {
		value := s.maxMin(maximiser, depth-1, ply+1, alpha, beta)
		if n.turn == maximiser && value > alpha {
			alpha = value
		} else if n.turn != maximiser && value < beta {
			beta = value
		}
		s.back(&n, sign*value)
	}
	return sign * s.close(&n)
}
