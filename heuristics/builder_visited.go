package heuristics

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

const leastVisitedSlots, mostVisitedSlots = 64, 1 << 22

// visitedSet holds hashes, but never zero. It grows with its content, and starts afresh when it is full.
type visitedSet struct {
	slots []uint64
	shift uint
	count int
}

func (v *visitedSet) forget() {
	for i := range v.slots {
		v.slots[i] = 0
	}
	v.count = 0
}

// find returns the slot that holds a hash, or the empty one where it belongs.
func (v *visitedSet) find(hash uint64) *uint64 {
	at := int(scatter(hash) >> (v.shift & 63))
	for v.slots[at] != 0 && v.slots[at] != hash {
		at = (at + 1) & (len(v.slots) - 1)
	}
	return &v.slots[at]
}

func (v *visitedSet) has(hash uint64) bool { return v.count > 0 && *v.find(hash) != 0 }

func (v *visitedSet) add(hash uint64) {
	if 3*v.count >= len(v.slots) {
		v.makeRoom()
	}
	if slot := v.find(hash); *slot != hash {
		*slot = hash
		v.count++
	}
}

func (v *visitedSet) makeRoom() {
	const growth = 4
	if len(v.slots) == mostVisitedSlots {
		v.forget()
		return
	}
	old := v.slots
	v.slots = make([]uint64, max(growth*len(old), leastVisitedSlots))
	v.shift = uint(bits.LeadingZeros64(uint64(len(v.slots))) + 1)
	for _, hash := range old {
		if hash != 0 {
			*v.find(hash) = hash
		}
	}
}

// unvisited moves the steps that lead to new states to the front, and returns them.
func unvisited[M any](v *visitedSet, steps []solver.Candidate[M]) []solver.Candidate[M] {
	fresh := steps[:0]
	for i := range steps {
		if !v.has(steps[i].Hash) {
			fresh = append(fresh, steps[i])
		}
	}
	return fresh
}
