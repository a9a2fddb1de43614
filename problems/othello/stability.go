package othello

import "math/bits"

// stableDiscs counts some of the discs in a set that can never be flipped: those that,
// along each axis, are in a full line or beside the rim or another such disc.
func stableDiscs(discs, taken uint64) int {
	const firstColumn, sides, ends = 0x0101010101010101, ^uint64(innerColumns), 0xff000000000000ff
	rows := taken & (taken >> 1)
	rows &= rows >> 2
	rows = rows & (rows >> 4) & firstColumn * 255
	columns := taken & bits.RotateLeft64(taken, 8)
	columns &= bits.RotateLeft64(columns, 16)
	columns &= bits.RotateLeft64(columns, 32)

	// An empty square spoils its diagonals, in steps that double.
	a, b, c, d := ^taken, ^taken, ^taken, ^taken
	a, b, c, d = a|a<<9&0xfefefefefefefefe, b|b>>9&0x7f7f7f7f7f7f7f7f, c|c<<7&0x7f7f7f7f7f7f7f7f, d|d>>7&0xfefefefefefefefe
	a, b, c, d = a|a<<18&0xfcfcfcfcfcfcfcfc, b|b>>18&0x3f3f3f3f3f3f3f3f, c|c<<14&0x3f3f3f3f3f3f3f3f, d|d>>14&0xfcfcfcfcfcfcfcfc
	a, b, c, d = a|a<<36&0xf0f0f0f0f0f0f0f0, b|b>>36&0x0f0f0f0f0f0f0f0f, c|c<<28&0x0f0f0f0f0f0f0f0f, d|d>>28&0xf0f0f0f0f0f0f0f0

	rows, columns = rows|sides, columns|ends
	falling, rising := ^(a|b)|sides|ends, ^(c|d)|sides|ends
	for stable := uint64(0); ; {
		more := discs & (rows | stable<<1 | stable>>1) & (columns | stable<<8 | stable>>8) &
			(falling | stable<<9 | stable>>9) & (rising | stable<<7 | stable>>7)
		if more == stable {
			return bits.OnesCount64(stable)
		}
		stable = more
	}
}
