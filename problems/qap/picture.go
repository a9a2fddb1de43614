package qap

import (
	"bufio"
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
)

// Draw pictures an output as SVG: heat maps of the flows, of the distances
// between the facilities as placed, and of their products. A good assignment
// has dark cells of the first where the second has light ones.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	sites, err := p.readOutput(output)
	if err != nil {
		return err
	}
	placed := newMatrix(p.n, func(i, j int) int { return p.distance[sites[i]][sites[j]] })
	costs := newMatrix(p.n, func(i, j int) int { return p.flow[i][j] * placed[i][j] })
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 360" font-family="sans-serif" font-size="14">`)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	drawHeatMap(svg, 10, "flow between facilities", "#1c4fa1", p.flow)
	drawHeatMap(svg, 340, "distance between their sites", "#1d7a46", placed)
	drawHeatMap(svg, 670, fmt.Sprint("cost, ", p.cost(sites), " in all"), "#b3261e", costs)
	fmt.Fprintln(svg, "</svg>")
	return nil
}

// drawHeatMap merges cells of a large matrix, to keep the file small.
func drawHeatMap(svg *bufio.Writer, left int, title, colour string, m matrix) {
	block := (len(m) + 63) / 64
	size, largest := (len(m)+block-1)/block, 1.0
	heat := make([]float64, size*size)
	for i, row := range m {
		for j, value := range row {
			cell := &heat[i/block*size+j/block]
			*cell += math.Abs(float64(value))
			largest = max(largest, *cell)
		}
	}
	fmt.Fprintf(svg, `<text x="%d" y="20">%s</text><rect x="%[1]d" y="30" width="320" height="320" fill="#f8f9fa"/>`+"\n", left, title)
	fmt.Fprintf(svg, `<g transform="translate(%d 30) scale(%g)" fill="%s" shape-rendering="crispEdges">`+"\n", left, 320/float64(size), colour)
	for cell, value := range heat {
		if value > 0 {
			fmt.Fprintf(svg, `<path d="M%d %dh1v1h-1z" opacity="%.2f"/>`+"\n", cell%size, cell/size, math.Sqrt(value/largest))
		}
	}
	fmt.Fprintln(svg, "</g>")
}
