package solver

import (
	"fmt"
	"math"
)

const maxKinds = 256

// Mix draws an index in proportion to its weight, by Walker's alias method: one
// random number and one look-up.
type Mix struct {
	// A draw's low byte picks a slot. A slot's low byte is its alias, and the rest
	// is the chance that the slot's own index is drawn instead.
	slots [maxKinds]uint64
	mask  uint8
}

// NewMix takes up to 256 weights, which need not add up to 1. Shares are exact to
// about 10⁻¹⁵. Kinds of move that are to be named or tuned use Kinds.
func NewMix(weights ...float64) *Mix {
	total := 0.0
	for _, weight := range weights {
		if weight < 0 {
			total = math.NaN()
		}
		total += weight
	}
	if !(total > 0 && total <= math.MaxFloat64) || len(weights) > maxKinds {
		panic(fmt.Sprint("solver: NewMix needs 1 to 256 weights, none negative and one positive, not ", weights))
	}
	size := 1
	for size < len(weights) {
		size *= 2
	}
	// A slot holds one unit. Each is filled from the lightest index left, and topped up from the heaviest.
	units := make([]float64, size)
	for i, weight := range weights {
		units[i] = weight / total * float64(size)
	}
	mix, filled := &Mix{mask: uint8(size - 1)}, make([]bool, size)
	for range units {
		light, heavy := -1, -1
		for i, share := range units {
			if !filled[i] && (light < 0 || share < units[light]) {
				light = i
			}
			if !filled[i] && (heavy < 0 || share > units[heavy]) {
				heavy = i
			}
		}
		own := min(max(units[light], 0), 1-0x1p-53)
		mix.slots[light] = uint64(own*0x1p56)<<8 | uint64(heavy)
		units[heavy] -= 1 - own
		filled[light] = true
	}
	return mix
}

// Pick returns the index of a weight.
func (m *Mix) Pick(r *Rand) int {
	draw := r.Uint64()
	index := uint8(draw) & m.mask
	slot := m.slots[index]
	if draw|0xff >= slot {
		index = uint8(slot)
	}
	return int(index)
}
