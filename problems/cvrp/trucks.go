package cvrp

import (
	"fmt"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/ruin"
)

const (
	// Beyond its budget, the first plan may take this many rounds of packing, and fewer where they would pass over more customers in all.
	firstPlanRounds, firstPlanWork = 100_000, 20_000_000
	bredPlanRounds                 = 200
)

// start gives routes to the trucks. If there are too few, the customers of the lightest routes are packed into the others.
func (s *plan) start(run *solver.Run, routes [][]int) error {
	if s.trucks > 0 {
		sort.SliceStable(routes, func(i, j int) bool { return s.load(routes[i]) > s.load(routes[j]) })
	}
	for _, customers := range routes {
		s.addRoute(customers)
	}
	patient, rounds := run.UntilSolved(), min(firstPlanRounds, firstPlanWork/len(s.points))
	mayTry := func(round int) bool {
		run.Spend(1)
		return !run.Done() || round < rounds && !patient.Overdue()
	}
	if !s.serveTheRest(run.Rand, mayTry) {
		return fmt.Errorf("no way was found to serve every customer with %d trucks within their limits; if there is one, more time may find it", s.trucks)
	}
	return nil
}

// addRoute gives customers a truck of their own, if one is left.
func (s *plan) addRoute(customers []int) {
	if truck := s.fleet.Empty(); truck >= 0 {
		for _, customer := range customers {
			s.fleet.Append(truck, customer)
		}
	}
}

// serveTheRest finds places for the customers who have none, and reports whether the plan is then legal. While some find
// no room, it rebuilds routes in favour of those who have been left out most often, as Christiaens and Vanden Berghe do.
func (s *plan) serveTheRest(r *solver.Rand, mayTry func(round int) bool) bool {
	s.removed = s.removed[:0]
	for _, i := range r.Perm(len(s.points) - 1) {
		if customer := i + 1; s.fleet.RouteOf(customer) < 0 {
			s.removed = append(s.removed, int32(customer))
		}
	}
	waiting := s.insertRemoved()
	absences := map[int32]int{}
	var before route.Fleet
	for round := 0; len(waiting) > 0 && mayTry(round); round++ {
		before.CopyFrom(&s.fleet)
		left := s.rebuildWith(r, waiting)
		if s.fleet.Overload() == 0 && (len(left) < len(waiting) || total(absences, left) < total(absences, waiting)) {
			waiting = left
		} else {
			s.fleet.CopyFrom(&before)
		}
		for _, customer := range left {
			absences[customer]++
		}
	}
	return len(waiting) == 0 && s.fleet.Overload() == 0
}

// rebuildWith removes some customers and inserts them along with others. It returns those that find no room.
func (s *plan) rebuildWith(r *solver.Rand, waiting []int32) []int32 {
	s.removed = s.fleet.Strings(r, meanRemoved.Value(), s.removed[:0])
	for _, customer := range s.removed {
		s.fleet.Remove(int(customer))
	}
	s.removed = append(s.removed, waiting...)
	s.sortRemoved(r)
	return s.insertRemoved()
}

func (s *plan) insertRemoved() (left []int32) {
	for _, customer := range s.removed {
		if !ruin.Insert[route.Place](&s.fleet, int(customer)) {
			left = append(left, customer)
		}
	}
	return left
}

func total(absences map[int32]int, customers []int32) (sum int) {
	for _, customer := range customers {
		sum += absences[customer]
	}
	return sum
}
