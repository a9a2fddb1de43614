package othello

import "math/bits"

// geometry is what is known of a square. The assembly relies on its size, which is 128 bytes.
type geometry struct {
	// up and down are the rays toward higher and lower bits, by steps of 1, 8, 9 and 7.
	up, down [4]uint64
	// lines has the two diagonals and the column, and lineRows a byte for each with the rows that it crosses.
	lines    [4]uint64
	lineRows uint32
	rowStart uint8
	quadrant uint64
	// byRow and byColumn are the parts of lastFlips for the square's place in a column and in its row.
	byRow, byColumn *[256]uint8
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
		g.lines = [4]uint64{g.up[2] | g.down[2], g.up[3] | g.down[3], g.up[1] | g.down[1]}
		for i, line := range g.lines {
			for ; line != 0; line &= line - 1 {
				g.lineRows |= 1 << (8*i + bits.TrailingZeros64(line)/8)
			}
		}
		g.rowStart, g.quadrant = uint8(square&56), 0x0f0f0f0f<<(square&36)
		g.byRow, g.byColumn = &lastFlips[square/8], &lastFlips[square%8]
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
