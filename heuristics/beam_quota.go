package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// markSurplus rejects all but the best perGroup steps of each group. Of equals the earlier stays.
func (s *selector[M]) markSurplus() {
	s.byGroup.reset(len(s.steps))
	table := s.byGroup.slots
	s.links = append(s.links[:0], make([]int32, len(s.steps))...)
	// Each slot heads a list of one group's steps, as indices plus one, in the order of arrival.
	for i := len(s.steps) - 1; i >= 0; i-- {
		if s.steps[i].eval == solver.Rejected {
			continue
		}
		slot := s.byGroup.first(s.groups[i])
		for table[slot] != 0 && s.groups[table[slot]-1] != s.groups[i] {
			slot = s.byGroup.next(slot)
		}
		s.links[i], table[slot] = table[slot], int32(i+1)
	}
	for _, head := range table {
		s.evals = s.evals[:0]
		for at := head; at != 0; at = s.links[at-1] {
			s.evals = append(s.evals, s.steps[at-1].eval)
		}
		if len(s.evals) <= s.perGroup {
			continue
		}
		s.rationed = true
		best := cutFor(s.evals, s.perGroup)
		for at := head; at != 0; at = s.links[at-1] {
			if !best.admits(s.steps[at-1].eval) {
				s.steps[at-1].eval = solver.Rejected
			}
		}
	}
}

// cut tells the k largest of some values from the rest, as they are gone through once more.
type cut struct {
	least float64
	ties  int
}

// cutFor overwrites values, of which there must be at least k.
func cutFor(values []float64, k int) cut {
	if k == 0 {
		return cut{math.Inf(1), 0}
	}
	least, ties := kthLargest(values, k)
	return cut{least, ties}
}

func (c *cut) admits(value float64) bool {
	if value == c.least {
		c.ties--
		return c.ties >= 0
	}
	return value > c.least
}

// bestOfParent keeps the best PerParent of one state's steps, in their order.
func (b *beam[M, S]) bestOfParent(open []solver.Candidate[M]) []solver.Candidate[M] {
	if b.PerParent <= 0 || len(open) <= b.PerParent {
		return open
	}
	b.pass.rationed = true
	b.evals = b.evals[:0]
	for i := range open {
		b.evals = append(b.evals, open[i].Eval)
	}
	best, kept := cutFor(b.evals, b.PerParent), open[:0]
	for _, c := range open {
		if best.admits(c.Eval) {
			kept = append(kept, c)
		}
	}
	return kept
}
