package cvrp

import (
	"sort"

	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/route"
)

// buildBySavings is Clarke and Wright's greedy method. From a route for each customer,
// it joins the two ends that save most while the load allows.
func (s *plan) buildBySavings() {
	type join struct {
		a, b  int
		saved float64
	}
	f, nodes := &s.fleet, len(s.points)
	var joins []join
	for a := 1; a < nodes; a++ {
		for _, near := range f.Near(a) {
			b := int(near)
			if saved := f.Between(a, route.Depot) + f.Between(b, route.Depot) - f.Between(a, b); saved > 0 {
				joins = append(joins, join{a, b, saved})
			}
		}
	}
	// Ties are broken, as versions of Go would order them differently.
	sort.Slice(joins, func(i, j int) bool {
		x, y := joins[i], joins[j]
		if x.saved != y.saved {
			return x.saved > y.saved
		}
		return x.a*nodes+x.b < y.a*nodes+y.b
	})

	var chains graph.UnionFind
	chains.Reset(nodes)
	// links is the XOR of a customer's two neighbours, of which the depot is 0.
	loads, degrees, links := append([]int{}, s.demands...), make([]int, nodes), make([]int, nodes)
	for _, j := range joins {
		load := loads[chains.Find(j.a)] + loads[chains.Find(j.b)]
		if degrees[j.a] == 2 || degrees[j.b] == 2 || load > s.capacity || !chains.Union(j.a, j.b) {
			continue
		}
		loads[chains.Find(j.a)] = load
		degrees[j.a]++
		degrees[j.b]++
		links[j.a] ^= j.b
		links[j.b] ^= j.a
	}
	for end := 1; end < nodes; end++ {
		if degrees[end] == 2 || f.RouteOf(end) >= 0 {
			continue
		}
		vehicle := f.Empty()
		for before, at := route.Depot, end; at != route.Depot; before, at = at, links[at]^before {
			f.Append(vehicle, at)
		}
	}
}
