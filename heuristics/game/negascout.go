package game

import "github.com/yaki/yaki/solver"

// NegaScout is AlphaBeta that only tests whether a later move beats the first, and
// searches it fully if so. It is the quickest when moves are well ordered.
func NegaScout[M comparable, S Game[M]](run *solver.Run, state S, options Options) (Result[M], error) {
	return deepen[M](run, state, options, "negascout", true, func(s *searcher[M, S]) pass {
		return func(depth, _ int) int { return s.scout(depth, 0, -infinity, infinity) }
	})
}

func (s *searcher[M, S]) scout(depth, ply, alpha, beta int) int {
	if value, done := s.enter(depth, ply, alpha, beta); done {
		return value
	}
	n := node{turn: s.state.Turn(), depth: depth, ply: ply, alpha: alpha, beta: beta}
	if value, settled := s.open(&n); settled {
		return value
	}
	for s.next(&n) {
		floor, ceiling := n.floor(), beta
		if n.made > 1 && depth > 1 {
			ceiling = floor + 1
		}
		value := s.scoutBelow(&n, floor, ceiling)
		if value >= ceiling && value < beta && !s.stopped {
			value = s.scoutBelow(&n, value-1, beta)
		}
		s.back(&n, value)
	}
	return s.close(&n)
}

func (s *searcher[M, S]) scoutBelow(n *node, alpha, beta int) int {
	if s.state.Turn() == n.turn {
		return s.scout(n.depth-1, n.ply+1, alpha, beta)
	}
	return -s.scout(n.depth-1, n.ply+1, -beta, -alpha)
}
