package ahc046

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/grid"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	fmt.Fprintln(out, side, stops)
	for _, cell := range r.Perm(side * side)[:stops] {
		fmt.Fprintln(out, cell/side, cell%side)
	}
}

// outing is what an output did.
type outing struct {
	// trail has the cell after each action, behind the start.
	trail   []int
	blocked []bool
	reached int
}

func (p *Input) replay(output *solver.Reader) (o outing, err error) {
	at := p.stops[0]
	o = outing{trail: []int{at}, blocked: grid.Fill(&rink, false, true)}
	for output.More() {
		verb, letter, number := output.Word(), output.Word(), len(o.trail)
		direction := strings.Index(grid.Letters, letter)
		if len(letter) != 1 || direction < 0 || verb != "M" && verb != "S" && verb != "A" {
			return o, output.Failf("action %d: expected M, S or A and then U, D, L or R, found %.12q %.12q", number, verb, letter)
		}
		step := rink.Steps[direction]
		switch {
		case number > maxActions:
			return o, output.Failf("there are more than %d actions", maxActions)
		case verb == "S":
			for !o.blocked[at+step] {
				at += step
			}
		case !rink.Inside(at + step):
			return o, output.Failf("action %d points off the rink", number)
		case verb == "A":
			o.blocked[at+step] = !o.blocked[at+step]
		case o.blocked[at+step]:
			return o, output.Failf("action %d steps onto a block", number)
		default:
			at += step
		}
		o.trail = append(o.trail, at)
		if o.reached+1 < stops && at == p.stops[o.reached+1] {
			o.reached++
		}
	}
	return o, output.Err()
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	o, err := p.replay(output)
	if o.reached < stops-1 {
		return float64(o.reached + 1), err
	}
	return judgeScore(len(o.trail) - 1), err
}

// Draw pictures an output as SVG: the trail, the blocks that are left, and the numbered targets.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	o, err := p.replay(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 610 610" font-family="sans-serif" font-size="13" text-anchor="middle">`)
	fmt.Fprint(svg, `<rect x="-20" y="-20" width="610" height="610" fill="#e7f5ff"/><polyline fill="none" stroke="#1c4fa1" stroke-width="2" opacity="0.5" points="`)
	for _, cell := range o.trail {
		row, column := rink.Place(cell)
		fmt.Fprintf(svg, "%d,%d ", 30*column, 30*row)
	}
	fmt.Fprintln(svg, `"/>`)
	for cell, blocked := range o.blocked {
		if row, column := rink.Place(cell); blocked && rink.Inside(cell) {
			fmt.Fprintf(svg, `<rect x="%d" y="%d" width="28" height="28" fill="#495057"/>`+"\n", 30*column-14, 30*row-14)
		}
	}
	for i, cell := range p.stops {
		row, column := rink.Place(cell)
		fmt.Fprintf(svg, `<circle cx="%d" cy="%d" r="11" fill="#ffd43b"/><text x="%[1]d" y="%[3]d">%[4]d</text>`+"\n", 30*column, 30*row, 30*row+5, i)
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
