package othello

import "math/bits"

// Disc is the value of one disc in evaluations and in a search's results.
const Disc = 128

// A shape is a list of squares with a table of weights, which holds for its four
// rotations. A square is a digit in base 3: 0 the other's, 1 empty, 2 the mover's.
type shape struct {
	squares []int
	table   int
}

// Where the tables start. The last three are indexed by counts, not by shapes.
const (
	cornerTable   = 0
	edgeTable     = cornerTable + 19683
	blockTable    = edgeTable + 59049
	rowTables     = blockTable + 59049
	diagonal8     = rowTables + 3*6561
	diagonal7     = diagonal8 + 6561
	diagonal6     = diagonal7 + 2187
	diagonal5     = diagonal6 + 729
	diagonal4     = diagonal5 + 243
	ownMobility   = diagonal4 + 81
	otherMobility = ownMobility + 64
	tempoTable    = otherMobility + 64
	tableSize     = tempoTable + 4

	stages, shapeCount = 15, 12
)

var shapes = [shapeCount]shape{
	{[]int{0, 1, 2, 8, 9, 10, 16, 17, 18}, cornerTable}, {append(line(0, 1, 8), 9, 14), edgeTable},
	{append(line(0, 1, 5), line(8, 1, 5)...), blockTable}, {append(line(0, 8, 5), line(1, 8, 5)...), blockTable},
	{line(8, 1, 8), rowTables}, {line(16, 1, 8), rowTables + 6561}, {line(24, 1, 8), rowTables + 2*6561},
	{line(0, 9, 8), diagonal8}, {line(1, 9, 7), diagonal7}, {line(2, 9, 6), diagonal6}, {line(3, 9, 5), diagonal5}, {line(4, 9, 4), diagonal4},
}

func line(first, step, length int) (list []int) {
	for i := range length {
		list = append(list, first+i*step)
	}
	return list
}

// features has a word for each shape, with the indices of its rotations in 16 bits
// each. The other player's view is the mirror image about the empty board's.
type features [shapeCount]uint64

var placeValues, emptyFeatures = func() (values [64]features, empty features) {
	for i, s := range shapes {
		for rotation := range 4 {
			value := uint64(1) << (16 * rotation)
			for _, square := range s.squares {
				values[mirrored(square, rotation)][i] += value
				empty[i], value = empty[i]+value, 3*value
			}
		}
	}
	return values, empty
}()

func (f *features) set(b Board) {
	*f = emptyFeatures
	for taken := b.Own | b.Other; taken != 0; taken &= taken - 1 {
		square := bits.TrailingZeros64(taken) & 63
		sign := 2*(b.Own>>square&1) - 1
		for i, value := range &placeValues[square] {
			f[i] += sign * value
		}
	}
}

// followGo makes f the features after a move, as the next player sees them. The move
// must flip something.
func followGo(f, before *features, square int, flips uint64) {
	*f = features{}
	for ; flips != 0; flips &= flips - 1 {
		v := &placeValues[bits.TrailingZeros64(flips)&63]
		f[0], f[1], f[2], f[3], f[4], f[5] = f[0]+v[0], f[1]+v[1], f[2]+v[2], f[3]+v[3], f[4]+v[4], f[5]+v[5]
		f[6], f[7], f[8], f[9], f[10], f[11] = f[6]+v[6], f[7]+v[7], f[8]+v[8], f[9]+v[9], f[10]+v[10], f[11]+v[11]
	}
	for n, placed := range &placeValues[square&63] {
		f[n] = 2*(emptyFeatures[n]-f[n]) - before[n] - placed
	}
}

func (f *features) pass(before *features) {
	for i := range f {
		f[i] = 2*emptyFeatures[i] - before[i]
	}
}

func stageOf(empties int) int {
	if empties > 4*stages {
		return 0
	} else if empties == 0 {
		return stages - 1
	}
	return stages - 1 - (empties-1)/4
}

// stageTable has room past its end, so that no 16-bit index needs a check.
type stageTable [tableSize + 1<<16]int16

func rotations(t *[1 << 16]int16, word uint64) int {
	return int(t[uint16(word)]) + int(t[uint16(word>>16)]) + int(t[uint16(word>>32)]) + int(t[word>>48])
}

// evaluate estimates a board's final score. moves is the mover's.
func (w *Weights) evaluate(b Board, f *features, moves uint64, empties int) int {
	type table = *[1 << 16]int16
	replies := legalMoves(b.Other, b.Own)
	if moves|replies == 0 {
		return b.Score() * Disc
	}
	t := w.tables[stageOf(empties)]
	sum := rotations(table(t[cornerTable:]), f[0]) + rotations(table(t[edgeTable:]), f[1]) +
		rotations(table(t[blockTable:]), f[2]) + rotations(table(t[blockTable:]), f[3]) +
		rotations(table(t[rowTables:]), f[4]) + rotations(table(t[rowTables+6561:]), f[5]) + rotations(table(t[rowTables+2*6561:]), f[6]) +
		rotations(table(t[diagonal8:]), f[7]) + rotations(table(t[diagonal7:]), f[8]) + rotations(table(t[diagonal6:]), f[9]) +
		rotations(table(t[diagonal5:]), f[10]) + rotations(table(t[diagonal4:]), f[11]) +
		int(t[ownMobility+bits.OnesCount64(moves)]) + int(t[otherMobility+bits.OnesCount64(replies)]) + int(t[tempoTable+empties&3])
	if sum > 63*Disc {
		return 63 * Disc
	} else if sum < -63*Disc {
		return -63 * Disc
	}
	return sum
}

// Evaluate estimates the final score, times Disc.
func (w *Weights) Evaluate(b Board) int {
	var f features
	f.set(b)
	return w.evaluate(b, &f, b.Moves(), b.Empties())
}
