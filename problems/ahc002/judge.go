package ahc002

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	fmt.Fprintln(out, r.Intn(side), r.Intn(side))
	var partner [side * side]int // the other cell of the tile, plus one
	for _, cell := range r.Perm(side * side) {
		var options []int
		for d, next := range [...]int{cell - side, cell + side, cell - 1, cell + 1} {
			if next >= 0 && next < len(partner) && (d < 2 || next/side == cell/side) && partner[next] == 0 {
				options = append(options, next)
			}
		}
		if partner[cell] == 0 && len(options) > 0 {
			other := options[r.Intn(len(options))]
			partner[cell], partner[other] = other+1, cell+1
		}
	}
	values, tiles := make([]int, 2*len(partner)), 0
	for cell, other := range partner {
		if other > 0 && other <= cell {
			values[cell] = values[other-1]
		} else {
			values[cell] = tiles
			tiles++
		}
		values[len(partner)+cell] = r.Intn(100)
	}
	for ; len(values) > 0; values = values[side:] {
		fmt.Fprintln(out, strings.Trim(fmt.Sprint(values[:side]), "[]"))
	}
}

func (p *Input) readOutput(output *solver.Reader) ([]int, error) {
	cells, moves := []int{p.start}, ""
	if output.More() {
		moves = output.Word()
	}
	entered := map[int16]bool{p.tile[p.start]: true}
	for _, move := range moves {
		d := strings.IndexRune(letters, move)
		if d < 0 {
			return nil, output.Failf("step %d: expected U, D, L or R, found %q", len(cells), move)
		}
		next := cells[len(cells)-1] + directions[d]
		if p.tile[next] == wall {
			return nil, output.Failf("step %d leaves the floor", len(cells))
		} else if entered[p.tile[next]] {
			return nil, output.Failf("step %d enters tile %d again", len(cells), p.tile[next])
		}
		entered[p.tile[next]], cells = true, append(cells, next)
	}
	return cells, output.End()
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	cells, err := p.readOutput(output)
	sum := 0
	for _, cell := range cells {
		sum += int(p.points[cell])
	}
	return float64(sum), err
}

// Draw pictures an output as SVG: the tiles, darker where they pay more, and the walk.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	cells, err := p.readOutput(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0.5 0.5 51 51"><rect width="52" height="52" fill="#fff"/>`)
	var borders strings.Builder
	for i := range side * side {
		cell := cellAt(i/side, i%side)
		x, y := cell%stride, cell/stride
		fmt.Fprintf(svg, `<path d="M%d %dh1v1h-1z" fill="#f59f00" opacity="%.2f"/>`+"\n", x, y, float64(p.points[cell])/130)
		if p.tile[cell] != p.tile[cell+1] {
			fmt.Fprintf(&borders, "M%d %dv1", x+1, y)
		}
		if p.tile[cell] != p.tile[cell+stride] {
			fmt.Fprintf(&borders, "M%d %dh1", x, y+1)
		}
	}
	fmt.Fprintf(svg, `<path d="M1 51V1H51%s" fill="none" stroke="#868e96" stroke-width="0.06"/>`+"\n", borders.String())
	fmt.Fprint(svg, `<polyline fill="none" stroke="#1c4fa1" stroke-width="0.3" stroke-linejoin="round" points="`)
	for _, cell := range cells {
		fmt.Fprintf(svg, "%d.5,%d.5 ", cell%stride, cell/stride)
	}
	fmt.Fprintf(svg, `"/><circle cx="%d.5" cy="%d.5" r="0.5" fill="#b3261e"/></svg>`+"\n", p.start%stride, p.start/stride)
	return nil
}
