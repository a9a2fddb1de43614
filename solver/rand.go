package solver

import "math/bits"

// Rand is a wyrand generator: one word of state, one multiplication a draw,
// and small enough to inline. Copying the value saves the stream's position.
// It is not safe for concurrent use.
type Rand struct {
	pickCarrier
	state uint64
}

// NewRand returns the generator for a seed. Nearby seeds give unrelated streams.
func NewRand(seed uint64) *Rand {
	r := &Rand{state: seed}
	r.state = r.Uint64()
	return r
}

// These never change. As constants, Go would spend an instruction on each in every draw.
var wyrandStep, wyrandMask uint64 = 0xa0761d6478bd642f, 0xe7037ed1a0b428db

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += wyrandStep
	hi, lo := bits.Mul64(r.state, r.state^wyrandMask)
	return hi ^ lo
}

// Intn returns an integer in [0, n). n must be positive; that is not checked.
func (r *Rand) Intn(n int) int {
	hi, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(hi)
}

// Range returns an integer in [lo, hi], both ends included.
func (r *Rand) Range(lo, hi int) int { return lo + r.Intn(hi-lo+1) }

// Two returns independent integers in [0, n) and [0, m) for the price of one
// draw. Both bounds must be below 2³².
func (r *Rand) Two(n, m int) (int, int) {
	// This is Uint64 written out, as each inlined call leaves a no-op in the hottest loop.
	r.state += wyrandStep
	hi, lo := bits.Mul64(r.state, r.state^wyrandMask)
	x := hi ^ lo
	return int(x >> 32 * uint64(n) >> 32), int(uint64(uint32(x)) * uint64(m) >> 32)
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(int64(r.Uint64()>>11)) * 0x1p-53 }

// Bool returns true half of the time.
func (r *Rand) Bool() bool { return int64(r.Uint64()) < 0 }

// Perm returns a random permutation of 0 to n-1.
func (r *Rand) Perm(n int) []int {
	p := make([]int, n)
	for i := range p {
		p[i] = i
	}
	Shuffle(r, p)
	return p
}

// Shuffle puts items in a random order.
func Shuffle[T any](r *Rand, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.Intn(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
