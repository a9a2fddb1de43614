package heuristics

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

const (
	leastVisitedSlots, mostVisitedSlots = 128, 1 << 21
	// The filter has 1<<filterShift bits for each slot.
	filterShift = 2
)

// visitedSet holds hashes, but never zero. It grows with its content, and starts afresh when it is full.
type visitedSet struct {
	slots []uint64
	// filter has a bit set for each hash. It stays in the cache, and rules most new hashes out.
	filter []uint64
	// shift leaves the bits of a scattered hash that pick its bit in the filter.
	shift uint
	count int
}

func (v *visitedSet) forget() {
	for i := range v.slots {
		v.slots[i] = 0
	}
	for i := range v.filter {
		v.filter[i] = 0
	}
	v.count = 0
}

func (v *visitedSet) bitOf(hash uint64) int { return int(scatter(hash) >> (v.shift & 63)) }

// find returns the slot that holds a hash, or the empty one where it belongs.
func (v *visitedSet) find(hash uint64) *uint64 {
	at := v.bitOf(hash) >> filterShift
	for v.slots[at] != 0 && v.slots[at] != hash {
		at = (at + 1) & (len(v.slots) - 1)
	}
	return &v.slots[at]
}

func (v *visitedSet) has(hash uint64) bool {
	bit := v.bitOf(hash)
	return v.count > 0 && v.filter[bit>>6]>>(bit&63)&1 != 0 && *v.find(hash) != 0
}

func (v *visitedSet) add(hash uint64) {
	if 2*v.count >= len(v.slots) {
		v.makeRoom()
	}
	if slot := v.find(hash); *slot != hash {
		bit := v.bitOf(hash)
		v.filter[bit>>6] |= 1 << (bit & 63)
		*slot = hash
		v.count++
	}
}

func (v *visitedSet) makeRoom() {
	const growth = 4
	old := v.slots
	if len(old) == mostVisitedSlots {
		v.forget()
		return
	}
	v.slots = make([]uint64, max(growth*len(old), leastVisitedSlots))
	v.filter = make([]uint64, len(v.slots)<<filterShift/64)
	v.shift = uint(bits.LeadingZeros64(uint64(len(v.slots)))+1) - filterShift
	// Fresh memory that is read before it is written would cost two faults for each page.
	v.forget()
	for _, hash := range old {
		if hash != 0 {
			v.add(hash)
		}
	}
}

func rejectVisited[M any](v *visitedSet, steps []step[M]) {
	for i := range steps {
		if v.has(steps[i].hash) {
			steps[i].eval = solver.Rejected
		}
	}
}

func markVisited[M any](v *visitedSet, steps []step[M]) {
	for i := 0; v != nil && i < len(steps); i++ {
		v.add(steps[i].hash)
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
