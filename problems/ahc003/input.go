// Package ahc003 solves AtCoder Heuristic Contest 003, "Shortest Path Queries": find short
// routes on a grid whose lengths are hidden, from noisy totals. The problem is interactive.
package ahc003

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
)

const (
	side, requests = 30, 1000
	// A street is a row or a column. Its edges are numbered together, the rows' first.
	streets, streetEdges = 2 * side, side - 1
	edges                = streets * streetEdges
	minLength, maxLength = 1000, 9000
)

// town has a vertex for each cell of a grid.
type town struct {
	grid.Grid
	roads *graph.Graph[float64]
}

func newTown() *town {
	t := &town{Grid: grid.New(side, side)}
	t.roads = graph.New[float64](t.Size())
	for edge := range edges {
		street, along := edge/streetEdges%side, edge%streetEdges
		if edge < edges/2 {
			t.roads.AddEdge(t.Cell(street, along), t.Cell(street, along+1), 0)
		} else {
			t.roads.AddEdge(t.Cell(along, street), t.Cell(along+1, street), 0)
		}
	}
	return t
}

// request is a start and a goal. Only the judge knows the other two.
type request struct {
	start, goal int
	shortest    int
	noise       float64
}

func (t *town) readRequest(in *solver.Reader, startRow int) request {
	start := t.Cell(startRow, in.IntIn("a column", 0, side-1))
	return request{start: start, goal: t.Cell(in.IntIn("a row", 0, side-1), in.IntIn("a column", 0, side-1))}
}

// Input is a recorded case, with all that the judge knows.
type Input struct {
	*town
	requests [requests]request
}

// edgeInFile returns the edge whose length comes at an index of a file.
func edgeInFile(index int) int {
	if index < edges/2 {
		return index
	}
	row, column := (index-edges/2)/side, (index-edges/2)%side
	return edges/2 + column*streetEdges + row
}

// Read reads a case in the format of the contest's input files.
func Read(in *solver.Reader) (*Input, error) {
	return readAfter(in.IntIn("an edge's length", minLength, maxLength), in)
}

func readAfter(firstLength int, in *solver.Reader) (*Input, error) {
	p := &Input{town: newTown()}
	p.roads.Weights[0] = float64(firstLength)
	for i := 1; i < edges; i++ {
		p.roads.Weights[edgeInFile(i)] = float64(in.IntIn("an edge's length", minLength, maxLength))
	}
	for i := range p.requests {
		q := &p.requests[i]
		*q = p.readRequest(in, in.IntIn("a row", 0, side-1))
		q.shortest, q.noise = in.IntIn("a shortest length", 1, edges*maxLength), in.Float()
		if q.start == q.goal || q.noise < 0.9 || q.noise > 1.1 {
			return nil, in.Failf("request %d needs a goal that is not its start, and a factor from 0.9 to 1.1", i+1)
		}
	}
	return p, in.End()
}

func (p *Input) length(route []graph.Arc) (length float64) {
	for _, arc := range route {
		length += p.roads.Weights[arc.Edge]
	}
	return length
}

// judgeScore takes the length of each route.
func (p *Input) judgeScore(lengths []float64) float64 {
	sum := 0.0
	for i, length := range lengths {
		sum = 0.998*sum + float64(p.requests[i].shortest)/length
	}
	return math.Floor(2_312_311*sum + 0.5)
}
