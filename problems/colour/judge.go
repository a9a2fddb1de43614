package colour

import (
	"bufio"
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/svg"
)

// Generate writes a graph of 250 to 500 vertices, in which each pair is an edge by one chance.
func Generate(r *solver.Rand, out *bufio.Writer) {
	vertices, chance := r.Range(250, 500), []float64{0.1, 0.3, 0.5, 0.7}[r.Intn(4)]
	var edges [][2]int
	for a := 1; a <= vertices; a++ {
		for b := 1; b < a; b++ {
			isEdge := r.Float64() < chance
			if isEdge {
				edges = append(edges, [2]int{a, b})
			}
		}
	}
	fmt.Fprintln(out, "p edge", vertices, len(edges))
	for _, edge := range edges {
		fmt.Fprintln(out, "e", edge[0], edge[1])
	}
}

// readOutput reads a colour for each vertex.
func (g *Input) readOutput(output *solver.Reader) (colouring, error) {
	colours := make([]int, len(g.neighbours))
	for vertex, neighbours := range g.neighbours {
		colours[vertex] = output.IntIn(fmt.Sprint("the colour of vertex ", vertex+1), 1, math.MaxInt32)
		for _, other := range neighbours {
			if int(other) < vertex && colours[other] == colours[vertex] {
				return colouring{}, output.Failf("the neighbours %d and %d both have the colour %d", other+1, vertex+1, colours[vertex])
			}
		}
	}
	return newColouring(colours), output.End()
}

// Score validates a colouring and returns its number of colours.
func (g *Input) Score(output *solver.Reader) (float64, error) {
	c, err := g.readOutput(output)
	if err != nil {
		return 0, err
	}
	return float64(c.count), nil
}

// Draw pictures a colouring: the classes stand round a circle, the largest first, and edges cross between them.
func (g *Input) Draw(output *solver.Reader, out *bufio.Writer) error {
	c, err := g.readOutput(output)
	if err != nil {
		return err
	}
	const centre, radius, mostLines, goldenAngle = 400, 340, 3000, 137
	x, y := make([]float64, len(c.colours)), make([]float64, len(c.colours))
	places := float64(len(c.colours) + 2*c.count)
	at := func(place, radius float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * place / places)
		return centre + radius*sin, centre - radius*cos
	}
	picture, place := svg.Begin(out, 2*centre, 2*centre), 0.0
	for _, class := range c.classes() {
		labelX, labelY := at(place+float64(len(class)-1)/2, radius+30)
		picture.Text(labelX, labelY, min(16, 1200/float64(c.count)), fmt.Sprint(len(class)))
		for _, vertex := range class {
			x[vertex], y[vertex] = at(place, radius)
			place++
		}
		place += 2
	}
	edges, seen := g.countEdges(), 0
	g.eachEdge(func(a, b int) { // a dense graph shows a sample, to keep the file small
		seen++
		if seen%(edges/mostLines+1) == 0 {
			picture.Line(x[a], y[a], x[b], y[b], fmt.Sprintf("rgba(0,0,0,%.3f)", max(0.02, min(0.5, 50/float64(edges)))))
		}
	})
	for vertex, colour := range c.colours {
		picture.Circle(x[vertex], y[vertex], max(3, min(12, 3*radius/places)), fmt.Sprintf("hsl(%d,70%%,45%%)", colour*goldenAngle%360))
	}
	picture.End()
	return nil
}
