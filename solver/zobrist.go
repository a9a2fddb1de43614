package solver

import "github.com/yaki/yaki/solver/internal/misuse"

// Zobrist holds a random key for each value of each position. A state's hash is
// the XOR of the keys of its contents.
type Zobrist struct {
	keys   []uint64
	values int
}

// NewZobrist draws the keys from r.
func NewZobrist(r *Rand, positions, values int) Zobrist {
	keys := make([]uint64, positions*values)
	for i := range keys {
		keys[i] = r.Uint64()
	}
	return Zobrist{keys, values}
}

// Key returns the key of one value at one position.
func (z Zobrist) Key(position, value int) uint64 {
	if misuse.Checked {
		misuse.Index("solver.Zobrist, a value", value, z.values)
	}
	return z.keys[position*z.values+value]
}

// Change returns what to XOR into a hash when a position changes its value.
func (z Zobrist) Change(position, from, to int) uint64 {
	return z.Key(position, from) ^ z.Key(position, to)
}

// Scramble spreads each bit of x over the whole word, one to one. It makes a hash of
// several words: Scramble(Scramble(a) + b).
func Scramble(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xd6e8feb86659fd93
	return x ^ x>>32
}
