// Package colour colours the graphs of the DIMACS challenge: neighbours must differ, and the fewer colours the better.
package colour

import (
	"slices"

	"github.com/yaki/yaki/solver"
)

const maxVertices, maxEdges = 20_000, 5_000_000

const sizesExample, edgeExample = "p edge 250 15668", "e 3 1"

// Input is a graph.
type Input struct {
	// neighbours has those of each vertex, once each and in order.
	neighbours [][]int32
}

// Read reads a DIMACS .col file. Loops and vertex weights are passed over, and an edge may be listed in both directions.
func Read(in *solver.Reader) (*Input, error) {
	skipComments(in)
	expect(in, "p", sizesExample)
	if in.MoreOnLine() {
		in.Word() // the format has several names
	}
	g := &Input{make([][]int32, intOnLine(in, "the number of vertices", 1, maxVertices, sizesExample))}
	stated, listed := intOnLine(in, "the number of edges", 0, maxEdges, sizesExample), 0
	for skipComments(in); in.More(); skipComments(in) {
		g.readEdge(in)
		listed++
		if listed > 2*stated {
			return nil, in.Failf("there are more edges than the %d that the line p states", stated)
		}
	}
	g.dropRepeats()
	// The challenge's files state the number of their lines, or of their different edges, or twice that.
	if different := g.countEdges(); stated != listed && stated != different && stated != 2*different {
		return nil, in.Failf("the file lists %d edges, of which %d differ, and the line p states %d", listed, different, stated)
	}
	return g, in.Err()
}

// skipComments also passes over the weights of vertices.
func skipComments(in *solver.Reader) {
	for in.Peek() == 'c' || in.Peek() == 'n' {
		in.Line()
	}
}

// expect reads the word that begins a line.
func expect(in *solver.Reader, word, example string) {
	if !in.More() {
		_ = in.Failf("the input ends where a line such as %q should be", example)
	}
	found := in.Word()
	if found != word {
		_ = in.Failf("expected a line such as %q, found %.24q", example, found)
	}
}

func intOnLine(in *solver.Reader, what string, least, most int, example string) int {
	if !in.MoreOnLine() {
		_ = in.Failf("%s is missing from a line such as %q", what, example)
	}
	return in.IntIn(what, least, most)
}

func (g *Input) readEdge(in *solver.Reader) {
	expect(in, "e", edgeExample)
	a := intOnLine(in, "a vertex", 1, len(g.neighbours), edgeExample)
	b := intOnLine(in, "a vertex", 1, len(g.neighbours), edgeExample)
	g.join(a-1, b-1)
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
