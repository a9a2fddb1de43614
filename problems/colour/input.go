// Package colour colours the graphs of the DIMACS challenge: neighbours must differ, and the fewer colours the better.
package colour

import (
	"slices"

	"github.com/yaki/yaki/solver"
)

const maxVertices, maxEdges = 20_000, 5_000_000

// Input is a graph.
type Input struct {
	// neighbours has those of each vertex, once each and in order.
	neighbours [][]int32
}

// Read reads a DIMACS .col file. Loops and vertex weights are passed over, and an edge may be listed in both directions.
func Read(in *solver.Reader) (*Input, error) {
	skipComments(in)
	if in.Peek() != 'p' {
		return nil, expected(in, "p edge 250 15668")
	}
	in.Word()
	in.Word() // the format has several names
	g := &Input{make([][]int32, in.IntIn("the number of vertices", 1, maxVertices))}
	stated, listed := in.IntIn("the number of edges", 0, maxEdges), 0
	for skipComments(in); in.More() && listed <= 2*stated; skipComments(in) {
		if in.Peek() != 'e' {
			return nil, expected(in, "e 3 1")
		}
		g.readEdge(in)
		listed++
	}
	g.dropRepeats()
	if listed > 2*stated || g.countEdges() > stated {
		return nil, in.Failf("there are more edges than the %d that the line p states", stated)
	}
	// Some of the challenge's files count each edge twice, and list it once.
	if listed < stated && 2*listed != stated {
		return nil, in.Failf("the file ends after %d edges, and the line p states %d", listed, stated)
	}
	return g, in.Err()
}

// skipComments also passes over the weights of vertices.
func skipComments(in *solver.Reader) {
	for in.Peek() == 'c' || in.Peek() == 'n' {
		in.Line()
	}
}

func expected(in *solver.Reader, example string) error {
	if !in.More() {
		return in.Failf("the input ends where a line such as %q should be", example)
	}
	return in.Failf("expected a line such as %q, found %.24q", example, in.Line())
}

func (g *Input) readEdge(in *solver.Reader) {
	in.Word()
	var ends [2]int
	for i := range ends {
		if !in.MoreOnLine() {
			_ = in.Failf(`an edge needs two vertices, as in "e 3 1"`)
		}
		ends[i] = in.IntIn("a vertex", 1, len(g.neighbours)) - 1
	}
	g.join(ends[0], ends[1])
	if in.MoreOnLine() {
		in.Float() // its weight
	}
}

func (g *Input) countEdges() (count int) {
	g.eachEdge(func(_, _ int) { count++ })
	return count
}

func (g *Input) join(a, b int) {
	if a != b {
		g.neighbours[a] = append(g.neighbours[a], int32(b))
		g.neighbours[b] = append(g.neighbours[b], int32(a))
	}
}

func (g *Input) dropRepeats() {
	for vertex, listed := range g.neighbours {
		slices.Sort(listed)
		g.neighbours[vertex] = slices.Compact(listed)
	}
}

// eachEdge visits every edge once.
func (g *Input) eachEdge(visit func(a, b int)) {
	for a, neighbours := range g.neighbours {
		for _, b := range neighbours {
			if a < int(b) {
				visit(a, int(b))
			}
		}
	}
}
