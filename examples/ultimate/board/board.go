// Package board has the rules of Ultimate Tic-Tac-Toe, as CodinGame plays it.
//
// Nine small boards make a large one. A move's cell sends the opponent to the small board in that
// place, or anywhere if that one is finished. A line of small boards wins, and else the most of them.
package board

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// Move is 16 times a small board, plus a cell of it. Both count row by row, from 0 to 8.
type Move uint8

// At returns the move in a row and column of the whole 9×9 grid.
func At(row, column int) Move { return Move(16*(row/3*3+column/3) + row%3*3 + column%3) }

// Place is the inverse of At.
func (m Move) Place() (row, column int) {
	small, cell := int(m/16), int(m%16)
	return small/3*3 + cell/3, small%3*3 + cell%3
}

// A set of nine cells, or of nine small boards, is a mask.
const all = 1<<9 - 1

var (
	hasLine [all + 1]bool
	// members lists the cells of each mask.
	members [all + 1][9]uint8
)

func init() {
	for mask := range hasLine {
		for _, line := range []int{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
			hasLine[mask] = hasLine[mask] || mask&line == line
		}
		for i, left := 0, uint(mask); left != 0; i, left = i+1, left&(left-1) {
			members[mask][i] = uint8(bits.TrailingZeros(left))
		}
	}
}

// Board is a position. The zero value is the start.
type Board struct {
	// Marks has each player's cells on each small board.
	Marks [2][9]uint16
	// won has each player's small boards, and finished the drawn ones too.
	won      [2]uint16
	finished uint16
	// sentTo is the mask of the small board that the player must use, or 0.
	sentTo uint16
	turn   uint8
}

// CopyFrom lets the searches do without Undo.
func (b *Board) CopyFrom(src *Board) { *b = *src }

// Turn is the player to move.
func (b *Board) Turn() int { return int(b.turn) }

func (b *Board) free(small uint8) uint16 { return all &^ (b.Marks[0][small] | b.Marks[1][small]) }

func (b *Board) open() uint16 {
	if b.sentTo != 0 {
		return b.sentTo
	}
	return all &^ b.finished
}

// Moves appends the legal moves.
func (b *Board) Moves(list []Move) []Move {
	for boards := b.open(); boards != 0; boards &= boards - 1 {
		small := uint8(bits.TrailingZeros16(boards))
		for cells := b.free(small); cells != 0; cells &= cells - 1 {
			list = append(list, Move(16*small)+Move(bits.TrailingZeros16(cells)))
		}
	}
	return list
}

// Play makes a move.
func (b *Board) Play(move Move) {
	small, cell, player := uint8(move/16), move%16, b.turn&1
	b.Marks[player][small] |= 1 << cell
	if hasLine[b.Marks[player][small]&all] {
		b.won[player] |= 1 << small
		b.finished |= 1 << small
	} else if b.free(small) == 0 {
		b.finished |= 1 << small
	}
	b.sentTo = 1 << cell &^ b.finished
	b.turn ^= 1
}

// Outcome is positive if the player to move has won.
func (b *Board) Outcome() (value int, over bool) {
	const win = 100
	if hasLine[b.won[b.turn&1^1]&all] {
		return -win, true
	}
	return win * b.Evaluate(), b.finished == all
}

// Evaluate is the lead in small boards.
func (b *Board) Evaluate() int {
	return bits.OnesCount16(b.won[b.turn&1]) - bits.OnesCount16(b.won[b.turn&1^1])
}

// Hash lets MCTS keep its tree from turn to turn.
func (b *Board) Hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(b.sentTo)
	for small := range b.Marks[0] {
		hash = bits.RotateLeft64(hash*odd, 29) + uint64(b.Marks[0][small])<<9 + uint64(b.Marks[1][small])
	}
	return hash
}

// Playout plays a copy to its end at random, without listing moves.
func (b *Board) Playout(r *solver.Rand) float64 {
	end := *b
	for end.finished != all && !hasLine[end.won[end.turn&1^1]&all] {
		end.Play(end.randomMove(r))
	}
	switch value, _ := end.Outcome(); {
	case value == 0:
		return 0
	case (value > 0) == (end.turn == b.turn):
		return 1
	default:
		return -1
	}
}

func (b *Board) randomMove(r *solver.Rand) Move {
	small := uint8(bits.TrailingZeros16(b.sentTo))
	if b.sentTo == 0 {
		small = anyOf(all&^b.finished, r)
	}
	return Move(16*small + anyOf(b.free(small), r))
}

func anyOf(mask uint16, r *solver.Rand) uint8 {
	return members[mask&all][r.Intn(bits.OnesCount16(mask))]
}
