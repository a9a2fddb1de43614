package ahc039

import (
	"bufio"
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	type shoal struct {
		centre    point
		deviation float64
	}
	fmt.Fprintln(out, maxFish)
	taken := map[point]bool{}
	for kind := 1; kind <= 2; kind++ {
		shoals, weights := make([]shoal, r.Range(10, 25)), []float64{}
		for i := range shoals {
			weights = append(weights, 1-r.Float64())
			shoals[i] = shoal{point{r.Range(20_000, 80_000), r.Range(20_000, 80_000)}, float64(r.Range(1000, 5000))}
		}
		for mix := solver.NewMix(weights...); len(taken) < kind*maxFish; {
			s := shoals[mix.Pick(r)]
			at := point{s.centre.x + int(math.Round(s.deviation*r.Normal())), s.centre.y + int(math.Round(s.deviation*r.Normal()))}
			if (edge{point{}, point{seaSide, seaSide}}).touches(edge{at, at}) && !taken[at] {
				taken[at] = true
				fmt.Fprintln(out, at.x, at.y)
			}
		}
	}
}

// edge is a level or upright segment, as its bounding box.
type edge struct{ low, high point }

func edgeOf(a, b point) edge {
	if a.x > b.x || a.y > b.y {
		return edge{b, a}
	}
	return edge{a, b}
}

func (e edge) touches(other edge) bool {
	return e.low.x <= other.high.x && other.low.x <= e.high.x && e.low.y <= other.high.y && other.low.y <= e.high.y
}

// readOutput returns the last polygon.
func readOutput(output *solver.Reader) (corners []point, edges []edge, err error) {
	for corners == nil || output.More() {
		corners = make([]point, output.IntIn("the number of vertices", 4, maxCorners))
		for i := range corners {
			corners[i] = readPoint(output)
		}
	}
	if output.Err() != nil {
		return nil, nil, output.Err()
	}
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; (a.x == b.x) == (a.y == b.y) {
			return nil, nil, output.Failf("edge %d is neither horizontal nor vertical, or has no length", i)
		}
	}
	perimeter := 0
	for i, a := range corners {
		b, c := corners[(i+1)%len(corners)], corners[(i+2)%len(corners)]
		if (b.x-a.x)*(c.x-b.x)+(b.y-a.y)*(c.y-b.y) < 0 {
			return nil, nil, output.Failf("edge %d doubles back", (i+1)%len(corners))
		}
		e := edgeOf(a, b)
		for j := 0; j < i-1; j++ {
			if e.touches(edges[j]) && (j > 0 || i < len(corners)-1) {
				return nil, nil, output.Failf("edges %d and %d touch", j, i)
			}
		}
		edges = append(edges, e)
		perimeter += e.high.x - e.low.x + e.high.y - e.low.y
	}
	if perimeter > maxPerimeter {
		return nil, nil, output.Failf("the perimeter is %d; it must be at most %d", perimeter, maxPerimeter)
	}
	return corners, edges, nil
}

func encloses(edges []edge, at point) (inside bool) {
	for _, e := range edges {
		if e.touches(edge{at, at}) {
			return true
		}
		if e.low.x > at.x && e.low.y <= at.y && at.y < e.high.y {
			inside = !inside
		}
	}
	return inside
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	_, edges, err := readOutput(output)
	worth := 0
	for _, f := range p.fish {
		if encloses(edges, f.point) {
			worth += f.worth
		}
	}
	return judgeScore(worth), err
}

// Draw pictures an output as SVG: mackerel in blue, sardines in red, and the net.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	corners, _, err := readOutput(output)
	if err != nil {
		return err
	}
	const scale = 100
	fmt.Fprint(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 1010 1010"><rect x="-5" y="-5" width="1010" height="1010" fill="#fff"/>`)
	fmt.Fprint(svg, `<polygon fill="#d3f9d8" stroke="#2b8a3e" stroke-width="2" points="`)
	for _, corner := range corners {
		fmt.Fprintf(svg, "%d,%d ", corner.x/scale, corner.y/scale)
	}
	fmt.Fprintln(svg, `"/>`)
	for kind, colour := range []string{"#1c4fa1", "#e03131"} {
		fmt.Fprintf(svg, `<path stroke="%s" stroke-width="3" stroke-linecap="round" d="`, colour)
		for _, f := range p.fish[kind*len(p.fish)/2:][:len(p.fish)/2] {
			fmt.Fprintf(svg, "M%d %dh0", f.x/scale, f.y/scale)
		}
		fmt.Fprintln(svg, `"/>`)
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
