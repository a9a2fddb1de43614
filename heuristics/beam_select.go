package heuristics

import (
	"math/bits"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// step is a candidate with the state that it leaves from.
type step[M any] struct {
	eval   float64
	hash   uint64
	parent int32
	move   M
}

// selector keeps the best width steps with distinct hashes, in the order of
// arrival, which is the tree's own order. Of equals the earlier stays. Steps
// pile up to twice the width and are then thinned, at constant cost for each.
type selector[M any] struct {
	search recorder.Search
	width  int
	steps  []step[M]
	// floor is what a step must exceed. It rises once the width cuts any off.
	floor float64

	// byHash finds the best step so far with a hash. A twin that it has beaten is rejected.
	byHash stepTable
	// refused counts the duplicates since the last thinning, for the profiler.
	refused int

	// Unless visited is nil, steps that lead to its states are dropped. The first fresh steps are known not to.
	visited *visitedSet
	fresh   int

	// With a quota, groups holds each step's group, of which at most perGroup stay.
	perGroup int
	groups   []uint64
	links    []int32
	byGroup  stepTable
	// rationed says that the quota has cut a step off.
	rationed bool

	evals []float64
}

// stepTable is a hash table of steps, as their indices plus one.
type stepTable struct {
	slots []int32
	shift uint
}

// reset empties the table, and makes it fit a number of steps.
func (t *stepTable) reset(steps int) {
	const slotsPerStep, leastSlots = 8, 16
	size := bits.Len(uint(slotsPerStep*steps + leastSlots - 1))
	if cap(t.slots) < 1<<size {
		t.slots = make([]int32, 1<<size)
	}
	t.slots, t.shift = t.slots[:1<<size], uint(64-size)
	for i := range t.slots {
		t.slots[i] = 0
	}
}

func (t *stepTable) first(key uint64) int { return int(scatter(key) >> (t.shift & 63)) }
func (t *stepTable) next(slot int) int    { return (slot + 1) & (len(t.slots) - 1) }

func (s *selector[M]) reset(width int, visited *visitedSet) {
	s.byHash.reset(min(width, len(s.steps)))
	s.width, s.visited, s.floor = width, visited, solver.Rejected
	s.steps, s.groups = s.steps[:0], s.groups[:0]
	s.fresh, s.rationed = 0, false
}

func (s *selector[M]) offer(parent int32, candidates []solver.Candidate[M]) {
	for i := range candidates {
		if c := &candidates[i]; c.Eval > s.floor && s.add(parent, c) && s.crowded() {
			s.reindex()
		}
	}
}

// offerInGroup is offer for one step under a quota.
func (s *selector[M]) offerInGroup(parent int32, c *solver.Candidate[M], group uint64) {
	if s.add(parent, c) {
		s.groups = append(s.groups, group)
		if s.crowded() {
			s.reindex()
		}
	}
}

// add takes a step, unless one with its hash is at least as good.
func (s *selector[M]) add(parent int32, c *solver.Candidate[M]) bool {
	steps, count := s.steps, len(s.steps)
	if c.Hash != 0 {
		slot := s.byHash.first(c.Hash)
		for ; s.byHash.slots[slot] != 0; slot = s.byHash.next(slot) {
			if twin := &steps[s.byHash.slots[slot]-1]; twin.hash == c.Hash {
				if twin.eval >= c.Eval {
					s.refused++
					return false
				}
				twin.eval = solver.Rejected
				break
			}
		}
		s.byHash.slots[slot] = int32(count + 1)
	}
	if count == cap(steps) {
		s.steps = append(steps, step[M]{})
	}
	// A step that is built and then copied would stall on reading its fields back as one.
	s.steps = s.steps[:count+1]
	added := &s.steps[count]
	added.eval, added.hash, added.parent, added.move = c.Eval, c.Hash, parent, c.Move
	return true
}

func (s *selector[M]) crowded() bool {
	return len(s.steps)/2 > s.width || 2*len(s.steps) > len(s.byHash.slots)
}

// reindex thins the steps if they have piled up, and enters them in a table with room for more.
func (s *selector[M]) reindex() {
	if len(s.steps)/2 > s.width {
		s.thin()
	}
	s.byHash.reset(len(s.steps) + 1)
	for i := range s.steps {
		if step := &s.steps[i]; step.hash != 0 && step.eval != solver.Rejected {
			slot := s.byHash.first(step.hash)
			for s.byHash.slots[slot] != 0 {
				slot = s.byHash.next(slot)
			}
			s.byHash.slots[slot] = int32(i + 1)
		}
	}
}

// thin cuts the steps down to the width. No step may be offered before a reindex or a reset.
func (s *selector[M]) thin() {
	if s.visited != nil {
		rejectVisited(s.visited, s.steps[s.fresh:])
	}
	if s.perGroup > 0 {
		s.markSurplus()
	}
	evals := s.liveEvals()
	cut, ties := float64(solver.Rejected), 0
	if len(evals) > s.width {
		cut, ties = kthLargest(evals, s.width)
		s.floor = cut
	}
	steps, kept := s.steps, 0
	for i := range steps {
		eval := steps[i].eval
		steps[kept] = steps[i]
		if len(s.groups) > 0 {
			s.groups[kept] = s.groups[i]
		}
		keep := 0
		if eval > cut { // a conditional move: the outcome is unpredictable
			keep = 1
		}
		if ties > 0 && eval == cut {
			keep = 1
			ties--
		}
		kept += keep
	}
	if !solver.Submission && recorder.Counting() {
		s.search.Thinned(s.refused+len(steps)-len(evals), len(evals)-kept)
	}
	s.refused, s.fresh = 0, kept
	s.steps, s.groups = steps[:kept], s.groups[:min(kept, len(s.groups))]
}

// liveEvals returns the evaluations of the steps that are not rejected, in scratch space.
func (s *selector[M]) liveEvals() []float64 {
	if cap(s.evals) < len(s.steps) {
		s.evals = make([]float64, cap(s.steps))
	}
	steps, evals, count := s.steps, s.evals[:len(s.steps)], 0
	for i := range steps {
		eval := steps[i].eval
		evals[count] = eval
		live := 0
		if eval > solver.Rejected { // a conditional move, as in thin
			live = 1
		}
		count += live
	}
	return evals[:count]
}

// scatter spreads a hash over the high bits, as users' hashes may be small
// integers.
func scatter(hash uint64) uint64 { return (hash ^ hash>>32) * 0x9e3779b97f4a7c15 }

// kthLargest returns the k-th largest value, and how many of the k largest
// equal it. It narrows by histograms, which unlike quickselect do not branch
// on the data, and it overwrites values.
func kthLargest(values []float64, k int) (value float64, ties int) {
	const buckets = 256
	for len(values) > 12 {
		lo, hi := values[0], values[0]
		for _, v := range values {
			if v < lo {
				lo = v
			}
			if v > hi {
				hi = v
			}
		}
		scale := (buckets - 0.5) / (hi - lo)
		if !finite(scale) || scale == 0 {
			break
		}
		var counts [buckets]int32
		for _, v := range values {
			counts[uint8(int((v-lo)*scale))]++
		}
		bucket := buckets - 1
		for ; int(counts[bucket]) < k; bucket-- {
			k -= int(counts[bucket])
		}
		inside := values[:0]
		for _, v := range values {
			if int((v-lo)*scale) == bucket {
				inside = append(inside, v)
			}
		}
		values = inside
	}
	sort.Float64s(values)
	above := values[len(values)-k:]
	for ties < k && above[ties] == above[0] {
		ties++
	}
	return above[0], ties
}
