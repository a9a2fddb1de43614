package ahc001

import (
	"bufio"
	"fmt"
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	n := int(math.Round(50 * math.Pow(4, r.Float64())))
	cuts := append(distinct(r, n-1, 1), 0, span*span)
	sort.Ints(cuts)
	fmt.Fprintln(out, n)
	for i, cell := range distinct(r, n, 0) {
		fmt.Fprintln(out, cell/span, cell%span, cuts[i+1]-cuts[i])
	}
}

// distinct draws different numbers from lo up to the canvas's area.
func distinct(r *solver.Rand, count, lo int) (values []int) {
	for seen := map[int]bool{}; len(values) < count; {
		if v := r.Range(lo, span*span-1); !seen[v] {
			seen[v], values = true, append(values, v)
		}
	}
	return values
}

func (p *Input) readOutput(output *solver.Reader) ([]rect, error) {
	rects := make([]rect, len(p.companies))
	for i := range rects {
		name := fmt.Sprint(" of rectangle ", i)
		a, b := output.IntIn("a"+name, 0, span-1), output.IntIn("b"+name, 0, span-1)
		c, d := output.IntIn("c"+name, a+1, span), output.IntIn("d"+name, b+1, span)
		rects[i] = rect{int32(-a), int32(-b), int32(c), int32(d)}
		for j := range rects[:i] {
			if rects[i].overlaps(&rects[j]) {
				return nil, output.Failf("rectangles %d and %d overlap", j, i)
			}
		}
	}
	return rects, output.End()
}

func (c *company) earns(r *rect) float64 {
	if !r.overlaps(&c.cell) {
		return 0
	}
	return c.satisfaction(r.area())
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	rects, err := p.readOutput(output)
	sum := 0.0
	for i := range rects {
		sum += p.companies[i].earns(&rects[i])
	}
	return p.judgeScore(sum), err
}

// Draw pictures an output as SVG, redder where a company is less satisfied.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	rects, err := p.readOutput(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10000 10000"><rect width="10000" height="10000" fill="#fff"/>`)
	for i := range rects {
		r, c := &rects[i], &p.companies[i]
		miss := min(1, 2*math.Sqrt(1-c.earns(r)))
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="rgb(%.0f,%.0f,%.0f)" stroke="#343a40" stroke-width="10"><title>%d: %.1f%%</title></rect>`+"\n",
			-r[0], -r[1], r.extent(0), r.extent(1), 200+40*miss, 222-140*miss, 250-170*miss, i, 100*c.earns(r))
	}
	for _, c := range p.companies {
		fmt.Fprintf(svg, `<circle cx="%d" cy="%d" r="30"/>`+"\n", c.cell[2], c.cell[3])
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
