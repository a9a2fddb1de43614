package main

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// The 32 dark squares are bits from firstBit up, with a gap after every eight. So each diagonal step is a shift by 4 or 5, and leaves the board at a gap.
const (
	squares, firstBit, lastBit = 32, 5, 39
	allSquares                 = 0xff<<5 | 0xff<<14 | 0xff<<23 | 0xff<<32
	// The game is drawn after so many moves in which only kings step.
	mostIdle = 80
)

var (
	// homeRows are each player's back row, on which the other's men are crowned.
	homeRows = [2]uint64{0xf << 5, 0xf << 36}
	// steps has each player's two steps forward, and then those that only a king makes.
	steps = [2][4]int{{4, 5, -4, -5}, {-4, -5, 4, 5}}
)

func bitOf(square int) int { return firstBit + square + square/8 }
func squareOf(bit int) int { return bit - firstBit - (bit-firstBit)/9 }

func shifted(set uint64, step int) uint64 { return bits.RotateLeft64(set, step) }

// Move is the bits that a piece visits, the last one lowest.
type Move uint64

const stopBits = 6

func (m Move) then(bit int) Move { return m<<stopBits | Move(bit) }
func (m Move) last() int         { return int(m % (1 << stopBits)) }
func (m Move) butLast() Move     { return m >> stopBits }

// Board is a position. Black is player 0, and starts on squares 1 to 12.
type Board struct {
	pieces     [2]uint64
	kings      uint64
	turn, idle int
}

func newBoard() *Board {
	return &Board{pieces: [2]uint64{0xff<<5 | 0xf<<14, 0xff<<32 | 0xf<<27}}
}

func (b *Board) CopyFrom(src *Board) { *b = *src }
func (b *Board) Turn() int           { return b.turn }
func (b *Board) empty() uint64       { return allSquares &^ (b.pieces[0] | b.pieces[1]) }

// Hash leaves out the idle moves, or no position would repeat.
func (b *Board) Hash() uint64 {
	return solver.Scramble(solver.Scramble(b.pieces[0])+b.pieces[1]) + b.kings
}

// able returns the mover's pieces that may go one of the four ways.
func (b *Board) able(way int) uint64 {
	if way < 2 {
		return b.pieces[b.turn]
	}
	return b.pieces[b.turn] & b.kings
}

func (b *Board) steppers(way int) uint64 {
	return b.able(way) & shifted(b.empty(), -steps[b.turn][way])
}

func (b *Board) jumpers() (set uint64) {
	for way, step := range steps[b.turn] {
		set |= b.able(way) & shifted(b.pieces[b.turn^1]&shifted(b.empty(), -step), -step)
	}
	return set
}

// Moves lists only the jumps if there are any, as a capture must be made.
func (b *Board) Moves(list []Move) []Move {
	if b.jumpers() != 0 {
		return b.jumps(list)
	}
	for way, step := range steps[b.turn] {
		for set := b.steppers(way); set != 0; set &= set - 1 {
			from := bits.TrailingZeros64(set)
			list = append(list, Move(from).then(from+step))
		}
	}
	return list
}

func (b *Board) jumps(list []Move) []Move {
	for set := b.jumpers(); set != 0; set &= set - 1 {
		from := bits.TrailingZeros64(set)
		ways := steps[b.turn][:2]
		if b.kings>>from&1 == 1 {
			ways = steps[b.turn][:]
		}
		list = jumpOn(list, Move(from), ways, b.pieces[b.turn^1], b.empty()|1<<from)
	}
	return list
}

// jumpOn appends each way to finish a row of jumps.
func jumpOn(list []Move, move Move, ways []int, prey, empty uint64) []Move {
	listed, at := len(list), uint64(1)<<move.last()
	for _, step := range ways {
		if taken := shifted(at, step) & prey; shifted(taken, step)&empty != 0 {
			list = jumpOn(list, move.then(move.last()+2*step), ways, prey&^taken, empty)
		}
	}
	if len(list) == listed {
		list = append(list, move)
	}
	return list
}

func isJump(from, to int) bool { return max(from-to, to-from) > steps[0][1] }

func (b *Board) Play(move Move) {
	to, taken := uint64(1)<<move.last(), uint64(0)
	for ; move.butLast() != 0; move = move.butLast() {
		if before, after := move.butLast().last(), move.last(); isJump(before, after) {
			taken |= 1 << ((before + after) / 2)
		}
	}
	from := uint64(1) << move.last()
	isKing := b.kings&from != 0
	b.pieces[b.turn] ^= from ^ to
	b.pieces[b.turn^1] &^= taken
	b.kings &^= from | taken
	if isKing || to&homeRows[b.turn^1] != 0 {
		b.kings |= to
	}
	b.idle++
	if !isKing || taken != 0 {
		b.idle = 0
	}
	b.turn ^= 1
}

// Outcome is a loss for a player who cannot move.
func (b *Board) Outcome() (value int, over bool) {
	if b.steppers(0)|b.steppers(1) == 0 && b.steppers(2)|b.steppers(3)|b.jumpers() == 0 {
		return -1, true
	}
	return 0, b.idle >= mostIdle
}

func (b *Board) Evaluate() int { return b.worth(b.turn) - b.worth(b.turn^1) }

// worth counts a player's pieces, with a little for the men that guard the back row and for all that hold the centre.
func (b *Board) worth(player int) int {
	const man, crown, guard, central = 100, 35, 8, 4
	const centre = 0x3<<15 | 0x3<<19 | 0x3<<24 | 0x3<<28
	own := b.pieces[player]
	return man*bits.OnesCount64(own) + crown*bits.OnesCount64(own&b.kings) +
		guard*bits.OnesCount64(own&^b.kings&homeRows[player]) + central*bits.OnesCount64(own&centre)
}

// Features has one for each piece, with the board turned to the player to move.
func (b *Board) Features(list []int32) []int32 {
	mine, theirs := b.pieces[b.turn], b.pieces[b.turn^1]
	for kind, set := range [...]uint64{mine &^ b.kings, mine & b.kings, theirs &^ b.kings, theirs & b.kings} {
		if b.turn == 1 {
			set = bits.Reverse64(set) >> (63 - firstBit - lastBit)
		}
		for ; set != 0; set &= set - 1 {
			list = append(list, int32(kind*(lastBit+1)+bits.TrailingZeros64(set)))
		}
	}
	return list
}
