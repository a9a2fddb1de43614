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
	// Mobility is against each reply that the move leaves, and twice for a corner.
	Mobility int
	// Parity is for a quarter of the board with an odd number of empty squares.
	Parity int
	// Shallow is for each disc that a short search promises.
	Shallow int
}

// DefaultOrdering is what an Engine starts with.
func DefaultOrdering() Ordering {
	return Ordering{Hash: 1, History: 8, Square: 10, Mobility: 64, Parity: 12, Shallow: 48}
}

var squareRanks = func() (ranks [64]int32) {
	quarter := [16]int32{8, 1, 5, 4, 1, 0, 2, 3, 5, 2, 4, 3, 4, 3, 3, 3}
	for at, rank := range quarter {
		for symmetry := 0; symmetry < 4; symmetry++ {
			ranks[mirrored(at/4*8+at%4, symmetry)] = rank
		}
	}
	return ranks
}()

const firstPriority, lastPriority = 1 << 28, -1 << 28

// rank turns each child's mobility into a priority by the cheap terms.
func (s *searcher) rank(children []child, odd uint64) {
	mobility, parity := int32(s.Mobility), int32(s.Parity)
	for i := range children {
		c := &children[i]
		c.mobility = s.squareBonus[c.square&63] + parity*int32(odd>>(c.square&63)&1) - mobility*c.mobility
	}
}

// rankDeeply adds the terms that pay only far from the leaves.
func (s *searcher) rankDeeply(n *node, children []child, depth, alpha int) {
	s.rank(children, oddQuadrants(^(n.Own | n.Other)))
	look := (depth - 5) / 3
	if depth == n.empties {
		look = (depth - shallowFrom) / 3
	}
	if look < 0 {
		look = 0
	}
	selective, history := s.selective, &s.history[n.empties&1]
	s.selective = true
	var next node
	for i := range children {
		c := &children[i]
		c.mobility += int32(s.History * bits.Len32(history[c.square&63]) / 8)
		if int(c.square) == s.killers[n.empties] {
			c.mobility += int32(s.History)
		}
		if s.Shallow != 0 {
			next.follow(n, c)
			c.mobility -= int32(s.Shallow * s.search(&next, look, -unreachable, -alpha+shallowMargin) / Disc)
		}
	}
	s.selective = selective
}

// In a solve, the shallow search deepens by a move for every three empties from
// shallowFrom. It does not tell apart moves that are shallowMargin below alpha.
const shallowFrom, shallowMargin = 12, 12 * Disc

// bringForward swaps the child of the highest priority to the front.
func bringForward(children []child) *child {
	best := 0
	for i := 1; i < len(children); i++ {
		if children[i].mobility > children[best].mobility {
			best = i
		}
	}
	children[0], children[best] = children[best], children[0]
	return &children[0]
}
