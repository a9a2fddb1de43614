// Package othello has the rules of Othello, its evaluations, and a tuned engine.
//
// A square is a number from 0 for a1 to 63 for h8, row by row, and is that bit of a set.
package othello

import "math/bits"

// Pass is the move of a player who has no other.
const Pass = 64

const (
	corners      = 0x8100000000000081
	innerColumns = 0x7e7e7e7e7e7e7e7e
)

// Board is the discs of the player to move, and of the other.
type Board struct{ Own, Other uint64 }

// Start returns the board before Black's first move.
func Start() Board { return Board{0x810000000, 0x1008000000} }

// Moves returns the set of legal squares.
func (b Board) Moves() uint64 { return legalMoves(b.Own, b.Other) }

// Play returns the board after a legal move or a Pass, as the other player sees it.
func (b Board) Play(square int) Board {
	if square == Pass {
		return b.passed()
	}
	return b.after(square, flipped(b.Own, b.Other, square))
}

func (b Board) after(square int, flips uint64) Board {
	return Board{b.Other ^ flips, b.Own | flips | 1<<(square&63)}
}

func (b Board) passed() Board { return Board{b.Other, b.Own} }

// Empties counts the empty squares.
func (b Board) Empties() int { return 64 - bits.OnesCount64(b.Own|b.Other) }

// Over reports whether neither player can move.
func (b Board) Over() bool { return b.Moves() == 0 && b.passed().Moves() == 0 }

// Score is the mover's lead in discs, with the empty squares given to the winner.
func (b Board) Score() int {
	lead := bits.OnesCount64(b.Own) - bits.OnesCount64(b.Other)
	if lead > 0 {
		return lead + b.Empties()
	} else if lead < 0 {
		return lead - b.Empties()
	}
	return 0
}

func (b Board) hash() uint64 {
	high, low := bits.Mul64(b.Own^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	high, low = bits.Mul64((high^low)+b.Other, 0xa0761d6478bd642f)
	return high ^ low
}

// mirrored returns a square's image under one of the eight symmetries. The first four
// are rotations.
func mirrored(square, symmetry int) int {
	x, y := square%8, square/8
	if symmetry >= 4 {
		x, y = y, x
	}
	for turn := 0; turn < symmetry%4; turn++ {
		x, y = 7-y, x
	}
	return 8*y + x
}
