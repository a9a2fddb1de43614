package othello

import "math/bits"

// With up to quickEmpties a solve uses no evaluation, and from hashedEmpties the table.
// From transposedEmpties it first looks its children up.
const quickEmpties, hashedEmpties, transposedEmpties = 11, 7, 10

// solveWithin returns the exact score, times Disc, or a bound outside the window.
func (s *searcher) solveWithin(n *node, alpha, beta int) int {
	if n.empties == 0 {
		return n.Score() * Disc
	}
	odd := oddQuadrants(^(n.Own | n.Other))
	low, high, guess := -64, 64, evenBelow(alpha)
	if beta-alpha > 8*Disc {
		guess = evenBelow(s.weights.evaluate(n.Board, &n.features, n.moves, n.empties))
	}
	for low < high && low*Disc < beta && high*Disc > alpha {
		// Scores are even, so a test against an odd bar never ties.
		bar := clamp(clamp(guess, evenBelow(alpha), evenBelow(beta-1)), low, high-2) + 1
		if value := s.solve(n.Board, n.moves, n.empties, bar, odd); value > bar {
			low, guess = value, value
		} else {
			high, guess = value, value-2
		}
	}
	if high*Disc <= alpha {
		return high * Disc
	}
	return low * Disc
}

// evenBelow returns the highest even number of discs that does not exceed a value.
func evenBelow(value int) int { return value &^ (2*Disc - 1) / Disc }

func clamp(x, low, high int) int {
	if x > high {
		x = high
	}
	if x < low {
		return low
	}
	return x
}

// ceiling returns a bound below the bar, if the other's stable discs give one.
func ceiling(b Board, empties, bar int) (bound int, ok bool) {
	if bar < 2*empties-4 || 64-2*bits.OnesCount64(b.Other) > bar {
		return 0, false
	}
	bound = 64 - 2*stableDiscs(b.Other, b.Own|b.Other)
	return bound, bound < bar
}

// solve tests the final score against an odd bar, and returns a bound on the far side.
func (s *searcher) solve(b Board, moves uint64, empties, bar int, odd uint64) int {
	if empties <= lastEmpties {
		bound, nodes := solveLast(b.Own, b.Other, bar, odd, s.useParity)
		s.Nodes += int64(nodes)
		return bound
	}
	s.Nodes++
	if moves == 0 {
		if moves = legalMoves(b.Other, b.Own); moves == 0 {
			return b.Score()
		}
		return -s.solve(b.passed(), moves, empties, -bar, odd)
	}
	if bound, ok := ceiling(b, empties, bar); ok {
		return bound
	}
	list := &s.children[empties&15]
	children := list[:expand(b.Own, b.Other, moves, list)]
	for i := 0; i < len(children) && empties > hashedEmpties; i++ {
		prefetch(s.table.bucket(children[i].hash()))
	}
	s.rank(children, odd)
	var key uint64
	if empties >= hashedEmpties {
		key = b.hash()
		if k, found := s.table.find(key); found {
			if value, ok := k.settles(rigourOf(empties, certain), bar*Disc, bar*Disc+1); ok {
				return value / Disc
			}
			for i := range children {
				if int(k.move) == int(children[i].square) && s.Hash != 0 {
					children[i].mobility = firstPriority
				}
			}
		}
	}
	for i := 0; i < len(children) && empties >= transposedEmpties; i++ {
		k, _ := s.table.find(children[i].hash())
		if value, ok := k.settles(rigourOf(empties-1, certain), -bar*Disc-1, -bar*Disc); ok && -value > bar*Disc {
			return -value / Disc
		}
	}
	best, move := -65, Pass
	for i := range children {
		c := bringForward(children[i:])
		if value := -s.solve(c.Board, c.replies, empties-1, -bar, odd^squares[c.square&63].quadrant); value > best {
			if best, move = value, int(c.square); value > bar {
				s.countCut(i)
				break
			}
		}
	}
	if empties >= hashedEmpties {
		s.table.store(key, rigourOf(empties, certain), bar*Disc, bar*Disc+1, best*Disc, move)
	}
	return best
}
