package tape

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

const (
	// Readings go in units of 1<<unitBits, which is a quarter of a microsecond.
	unitBits = 8
	// A step of fewer than roughBelow units keeps only its first bits, so that a tape packs well. The next step makes up for the rest.
	roughBelow, roughBits = 1024, 3
	chunkBytes            = 1 << 16
)

// Reel holds the readings of one gauge by one thread, as the steps between them.
type Reel struct {
	mu    sync.Mutex
	deck  *Deck
	name  string
	gauge func() int64
	// steps are those not yet written, or not yet played.
	steps []byte
	last  int64
	forks int
	// Once a reel has ended, its readings are the gauge's own plus an offset.
	ended  bool
	offset int64
}

// Read returns the next reading.
func (r *Reel) Read() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.ended:
		r.last = r.gauge() + r.offset
	case r.deck.out != nil:
		r.record()
	default:
		r.play()
	}
	return r.last
}

// Peek is Read for an onlooker. It neither makes nor uses up a step.
func (r *Reel) Peek() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended || r.deck.out != nil {
		return r.gauge() + r.offset
	}
	return r.last
}

func (r *Reel) record() {
	step := (r.gauge() - r.last) >> unitBits
	if step > 0 && step < roughBelow {
		dropped := max(0, bits.Len64(uint64(step))-roughBits)
		step = step >> dropped << dropped
	}
	r.last += step << unitBits
	r.steps = binary.AppendVarint(r.steps, step)
	if len(r.steps) >= chunkBytes {
		r.flush()
	}
}

func (r *Reel) play() {
	step, size := binary.Varint(r.steps)
	if size <= 0 {
		r.ended, r.offset = true, r.last-r.gauge()
		return
	}
	r.last += step << unitBits
	r.steps = r.steps[size:]
}

func (r *Reel) flush() {
	if r.deck.out != nil && len(r.steps) > 0 {
		r.ended = !r.deck.write(r.name, r.steps)
		r.steps = r.steps[:0]
	}
}
