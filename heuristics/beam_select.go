package heuristics

import (
	"math/bits"
	"sort"

	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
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
	width int
	steps []step[M]
	// floor is what a step must exceed. It rises once the width cuts any off.
	floor float64

	// With a quota, groups holds each step's group, of which at most perGroup stay.
	perGroup int
	groups   []uint64
	links    []int32

	table []int32
	evals []float64
}

func (s *selector[M]) reset(width int, buffer []step[M]) {
	s.width, s.steps, s.groups, s.floor = width, buffer[:0], s.groups[:0], solver.Rejected
}

func (s *selector[M]) offer(parent int32, candidates []solver.Candidate[M]) {
	for i := range candidates {
		if c := &candidates[i]; c.Eval > s.floor {
			s.steps = append(s.steps, step[M]{c.Eval, c.Hash, parent, c.Move})
			if len(s.steps)/2 > s.width {
				s.thin()
			}
		}
	}
}

// offerInGroup is offer for one step under a quota.
func (s *selector[M]) offerInGroup(parent int32, c *solver.Candidate[M], group uint64) {
	s.steps = append(s.steps, step[M]{c.Eval, c.Hash, parent, c.Move})
	s.groups = append(s.groups, group)
	if len(s.steps)/2 > s.width {
		s.thin()
	}
}

// thin cuts the steps down to the width.
func (s *selector[M]) thin() {
	s.markDuplicates()
	if s.perGroup > 0 {
		s.markSurplus()
	}
	evals := s.evals[:0]
	for i := range s.steps {
		if eval := s.steps[i].eval; eval > solver.Rejected {
			evals = append(evals, eval)
		}
	}
	s.evals = evals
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
	if !solver.Submission && probe.On() {
		probe.Thinned(len(steps)-len(evals), len(evals)-kept)
	}
	s.steps, s.groups = steps[:kept], s.groups[:lesser(kept, len(s.groups))]
}

// emptyTable returns a table for the steps' indices plus one, and the bits of a slot's number.
func (s *selector[M]) emptyTable() (table []int32, size int) {
	size = bits.Len(uint(3 * len(s.steps)))
	if len(s.table) < 1<<size {
		s.table = make([]int32, 1<<size)
	}
	table = s.table[:1<<size]
	for i := range table {
		table[i] = 0
	}
	return table, size
}

// markDuplicates rejects all but the best of the steps that share a hash.
func (s *selector[M]) markDuplicates() {
	steps := s.steps
	table, size := s.emptyTable()
	for i := range steps {
		hash := steps[i].hash
		if hash == 0 {
			continue
		}
		slot := int(scatter(hash) >> (64 - size))
		for table[slot] != 0 && steps[table[slot]-1].hash != hash {
			slot = (slot + 1) & (len(table) - 1)
		}
		if twin := table[slot] - 1; twin >= 0 && steps[twin].eval >= steps[i].eval {
			steps[i].eval = solver.Rejected
			continue
		} else if twin >= 0 {
			steps[twin].eval = solver.Rejected
		}
		table[slot] = int32(i + 1)
	}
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
