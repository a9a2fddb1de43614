package othello

import (
	"math"
	"math/bits"
)

// With up to quickEmpties a solve uses no evaluation. With up to nearEmpties it has a small table
// of its own, since a probe of the large one would cost more than it saves.
const quickEmpties, nearEmpties = 12, 11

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

func clamp(x, low, high int) int { return max(low, min(x, high)) }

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
	if bound, ok := ceiling(b, empties, bar); ok {
		s.Nodes++
		return bound
	}
	if empties <= lastEmpties {
		bound, nodes := solveLast(b.Own, b.Other, moves, bar, odd, &s.lastOrder)
		s.Nodes += int64(nodes)
		return bound
	}
	s.Nodes++
	if moves == 0 {
		moves = legalMoves(b.Other, b.Own)
		if moves == 0 {
			return b.Score()
		}
		return -s.solve(b.passed(), moves, empties, -bar, odd)
	}
	if empties <= nearEmpties {
		return s.solveNear(b, moves, empties, bar, odd)
	}
	key, rigour := b.hash(), rigourOf(empties, certain)
	k, _ := s.table.find(key)
	if value, ok := k.settles(rigour, bar*Disc, bar*Disc+1); ok {
		return value / Disc
	}
	best, move := s.solveChildren(s.expandAt(b, moves, empties), int(k.move), empties, bar, odd)
	s.table.store(key, rigour, bar*Disc, bar*Disc+1, best*Disc, move)
	return best
}

// nearEntry holds bounds on a final score.
type nearEntry struct {
	key                uint64
	lower, upper, move int8
}

// nearTable fits into a processor's second cache.
type nearTable [1 << 14]nearEntry

func (t *nearTable) slot(key uint64) *nearEntry { return &t[key%uint64(len(t))] }

// From this many empties, it pays to look for each child in the small table before any is searched.
const transposedEmpties = 10

// transposed looks for a child whose entry already puts its parent above the bar.
func (t *nearTable) transposed(children []child, bar int) (bound, move int, ok bool) {
	for i := range children {
		key := children[i].hash()
		if entry := t.slot(key); entry.key == key && -int(entry.upper) > bar {
			return -int(entry.upper), int(children[i].square), true
		}
	}
	return 0, Pass, false
}

func (s *searcher) solveNear(b Board, moves uint64, empties, bar int, odd uint64) int {
	key := b.hash()
	slot := s.near.slot(key)
	entry := nearEntry{key, -64, 64, Pass}
	if slot.key == key {
		entry = *slot
		if int(entry.lower) > bar {
			return int(entry.lower)
		} else if int(entry.upper) < bar {
			return int(entry.upper)
		}
	}
	best, move := s.solveChildren(s.expandAt(b, moves, empties), int(entry.move), empties, bar, odd)
	if best > bar {
		slot.key, slot.lower, slot.upper, slot.move = key, int8(best), entry.upper, int8(move)
	} else {
		slot.key, slot.lower, slot.upper, slot.move = key, entry.lower, int8(best), entry.move
	}
	return best
}

func (s *searcher) expandAt(b Board, moves uint64, empties int) []child {
	list := &s.scratch[empties&15]
	return list[:expand(b.Own, b.Other, moves, list)]
}

// solveChildren tries the hint first, and then the others by their cheap ranking.
func (s *searcher) solveChildren(children []child, hint, empties, bar int, odd uint64) (best, move int) {
	if empties >= transposedEmpties {
		if bound, move, ok := s.near.transposed(children, bar); ok {
			return bound, move
		}
	}
	c := &children[s.rankQuickly(children, odd, hint)]
	best, move = -65, Pass
	for tried := 0; ; tried++ {
		value := -s.solve(c.Board, c.replies, empties-1, -bar, odd^squares[c.square&63].quadrant)
		if value > bar {
			s.countCut(tried)
			return value, int(c.square)
		}
		if value > best {
			best, move = value, int(c.square)
		}
		if tried == len(children)-1 {
			return best, move
		}
		c.mobility = math.MinInt32 // this marks it as tried, which is cheaper than a swap
		c = &children[foremost(children)]
	}
}
