package ahc015

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/yaki/yaki/solver"
)

// Input is a recorded case: the flavours and all the positions.
type Input struct{ flavours, positions [candies]int }

// Read reads a case in the format of the contest's input files.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{flavours: readFlavours(in)}
	for turn := range p.positions {
		p.positions[turn] = readPosition(in, turn)
	}
	return p, in.End()
}

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	for turn := 1; turn < candies; turn++ {
		fmt.Fprint(out, r.Range(1, 3), " ")
	}
	fmt.Fprintln(out, r.Range(1, 3))
	for empty := candies; empty > 0; empty-- {
		fmt.Fprintln(out, r.Range(1, empty))
	}
}

// plainBox is the judge's box, a flavour for each cell. It is also the slow twin
// of box.
type plainBox [candies]int

func (b *plainBox) drop(position, flavour int) {
	for cell := range b {
		if b[cell] == 0 {
			position--
			if position < 0 {
				b[cell] = flavour
				return
			}
		}
	}
}

func (b *plainBox) tilt(direction int) {
	for lane := range side {
		wall := [...]int{lane, candies - side + lane, lane * side, lane*side + side - 1}[direction]
		step, to := [...]int{side, -side, 1, -1}[direction], wall
		for from := wall; from != wall+side*step; from += step {
			if flavour := b[from]; flavour != 0 {
				b[from] = 0
				b[to] = flavour
				to += step
			}
		}
	}
}

func (b plainBox) squares() (sum int) {
	var take func(row, column, flavour int) int
	take = func(row, column, flavour int) int {
		if row < 0 || row >= side || column < 0 || column >= side || flavour == 0 || b[row*side+column] != flavour {
			return 0
		}
		b[row*side+column] = 0
		return 1 + take(row-1, column, flavour) + take(row+1, column, flavour) + take(row, column-1, flavour) + take(row, column+1, flavour)
	}
	for cell := range b {
		n := take(cell/side, cell%side, b[cell])
		sum += n * n
	}
	return sum
}

func (p *Input) replay(output *solver.Reader) (b plainBox, err error) {
	for turn, position := range p.positions {
		b.drop(position, p.flavours[turn])
		if !output.More() {
			if turn < candies-1 { // the last answer changes nothing, and may be left out
				return b, output.Failf("expected %d or %d answers, found %d", candies-1, candies, turn)
			}
			break
		}
		answer := output.Line()
		direction := strings.Index(letters, answer)
		if len(answer) != 1 || direction < 0 {
			return b, output.Failf("expected F, B, L or R, found %.24q", answer)
		}
		b.tilt(direction)
	}
	return b, output.End()
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	b, err := p.replay(output)
	return finalScore(&p.flavours, b.squares()), err
}

// Draw pictures the final box as SVG.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	b, err := p.replay(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 604 604" font-family="sans-serif" font-size="20" text-anchor="middle">`)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	for cell, flavour := range b {
		x, y := 4+cell%side*60, 4+cell/side*60
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="56" height="56" rx="12" fill="%s"/><text x="%d" y="%d">%d</text>`+"\n",
			x, y, [...]string{"#f783ac", "#74c0fc", "#ffd43b"}[flavour-1], x+28, y+35, flavour)
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
