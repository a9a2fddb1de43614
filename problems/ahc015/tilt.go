package ahc015

import "math/bits"

// Each candy must travel as far as there are holes between it and the wall. All
// travel at once, by 1, 2, 4 and then 8 cells, following the bits of that count.
// Its lowest bit is the running parity of the holes, and dropping every other
// hole gives the next bit.

func (b *box) tilt(direction int) {
	switch direction {
	case front:
		b.tiltFront()
	case back:
		b.tiltBack()
	case left:
		b.low.even, b.high.even = packLeft(b.low.even, b.high.even)
		b.low.odd, b.high.odd = packLeft(b.low.odd, b.high.odd)
	default:
		b.low.even, b.high.even = packRight(b.low.even, b.high.even)
		b.low.odd, b.high.odd = packRight(b.low.odd, b.high.odd)
	}
}

// parityUp gives each cell the parity of the set cells up to it in its row.
func parityUp(x uint64) uint64 {
	x ^= x << 1 & (0x3fe * firstColumn)
	x ^= x << 2 & (0x3fc * firstColumn)
	x ^= x << 4 & (0x3f0 * firstColumn)
	return x ^ x<<8&(0x300*firstColumn)
}

func parityDown(x uint64) uint64 {
	x ^= x >> 1 & (0x1ff * firstColumn)
	x ^= x >> 2 & (0x0ff * firstColumn)
	x ^= x >> 4 & (0x03f * firstColumn)
	return x ^ x>>8&(0x003*firstColumn)
}

func packLeft(low, high uint64) (uint64, uint64) {
	holes := fullWord &^ (low | high)
	for step := uint(1); step < side; step *= 2 {
		moving := parityUp(holes)
		holes &^= moving
		low, high = low&^moving|low&moving>>(step&63), high&^moving|high&moving>>(step&63)
	}
	return low, high
}

func packRight(low, high uint64) (uint64, uint64) {
	holes := fullWord &^ (low | high)
	for step := uint(1); step < side; step *= 2 {
		moving := parityDown(holes)
		holes &^= moving
		low, high = low&^moving|low&moving<<(step&63), high&^moving|high&moving<<(step&63)
	}
	return low, high
}

func (c cells) and(d cells) cells    { return cells{c.even & d.even, c.odd & d.odd} }
func (c cells) or(d cells) cells     { return cells{c.even | d.even, c.odd | d.odd} }
func (c cells) except(d cells) cells { return cells{c.even &^ d.even, c.odd &^ d.odd} }

func (c cells) parityFromFront() cells {
	x := c.even ^ c.odd
	x ^= x << side
	x ^= x << (2 * side)
	x ^= x << (4 * side)
	return cells{x ^ c.odd, x}
}

func (c cells) parityFromBack() cells {
	x := c.even ^ c.odd
	x ^= x >> side
	x ^= x >> (2 * side)
	x ^= x >> (4 * side)
	return cells{x, x ^ c.even}
}

// forward moves some of the cells by shift bits towards the front.
func (c cells) forward(moving cells, shift uint) cells {
	return cells{c.even&^moving.even | c.even&moving.even>>(shift&63), c.odd&^moving.odd | c.odd&moving.odd>>(shift&63)}
}

func (c cells) backward(moving cells, shift uint) cells {
	return cells{c.even&^moving.even | c.even&moving.even<<(shift&63), c.odd&^moving.odd | c.odd&moving.odd<<(shift&63)}
}

func (b *box) tiltFront() {
	holes := cells{fullWord, fullWord}.except(b.low.or(b.high))
	moving := holes.parityFromFront()
	l, h := b.low.and(moving), b.high.and(moving)
	low, high := b.low.except(moving).or(cells{l.odd, l.even >> side}), b.high.except(moving).or(cells{h.odd, h.even >> side})
	for shift := uint(side); shift <= 4*side; shift *= 2 {
		holes = holes.except(moving)
		moving = holes.parityFromFront()
		low, high = low.forward(moving, shift), high.forward(moving, shift)
	}
	b.low, b.high = low, high
}

func (b *box) tiltBack() {
	holes := cells{fullWord, fullWord}.except(b.low.or(b.high))
	moving := holes.parityFromBack()
	l, h := b.low.and(moving), b.high.and(moving)
	low, high := b.low.except(moving).or(cells{l.odd << side, l.even}), b.high.except(moving).or(cells{h.odd << side, h.even})
	for shift := uint(side); shift <= 4*side; shift *= 2 {
		holes = holes.except(moving)
		moving = holes.parityFromBack()
		low, high = low.backward(moving, shift), high.backward(moving, shift)
	}
	b.low, b.high = low, high
}

// slide returns where a new candy stops when the box is tilted the way that it
// is packed already. Nothing else moves then, which saves a whole tilt.
func (b *box) slide(row, column, direction int) (int, int) {
	taken := b.low.or(b.high)
	if direction >= left {
		lane := taken.even ^ (taken.even^taken.odd)&-uint64(row&1)
		column = bits.OnesCount64(lane >> (uint(row>>1*side) & 63) & firstRow)
		if direction == right {
			column = side - 1 - column
		}
		return row, column
	}
	lane := uint64(firstColumn) << (uint(column) & 63)
	row = bits.OnesCount64(taken.even&lane) + bits.OnesCount64(taken.odd&lane)
	if direction == back {
		row = side - 1 - row
	}
	return row, column
}
