package cvrp

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Randomize inserts the customers in a random order. It changes nothing if they will not fit into the trucks so.
func (s *plan) Randomize(r *solver.Rand) {
	before := solver.Clone(s)
	for i := range s.fleet.Routes() {
		s.fleet.Clear(i)
	}
	s.completeOr(r, before)
}

// Cross exchanges routes: a takes b's routes around a random customer, and gives up its own that lose most of their customers to them.
func (s *plan) Cross(a, b *plan, r *solver.Rand) {
	s.CopyFrom(a)
	f := &s.fleet
	taken := b.routesAround(r.Range(1, len(s.points)-1), r.Range(1, b.fleet.Routes()/2+1))
	for _, i := range taken {
		for _, customer := range b.customersOn(i) {
			f.Remove(customer)
		}
	}
	for i := range f.Routes() {
		if 2*f.Len(i) <= a.fleet.Len(i) {
			f.Clear(i)
		}
	}
	for _, i := range taken {
		s.addRoute(b.customersOn(i))
	}
	s.completeOr(r, a)
}

// Distance counts the legs that only one of the plans has.
func (s *plan) Distance(other *plan) (count float64) {
	surplus := map[[2]int]int{}
	book := func(routes [][]int, sign int) {
		for _, customers := range routes {
			eachLeg(customers, func(from, to int) { surplus[[2]int{min(from, to), max(from, to)}] += sign })
		}
	}
	book(s.routes(), 1)
	book(other.routes(), -1)
	for _, legs := range surplus {
		count += math.Abs(float64(legs))
	}
	return count
}

// completeOr serves the customers who are left, or else becomes a legal plan again.
func (s *plan) completeOr(r *solver.Rand, legal *plan) {
	if !s.serveTheRest(r, func(round int) bool { return round < bredPlanRounds }) {
		s.CopyFrom(legal)
	}
}

// routesAround returns up to count routes, spreading from a customer's by those of the nearest customers.
func (s *plan) routesAround(centre, count int) []int {
	f := &s.fleet
	routes, seen := []int{f.RouteOf(centre)}, map[int]bool{f.RouteOf(centre): true}
	for next := 0; ; next++ {
		for _, near := range f.Near(centre) {
			if i := f.RouteOf(int(near)); !seen[i] && len(routes) < count {
				routes, seen[i] = append(routes, i), true
			}
		}
		if next == len(routes) || len(routes) == count {
			return routes
		}
		centre = f.At(routes[next], f.Len(routes[next])/2)
	}
}
