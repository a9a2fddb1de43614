package ahc015

import "math/bits"

const (
	side    = 10
	candies = side * side

	fullWord    = 1<<(5*side) - 1
	firstRow    = 1<<side - 1
	firstColumn = fullWord / firstRow
	lastColumn  = firstColumn << (side - 1)
)

// The tilts, in the order of their letters.
const (
	front = iota
	back
	left
	right
	letters = "FBLR"
)

// cells is a set of cells: a word for the even rows and one for the odd, ten
// bits to a row. Split so, a shift by whole rows never carries between words.
type cells struct{ even, odd uint64 }

// box holds each cell's flavour in two bits, zero meaning empty.
type box struct{ low, high cells }

// nthBit[mask][n] is the position of a row's n-th set bit.
var nthBit = func() (table [1 << side][side]uint8) {
	for mask := range table {
		for n, rest := 0, uint(mask); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[mask][n] = uint8(bits.TrailingZeros(rest))
		}
	}
	return table
}()

// locate finds the n-th empty cell, counted from 0 in reading order.
func (b *box) locate(n int) (row, column int) {
	even, odd := fullWord&^(b.low.even|b.high.even), fullWord&^(b.low.odd|b.high.odd)
	evenCounts := rowCounts(even)
	totals := (evenCounts + rowCounts(odd)) * firstColumn // running, by pairs of rows
	const tops = firstColumn << 9
	shift := uint(bits.TrailingZeros64((totals+tops-uint64(n+1)*firstColumn)&tops)-9) & 63
	n -= int(totals << side >> shift & firstRow)
	word, inEven := even, int(evenCounts>>shift&firstRow)
	isOdd := (inEven - 1 - n) >> 63
	word ^= (even ^ odd) & uint64(isOdd)
	return int(shift)/5 - isOdd, int(nthBit[word>>shift&firstRow][n-inEven&isOdd])
}

// rowCounts counts the set bits of each row, in place.
func rowCounts(x uint64) uint64 {
	x -= x >> 1 & (0x155 * firstColumn)
	x = x&(0x333*firstColumn) + x>>2&(0x033*firstColumn)
	return (x + x>>4 + x>>8&(3*firstColumn)) & (0xf * firstColumn)
}

func (b *box) put(row, column, flavour int) {
	bit, odd := uint64(1)<<(uint(row>>1*side+column)&63), -uint64(row&1)
	low, high := bit&-uint64(flavour&1), bit&-uint64(flavour>>1)
	b.low.even, b.low.odd = b.low.even|low&^odd, b.low.odd|low&odd
	b.high.even, b.high.odd = b.high.even|high&^odd, b.high.odd|high&odd
}

// squares returns the sum of the squared sizes of the connected groups.
func (b *box) squares() int {
	low, high := b.low, b.high
	return cells{low.even &^ high.even, low.odd &^ high.odd}.squares() +
		cells{high.even &^ low.even, high.odd &^ low.odd}.squares() +
		cells{low.even & high.even, low.odd & high.odd}.squares()
}

func sideways(x uint64) uint64 { return x&^lastColumn<<1 | x&^firstColumn>>1 }

func (c cells) squares() (sum int) {
	// Lone cells are common, and can all be counted at once.
	joined := cells{c.even & (sideways(c.even) | c.odd | c.odd<<side), c.odd & (sideways(c.odd) | c.even | c.even>>side)}
	sum = bits.OnesCount64(c.even^joined.even) + bits.OnesCount64(c.odd^joined.odd)
	for c = joined; c.even|c.odd != 0; {
		group := cells{even: c.even & -c.even}
		if c.even == 0 {
			group.odd = c.odd & -c.odd
		}
		for before := (cells{}); group != before; {
			before = group
			group.odd = c.odd & (group.odd | sideways(group.odd) | group.even | group.even>>side)
			group.even = c.even & (group.even | sideways(group.even) | group.odd | group.odd<<side)
		}
		n := bits.OnesCount64(group.even) + bits.OnesCount64(group.odd)
		sum += n * n
		c = cells{c.even ^ group.even, c.odd ^ group.odd}
	}
	return sum
}
