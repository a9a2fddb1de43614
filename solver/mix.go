package solver

import (
	"fmt"
	"math"
)

const mixSlots = 1024

// Mix draws kinds of move in proportion to their weights, by one table look-up.
type Mix struct{ slots [mixSlots]uint8 }

// NewMix takes up to 256 weights, which need not add up to 1. Shares are rounded
// to 1/1024, and a positive weight gets at least that.
func NewMix(weights ...float64) *Mix {
	total, unserved := 0.0, 0
	for _, w := range weights {
		if w < 0 {
			total = math.NaN()
		}
		if w > 0 {
			unserved++
		}
		total += w
	}
	if !(total > 0 && total <= math.MaxFloat64) || len(weights) > 256 {
		panic(fmt.Sprint("solver: NewMix needs 1 to 256 weights, none negative and one positive, not ", weights))
	}
	mix, next, sum := &Mix{}, 0, 0.0
	for kind, w := range weights {
		if w == 0 {
			continue
		}
		sum += w
		unserved--
		end := int(sum/total*mixSlots + 0.5)
		for first := next; next == first || next < end && next < mixSlots-unserved; next++ {
			mix.slots[next] = uint8(kind)
		}
	}
	return mix
}

// Pick returns the index of a weight.
func (m *Mix) Pick(r *Rand) int { return int(m.slots[r.Uint64()%mixSlots]) }
