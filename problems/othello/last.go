package othello

import "math/bits"

// This file solves the last squares, with no table. Its twin in assembly gives the same bounds and counts the same nodes.

// oddQuadrants returns the quarters of the board that have an odd number of empties.
func oddQuadrants(empty uint64) uint64 {
	empty ^= empty >> 16
	empty ^= empty >> 8
	empty ^= empty >> 2
	empty ^= empty >> 1
	return empty & 0x1100000011 * 0x0f0f0f0f
}

// solveLast takes up to lastEmpties. With that many it looks at the replies to each move before it picks one.
const lastEmpties = 7

// lastOrder is how the last squares are ordered, with room for their children.
type lastOrder struct {
	// useParity has all squares, or none if parity is switched off. Strong squares follow it, as most are regions of one.
	useParity        uint64
	mobility, parity int32
	squareBonus      [64]int32
	children         [mostMoves]child
}

func (o *lastOrder) orderBy(ordering Ordering) {
	o.useParity, o.mobility, o.parity = 0, int32(ordering.Mobility), int32(ordering.Parity)
	if ordering.Parity != 0 {
		o.useParity = ^uint64(0)
	}
	for square, rank := range &squareRanks {
		o.squareBonus[square] = rank * int32(ordering.Square)
	}
}

// The move with the least key comes first. A key has 15 bits.
const middleKey, lastKey = 1 << 14, 1<<15 - 1

// strongSquares has the corners, and the squares with no empty neighbour, where a move is the last of its region.
func strongSquares(empty uint64) uint64 {
	const notFirstColumn = 0xfefefefefefefefe
	sideways := empty<<1&notFirstColumn | empty&notFirstColumn>>1
	return corners | ^(sideways | (sideways|empty)<<8 | (sideways|empty)>>8)
}

// solveLastGo tests the final score against an odd bar, and returns a bound on the far side of it.
func solveLastGo(own, other, moves uint64, bar int, odd uint64, order *lastOrder) (bound, nodes int) {
	b := Board{own, other}
	switch {
	case b.Empties() < lastEmpties:
		return solveUnsortedGo(own, other, bar, odd, order.useParity)
	case moves != 0:
		return solveSortedGo(b, moves, bar, odd, order)
	case b.Over():
		return b.Score(), 1
	}
	bound, nodes = solveSortedGo(b.passed(), b.passed().Moves(), -bar, odd, order)
	return -bound, nodes
}

// solveSortedGo tries first the moves that leave few replies. It needs a move.
func solveSortedGo(b Board, moves uint64, bar int, odd uint64, order *lastOrder) (bound, nodes int) {
	strong := strongSquares(^(b.Own | b.Other))
	children := order.children[:expandGo(b.Own, b.Other, moves, &order.children)]
	for i := range children {
		c := &children[i]
		replies := int32(bits.OnesCount64(c.replies) + bits.OnesCount64(c.replies&strong))
		key := (middleKey + order.mobility*replies - order.parity*int32(odd>>(c.square&63)&1) - order.squareBonus[c.square&63]) & lastKey
		c.mobility = -(key*lastEmpties + int32(i)) // of equal keys, the first square wins
	}
	bound, nodes = -65, 1
	for i := 0; i < len(children) && bound <= bar; i++ {
		c := bringForward(children[i:])
		value, visited := solveUnsortedGo(c.Own, c.Other, -bar, odd^squares[c.square&63].quadrant, order.useParity)
		bound, nodes = max(bound, -value), nodes+visited
	}
	return bound, nodes
}

// solveUnsortedGo tries first the strong squares and then those of odd, as far as they are in useParity.
func solveUnsortedGo(own, other uint64, bar int, odd, useParity uint64) (bound, nodes int) {
	b, empty := Board{own, other}, ^(own | other)
	if empty&(empty-1) == 0 {
		return lastMove(own, bits.TrailingZeros64(empty)), 1
	}
	bound, nodes = -65, 1
	strong, sooner := uint64(0), odd&useParity
	if bits.OnesCount64(empty) > 2 { // two squares cost too little to order
		strong = strongSquares(empty) & useParity
	}
	for _, set := range [3]uint64{empty & strong, empty &^ strong & sooner, empty &^ strong &^ sooner} {
		for ; set != 0; set &= set - 1 {
			square := bits.TrailingZeros64(set)
			if flips := flippedGo(own, other, square); flips != 0 {
				next := b.after(square, flips)
				value, visited := solveUnsortedGo(next.Own, next.Other, -bar, odd^squares[square&63].quadrant, useParity)
				nodes += visited
				if -value > bar {
					return -value, nodes
				} else if -value > bound {
					bound = -value
				}
			}
		}
	}
	if bound > -65 {
		return bound, nodes
	} else if legalMovesGo(other, own) == 0 {
		return b.Score(), nodes
	}
	bound, nodes = solveUnsortedGo(other, own, -bar, odd, useParity)
	return -bound, nodes
}

// lastMove returns the score with one square left.
func lastMove(own uint64, square int) int {
	score := 2*bits.OnesCount64(own) - 62
	if flips := lastFlipCount(own, square); flips > 0 {
		return score + flips
	}
	if flips := lastFlipCount(^own, square); flips > 0 || score <= 0 {
		return score - 2 - flips
	}
	return score
}

func lastFlipCount(own uint64, square int) int {
	const firstColumn = 0x0101010101010101
	g, byColumn := &squares[square&63], &lastFlips[square&7]
	return int(byColumn[uint8(own>>(square&56))] + lastFlips[square>>3&7][own>>(square&7)&firstColumn*0x0102040810204080>>56] +
		byColumn[own&g.lines[0]*firstColumn>>56] + byColumn[own&g.lines[1]*firstColumn>>56])
}
