package ahc003

import (
	"bufio"
	"fmt"
	"math"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	t, spread, twoParts := newTown(), r.Range(minSpread, maxSpread), r.Bool()
	base, cut := 0, 0
	for edge := range t.roads.Weights {
		along := edge % streetEdges
		if along == 0 || twoParts && along == cut {
			base = r.Range(minLength+spread, maxLength-spread)
		}
		if along == 0 {
			cut = r.Range(1, streetEdges-1)
		}
		t.roads.Weights[edge] = float64(base + r.Range(-spread, spread))
	}
	for i := range edges {
		end := " "
		if i < edges/2 && (i+1)%streetEdges == 0 || i >= edges/2 && (i+1)%side == 0 {
			end = "\n"
		}
		fmt.Fprint(out, t.roads.Weights[edgeInFile(i)], end)
	}
	var paths graph.Paths[float64]
	for written := 0; written < requests; {
		startRow, startColumn := r.Two(side, side)
		goalRow, goalColumn := r.Two(side, side)
		if math.Abs(float64(startRow-goalRow))+math.Abs(float64(startColumn-goalColumn)) < 10 {
			continue
		}
		goal := t.Cell(goalRow, goalColumn)
		paths.Dijkstra(t.roads, goal, t.Cell(startRow, startColumn))
		shortest, _ := paths.Distance(goal)
		fmt.Fprintln(out, startRow, startColumn, goalRow, goalColumn, int(shortest), 0.9+0.2*r.Float64())
		written++
	}
}

func (p *Input) readRoute(output *solver.Reader, turn int) (route []graph.Arc, err error) {
	if !output.More() {
		return nil, output.Failf("expected %d routes, found %d", requests, turn)
	}
	at, seen := p.requests[turn].start, bitset.New(p.Size())
	for _, letter := range output.Line() {
		seen.Add(at)
		direction := strings.IndexRune(grid.Letters, letter)
		if direction < 0 {
			return nil, output.Failf("route %d: expected U, D, L or R, found %q", turn+1, letter)
		}
		next := at + p.Steps[direction]
		if !p.Inside(next) {
			return nil, output.Failf("route %d leaves the grid", turn+1)
		}
		if seen.Has(next) {
			return nil, output.Failf("route %d is on a vertex twice", turn+1)
		}
		for _, arc := range p.roads.Arcs(at) {
			if int(arc.To) == next {
				route = append(route, arc)
			}
		}
		at = next
	}
	if at != p.requests[turn].goal {
		return nil, output.Failf("route %d does not end at its goal", turn+1)
	}
	return route, nil
}

// replay returns the length of each route, and how many routes took each edge.
func (p *Input) replay(output *solver.Reader) (lengths []float64, uses [edges]int, err error) {
	for turn := range p.requests {
		route, err := p.readRoute(output, turn)
		if err != nil {
			return nil, uses, err
		}
		lengths = append(lengths, p.length(route))
		for _, arc := range route {
			uses[arc.Edge]++
		}
	}
	return lengths, uses, output.End()
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	lengths, _, err := p.replay(output)
	return p.judgeScore(lengths), err
}

// Draw pictures an output as SVG. Short edges are blue and long ones red, and the more
// routes took one, the wider it is.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	_, uses, err := p.replay(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 31 31"><rect x="-1" y="-1" width="31" height="31" fill="#fff"/>`)
	for edge, length := range p.roads.Weights {
		from, to := p.roads.Ends(edge)
		fromRow, fromColumn := p.Place(from)
		toRow, toColumn := p.Place(to)
		hue := 220 + 140*(length-minLength)/(maxLength-minLength)
		fmt.Fprintf(svg, `<path d="M%d %dL%d %d" stroke="hsl(%.0f,70%%,50%%)" stroke-width="%.2f"/>`+"\n",
			fromColumn, fromRow, toColumn, toRow, hue, 0.03+math.Sqrt(float64(uses[edge]))/25)
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
