package graph

import (
	"sort"

	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/container"
)

// Spanner finds minimum spanning forests by Kruskal's algorithm. Edges count both ways.
type Spanner[W container.Number] struct {
	byWeight, chosen []int32
	sets             UnionFind
}

// Forest returns the edges of a lightest forest that joins all it can of the vertices in
// a set, or with nil of all, and its weight. The slice is valid until the next call. It takes
// O(E log V), and after a change of weights up to O(E²) for sorting them again.
func (s *Spanner[W]) Forest(g *Graph[W], among bitset.Set) (edges []int32, weight W) {
	s.sort(g.Weights)
	s.sets.Reset(g.Len())
	s.chosen = s.chosen[:0]
	closed := Closed[W]()
	for _, edge := range s.byWeight {
		if g.Weights[edge] >= closed {
			break
		}
		a, b := g.Ends(int(edge))
		if (among == nil || among.Has(a) && among.Has(b)) && s.sets.Union(a, b) {
			s.chosen = append(s.chosen, edge)
			weight += g.Weights[edge]
		}
	}
	return s.chosen, weight
}

func (s *Spanner[W]) sort(weights []W) {
	if len(s.byWeight) != len(weights) {
		order := make([]int32, len(weights))
		for i := range order {
			order[i] = int32(i)
		}
		sort.SliceStable(order, func(i, j int) bool { return weights[order[i]] < weights[order[j]] })
		s.byWeight = order
	}
	// An insertion sort takes one pass while the order holds, and allocates nothing.
	for i, edge := range s.byWeight {
		for ; i > 0 && weights[edge] < weights[s.byWeight[i-1]]; i-- {
			s.byWeight[i], s.byWeight[i-1] = s.byWeight[i-1], edge
		}
	}
}
