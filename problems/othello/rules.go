package othello

import "math/bits"

// geometry is what is known of a square. The assembly relies on its layout.
type geometry struct {
	// up and down are the rays toward higher and lower bits, by steps of 1, 8, 9 and 7.
	up, down  [4]uint64
	quadrant  uint64
	diagonals [2]uint64
	_         [5]uint64
}

var (
	squares [64]geometry
	// lastFlips is twice the discs that a move flips in a full line, by its place there
	// and the mover's discs.
	lastFlips [8][256]uint8
)

func init() {
	for square := range squares {
		g := &squares[square]
		ray := func(dx, dy int) (set uint64) {
			for x, y := square%8+dx, square/8+dy; uint(x|y) < 8; x, y = x+dx, y+dy {
				set |= 1 << (8*y + x)
			}
			return set
		}
		for i, step := range [4][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			g.up[i], g.down[i] = ray(step[0], step[1]), ray(-step[0], -step[1])
		}
		g.quadrant, g.diagonals = 0x0f0f0f0f<<(square&36), [2]uint64{g.up[2] | g.down[2], g.up[3] | g.down[3]}
	}
	for place := range lastFlips {
		for line := range lastFlips[place] {
			own := uint64(line) &^ (1 << place)
			lastFlips[place][line] = uint8(2 * bits.OnesCount64(flippedGo(own, 255&^own&^(1<<place), place)))
		}
	}
}

// legalMovesGo grows runs of the other's discs from the mover's, doubling the step.
func legalMovesGo(own, other uint64) uint64 {
	inner := other & innerColumns
	return (runsUp(own, inner, 1) | runsDown(own, inner, 1) | runsUp(own, other, 8) | runsDown(own, other, 8) |
		runsUp(own, inner, 7) | runsDown(own, inner, 7) | runsUp(own, inner, 9) | runsDown(own, inner, 9)) &^ (own | other)
}

func runsUp(from, over uint64, step uint) uint64 {
	pairs, run := over&(over<<step), over&(from<<step)
	run |= over & (run << step)
	run |= pairs & (run << (2 * step))
	return (run | pairs&(run<<(2*step))) << step
}

func runsDown(from, over uint64, step uint) uint64 {
	pairs, run := over&(over>>step), over&(from>>step)
	run |= over & (run >> step)
	run |= pairs & (run >> (2 * step))
	return (run | pairs&(run>>(2*step))) >> step
}

func flippedGo(own, other uint64, square int) uint64 {
	g := &squares[square&63]
	return flipsUp(own, other, g.up[0]) | flipsUp(own, other, g.up[1]) | flipsUp(own, other, g.up[2]) | flipsUp(own, other, g.up[3]) |
		flipsDown(own, other, g.down[0]) | flipsDown(own, other, g.down[1]) | flipsDown(own, other, g.down[2]) | flipsDown(own, other, g.down[3])
}

// flipsUp lets a carry run through the other's discs to the first square that is not one.
func flipsUp(own, other, ray uint64) uint64 {
	end := ((other | ^ray) + 1) & ray & own
	if end != 0 {
		end--
	}
	return end & ray
}

func flipsDown(own, other, ray uint64) uint64 {
	flips := ray & (^uint64(1) << (uint(bits.Len64(ray&own|1)-1) & 63))
	if flips&^other != 0 || ray&own == 0 {
		flips = 0
	}
	return flips
}

// child is a position one move on. The assembly relies on its layout.
type child struct {
	Board
	replies uint64
	// mobility counts the replies, corners twice. Ordering replaces it by a priority.
	mobility int32
	square   int16
	// static is the evaluation, or zero if ordering has not needed it.
	static int16
}

// mostMoves is more than any board has, reachable or not.
const mostMoves = 48

func expandGo(own, other, moves uint64, children *[mostMoves]child) (count int) {
	for ; moves != 0; moves, count = moves&(moves-1), count+1 {
		square := bits.TrailingZeros64(moves)
		next := Board{own, other}.after(square, flippedGo(own, other, square))
		replies := legalMovesGo(next.Own, next.Other)
		children[count] = child{next, replies, int32(bits.OnesCount64(replies) + bits.OnesCount64(replies&corners)), int16(square), 0}
	}
	return count
}

// oddQuadrants returns the quarters of the board that have an odd number of empties.
func oddQuadrants(empty uint64) uint64 {
	empty ^= empty >> 16
	empty ^= empty >> 8
	empty ^= empty >> 2
	empty ^= empty >> 1
	return empty & 0x1100000011 * 0x0f0f0f0f
}

// lastEmpties is the most that solveLast takes.
const lastEmpties = 6

// solveLastGo tests the final score against an odd bar, and returns a bound on the
// far side of it. It tries first the squares of odd that are in useParity.
func solveLastGo(own, other uint64, bar int, odd, useParity uint64) (bound, nodes int) {
	b, empty := Board{own, other}, ^(own | other)
	if empty&(empty-1) == 0 {
		return lastMove(own, bits.TrailingZeros64(empty)), 1
	}
	bound, nodes = -65, 1
	for _, set := range [2]uint64{empty & odd & useParity, empty &^ (odd & useParity)} {
		for ; set != 0; set &= set - 1 {
			square := bits.TrailingZeros64(set)
			if flips := flippedGo(own, other, square); flips != 0 {
				next := b.after(square, flips)
				value, visited := solveLastGo(next.Own, next.Other, -bar, odd^squares[square&63].quadrant, useParity)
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
	bound, nodes = solveLastGo(other, own, -bar, odd, useParity)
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
		byColumn[own&g.diagonals[0]*firstColumn>>56] + byColumn[own&g.diagonals[1]*firstColumn>>56])
}
