package othello

import "math/bits"

// Ordering weighs the reasons to try a move sooner. Zero switches a term off.
type Ordering struct {
	// Hash, if not zero, puts first the move that was best when the board was last searched.
	Hash int
	// History is for the square that last cut off at this depth, and for those that often do.
	History int
	// Square is for each point of the square's rank, from 0 beside a corner to 8 on it.
	Square int
	// Mobility is against each reply that the move leaves, twice for a corner, and a little against each that it may allow later.
	Mobility int
	// Parity is for a quarter of the board with an odd number of empty squares.
	Parity int
	// Shallow is for each disc that a short search promises.
	Shallow int
}

// DefaultOrdering is what an Engine starts with.
func DefaultOrdering() Ordering {
	return Ordering{Hash: 1, History: 8, Square: 5, Mobility: 64, Parity: 22, Shallow: 48}
}

var squareRanks = func() (ranks [64]int32) {
	quarter := [16]int32{8, 1, 5, 4, 1, 0, 2, 3, 5, 2, 4, 3, 4, 3, 3, 3}
	for at, rank := range quarter {
		for symmetry := range 4 {
			ranks[mirrored(at/4*8+at%4, symmetry)] = rank
		}
	}
	return ranks
}()

const firstPriority, lastPriority = 1 << 28, -1 << 28

// rankQuickly turns each child's mobility into a priority by the cheap terms. A reply on a strong square counts for a half more.
// It returns the index of the best.
func (s *searcher) rankQuickly(children []child, odd uint64, hint int) int {
	first := &children[0]
	strong := strongSquares(^(first.Own | first.Other) | 1<<(first.square&63))
	if s.Hash == 0 {
		hint = Pass
	}
	best := lowestRanking
	for i := range children {
		c := &children[i]
		against := s.mobility*c.mobility + s.mobility/2*int32(bits.OnesCount64(c.replies&strong))
		priority := s.squareBonus[c.square&63] + s.parity*int32(odd>>(c.square&63)&1) - against
		if int(c.square) == hint {
			priority = firstPriority
		}
		c.mobility = priority
		best = higherOf(best, rankingOf(priority, i))
	}
	return best.index()
}

// rankDeeply adds the terms that pay only far from the leaves.
func (s *searcher) rankDeeply(n *node, children []child, depth, alpha int) {
	s.rankQuickly(children, oddQuadrants(^(n.Own | n.Other)), Pass)
	history := &s.history[n.empties&1]
	var next node
	for i := range children {
		c := &children[i]
		c.mobility -= s.mobility / 3 * int32(potential(c.Board)) // a square where the other may later play counts for a third of a reply
		c.mobility += int32(s.History * bits.Len32(history[c.square&63]) / 8)
		if int(c.square) == s.killers[n.empties] {
			c.mobility += int32(s.History)
		}
		if s.Shallow != 0 {
			next.follow(n, c)
			c.mobility += int32(s.Shallow * s.promise(&next, depth, alpha) / Disc)
			c.static = int16(next.static)
		}
	}
}

// The shallow search deepens by a move for every three of depth, from these depths. It does
// not tell apart moves that are shallowMargin below alpha.
const midgameShallowFrom, solveShallowFrom, shallowMargin = 5, 14, 12 * Disc

// promise is what a short search says of a move, for a parent that is searched to a depth.
func (s *searcher) promise(next *node, depth, alpha int) int {
	// Before the endgame, replies say less about the size of a subtree, and the value more.
	const midgameWeight = 6
	if depth <= next.empties {
		return -midgameWeight * s.glance(next, clamp(depth-midgameShallowFrom, 0, depth)/3, -unreachable, -alpha+shallowMargin)
	}
	// A solve wants the cheapest move that is good enough, so what lies beyond an ample lead counts for less.
	const ampleLead = 6 * Disc
	ample := clamp(alpha+ampleLead, -unreachable, unreachable)
	value := -s.glance(next, clamp(depth-solveShallowFrom, 0, depth)/3, -ample, -alpha+shallowMargin)
	if value > ample {
		return ample + (value-ample)/3
	}
	return value
}

// ranking is a priority with a child's index in its low bits, so that the best child is found without a branch to mispredict.
type ranking int64

const (
	indexBits, indexMask         = 6, 63
	lowestRanking        ranking = -1 << 62
)

// rankingOf puts the earlier of two equal priorities higher.
func rankingOf(priority int32, index int) ranking {
	return ranking(priority)<<indexBits | ranking(indexMask-index)
}

// higherOf is max, which the compiler may turn into a branch.
func higherOf(a, b ranking) ranking { return a + (b-a)&^((b-a)>>63) }

func (r ranking) index() int { return int(^r & indexMask) }

// foremost returns the index of the child of the highest priority.
func foremost(children []child) int {
	best := lowestRanking
	for i := range children {
		best = higherOf(best, rankingOf(children[i].mobility, i))
	}
	return best.index()
}

// bringForward swaps the child of the highest priority to the front.
func bringForward(children []child) *child {
	at := foremost(children)
	children[0], children[at] = children[at], children[0]
	return &children[0]
}

// potential counts the empty squares beside the other's discs, where the mover may later play.
func potential(b Board) int {
	inner := b.Other & innerColumns
	sideways := inner<<1 | inner>>1
	beside := sideways | (sideways|b.Other)<<8 | (sideways|b.Other)>>8
	return bits.OnesCount64(beside &^ (b.Own | b.Other))
}
