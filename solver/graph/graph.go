// Package graph holds shortest paths, spanning and Steiner trees, assignment and flow.
// A search is a value that keeps its memory from call to call, and its zero value works.
// V is the number of vertices, and E of edges.
package graph

import (
	"math"
	"unsafe"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Graph has vertices and edges that are numbered from 0.
type Graph[W container.Number] struct {
	// Weights has one for each edge. They may be changed between searches.
	Weights []W
	ends    [][2]int32
	arcs    [][]Arc
}

// Closed returns the largest weight there is. No path or tree takes an edge of that weight, or of an infinite one.
func Closed[W container.Number]() W {
	var one W = 1
	largestInt, largestFloat := int64(math.MaxInt64), math.MaxFloat64
	if unsafe.Sizeof(one) < unsafe.Sizeof(largestInt) {
		largestInt, largestFloat = math.MaxInt32, math.MaxFloat32
	}
	if one/2 == 0 {
		return W(largestInt)
	}
	return W(largestFloat)
}

// Arc is an edge as seen from one of its ends.
type Arc struct{ To, Edge int32 }

// New returns a graph with no edges.
func New[W container.Number](vertices int) *Graph[W] { return &Graph[W]{arcs: make([][]Arc, vertices)} }

// Len returns the number of vertices.
func (g *Graph[W]) Len() int { return len(g.arcs) }

// AddArc adds an edge that leads one way, and returns its number.
func (g *Graph[W]) AddArc(from, to int, weight W) int {
	if misuse.Checked {
		misuse.Index("graph.Graph, a vertex", from, g.Len())
		misuse.Index("graph.Graph, a vertex", to, g.Len())
	}
	edge := len(g.Weights)
	g.Weights = append(g.Weights, weight)
	g.ends = append(g.ends, [2]int32{int32(from), int32(to)})
	g.arcs[from] = append(g.arcs[from], Arc{int32(to), int32(edge)})
	return edge
}

// AddEdge adds an edge that leads both ways, and returns its number.
func (g *Graph[W]) AddEdge(a, b int, weight W) int {
	edge := g.AddArc(a, b, weight)
	g.arcs[b] = append(g.arcs[b], Arc{int32(a), int32(edge)})
	return edge
}

// Arcs returns the edges that leave a vertex. The slice is the graph's own.
func (g *Graph[W]) Arcs(from int) []Arc { return g.arcs[from] }

// Ends returns the two vertices of an edge.
func (g *Graph[W]) Ends(edge int) (from, to int) { return int(g.ends[edge][0]), int(g.ends[edge][1]) }

func (g *Graph[W]) otherEnd(edge, vertex int32) int32 {
	return g.ends[edge][0] ^ g.ends[edge][1] ^ vertex
}

func (g *Graph[W]) requireNoNegative() {
	for edge, weight := range g.Weights {
		misuse.Require(weight >= 0, "graph.Paths.Dijkstra: edge %d has a weight that is negative or NaN", edge)
	}
}
