package graph

import (
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// AllPairs holds the shortest paths between all vertices, in O(V²) memory. It does not
// change, so copies of a state and threads can share it.
type AllPairs[W container.Number] struct {
	graph *Graph[W]
	// Both are indexed by from × V + to. via is a path's last edge, or -1 if it has none.
	distances []W
	via       []int32
}

// NewAllPairs runs Dijkstra's algorithm from every vertex, in O(V E log V).
func NewAllPairs[W container.Number](g *Graph[W]) *AllPairs[W] {
	n := g.Len()
	a := &AllPairs[W]{g, make([]W, n*n), make([]int32, n*n)}
	var paths Paths[W]
	for from := range n {
		paths.Dijkstra(g, NoGoal, from)
		for to, l := range paths.labels {
			a.via[from*n+to] = -1
			if l.stamp == paths.stamp {
				a.distances[from*n+to], a.via[from*n+to] = l.distance, l.via
			}
		}
	}
	return a
}

func (a *AllPairs[W]) index(from, to int) int {
	if misuse.Checked {
		misuse.Index("graph.AllPairs, a vertex", from, a.graph.Len())
		misuse.Index("graph.AllPairs, a vertex", to, a.graph.Len())
	}
	return from*len(a.graph.arcs) + to
}

// Reaches reports whether there is a path, in O(1).
func (a *AllPairs[W]) Reaches(from, to int) bool { return from == to || a.via[a.index(from, to)] >= 0 }

// Distance returns the length of a shortest path, in O(1). There must be one.
func (a *AllPairs[W]) Distance(from, to int) W {
	if misuse.Checked {
		misuse.Require(a.Reaches(from, to), "graph.AllPairs.Distance: no path leads from %d to %d", from, to)
	}
	return a.distances[a.index(from, to)]
}

// Back returns the last edge of a shortest path between two different vertices, with the
// vertex before it, in O(1). Repeated, it gives the whole path backwards.
func (a *AllPairs[W]) Back(from, to int) Arc {
	edge := a.via[a.index(from, to)]
	if misuse.Checked {
		misuse.Require(edge >= 0, "graph.AllPairs.Back: no edge leads from %d to %d", from, to)
	}
	return Arc{a.graph.otherEnd(edge, int32(to)), edge}
}
