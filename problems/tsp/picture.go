package tsp

import (
	"bufio"
	"fmt"
	"html"
	"math"
	"strconv"

	"github.com/yaki/yaki/solver"
)

// Draw pictures a tour as SVG. Cities without coordinates go round a circle in
// tour order, spaced by the lengths of the edges.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	order, err := p.readOutput(output)
	if err != nil {
		return err
	}
	length := float64(p.length(order))
	points, angle := make([]point, p.n), 0.0
	for i, city := range order {
		switch {
		case p.points == nil:
			points[i] = point{math.Sin(angle), math.Cos(angle)}
			angle += 2 * math.Pi * float64(p.distance(city, order[(i+1)%p.n])) / max(length, 1)
		case p.weightType == "GEO":
			points[i] = point{p.points[city][1], p.points[city][0]}
		default:
			points[i] = p.points[city]
		}
	}
	lo, hi := bounds(points)
	scale := 960 / max(hi[0]-lo[0], hi[1]-lo[1], 1e-9)
	place := func(c point) (x, y float64) { return 20 + (c[0]-lo[0])*scale, 45 + (hi[1]-c[1])*scale }
	stroke := min(2, 50/math.Sqrt(float64(p.n)))

	fmt.Fprintf(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 %.0f" font-family="sans-serif" font-size="16">`+"\n", 65+(hi[1]-lo[1])*scale)
	fmt.Fprintf(svg, `<rect width="100%%" height="100%%" fill="#fff"/><text x="20" y="25">%s: %d cities, length %s</text>`+"\n",
		html.EscapeString(printable(p.name)), p.n, strconv.FormatFloat(length/p.unit, 'f', -1, 64))
	fmt.Fprintf(svg, `<polygon fill="#e7eefa" stroke="#1c4fa1" stroke-width="%.2f" stroke-linejoin="round" points="`, stroke)
	for _, c := range points {
		x, y := place(c)
		fmt.Fprintf(svg, "%.1f,%.1f ", x, y)
	}
	fmt.Fprintln(svg, `"/>`)
	for i := 0; i < p.n && p.n <= 5000; i++ {
		x, y := place(points[i])
		fmt.Fprintf(svg, `<circle cx="%.1f" cy="%.1f" r="%.2f"><title>%d</title></circle>`+"\n", x, y, 1.4*stroke, order[i]+1)
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}

// printable drops the characters that XML cannot hold.
func printable(text string) string {
	var kept []rune
	for _, c := range text {
		if strconv.IsPrint(c) {
			kept = append(kept, c)
		}
	}
	return string(kept)
}
