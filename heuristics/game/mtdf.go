package game

import "github.com/yaki/yaki/solver"

// MTDF closes in on the value with searches that each test one guess. It needs a
// hash to be quick, and suits evaluations that take few distinct values.
func MTDF[M comparable, S Game[M]](run *solver.Run, state S, options Options) (Result[M], error) {
	return deepen[M](run, state, options, "mtdf", true, func(s *searcher[M, S]) pass {
		var proof []M
		return func(depth, guess int) int {
			low, high := -infinity, infinity
			for low < high && !s.stopped {
				beta := guess
				if beta == low {
					beta++
				}
				// Only a search that reaches beta shows which move does so.
				guess = s.alphaBeta(depth, 0, beta-1, beta)
				if guess < beta {
					high = guess
				} else if !s.stopped {
					low, proof = guess, append(proof[:0], s.lines[0]...)
					s.favourite = proof[0]
				}
			}
			s.lines[0] = s.lines[0][:0]
			if !s.stopped {
				s.lines[0] = append(s.lines[0], proof...)
			}
			return low
		}
	})
}
