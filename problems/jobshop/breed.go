package jobshop

import (
	"sort"

	"github.com/yaki/yaki/solver"
)

// Randomize lets the jobs take their turns in a new random order in each round.
func (s *schedule) Randomize(r *solver.Rand) {
	s.order = s.order[:0]
	for round := range s.machines {
		for _, job := range r.Perm(s.jobs) {
			s.order = append(s.order, s.firstOf(job)+operation(round))
		}
	}
	s.followOrder()
}

// Cross orders the operations by a blend of their times in the parents. That keeps each precedence that both have.
func (s *schedule) Cross(a, b *schedule, r *solver.Rand) {
	const leastShare, mostShare = 0.4, 0.65
	share := leastShare + (mostShare-leastShare)*r.Float64()
	times := make([]float64, len(s.rank))
	for i := range s.order {
		op := operation(i + 1)
		s.order[i], times[op] = op, share*a.middle(op)+(1-share)*b.middle(op)
	}
	sort.SliceStable(s.order, func(i, j int) bool { return times[s.order[i]] < times[s.order[j]] })
	s.followOrder()
}

// middle is the centre of the span in which an operation can lie, less half of the makespan, and doubled.
func (s *schedule) middle(op operation) float64 {
	return float64(s.sides[earlier][op].reach - s.sides[later][op].reach)
}

// Distance adds up how many places each operation is from its place on the other schedule's machine.
func (s *schedule) Distance(other *schedule) float64 {
	own, others, sum := s.places(), other.places(), 0
	for op, place := range own {
		sum += max(place-others[op], others[op]-place)
	}
	return float64(sum)
}

func (s *schedule) places() []int {
	places := make([]int, len(s.rank))
	for _, op := range s.order {
		places[op] = places[s.sides[earlier][op].onMachine] + 1
	}
	return places
}
