package ahc032

import (
	"bufio"
	"fmt"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	fmt.Fprintln(out, size, stampCount, maxPresses)
	for row := range size + 3*stampCount {
		for column := 1; column < 3 || row < size && column < size; column++ {
			fmt.Fprint(out, r.Intn(modulus), " ")
		}
		fmt.Fprintln(out, r.Intn(modulus))
	}
}

// replay returns each cell's remainder, and the presses with their corner on it.
func (p *Input) replay(output *solver.Reader) (cells, presses [size][size]int, err error) {
	for i, value := range p.board {
		cells[i/size][i%size] = int(value)
	}
	for n := output.IntIn("the number of presses", 0, maxPresses); n > 0; n-- {
		m := output.IntIn("a stamp", 0, stampCount-1)
		row, column := output.IntIn("a row", 0, places-1), output.IntIn("a column", 0, places-1)
		presses[row][column]++
		for k, value := range p.stamps[m] {
			cell := &cells[row+k/3][column+k%3]
			*cell = (*cell + int(value)) % modulus
		}
	}
	return cells, presses, output.End()
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	cells, _, err := p.replay(output)
	sum := 0
	for i := range p.board {
		sum += cells[i/size][i%size]
	}
	return float64(sum), err
}

// Draw pictures an output as SVG: each cell's share of the modulus, redder the
// more it falls short, with a dot for each press whose corner is there.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	cells, presses, err := p.replay(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 722 722" font-family="sans-serif" font-size="18" text-anchor="middle">`)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	for i := range p.board {
		x, y, share := 1+i%size*80, 1+i/size*80, float64(cells[i/size][i%size])/modulus
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="80" height="80" stroke="#adb5bd" fill="#e03131" fill-opacity="%.2f"/>`, x, y, (1-share)/(1.25-share))
		fmt.Fprintf(svg, `<text x="%d" y="%d">%.1f%%</text>`+"\n", x+40, y+48, 100*share)
		for k := 0; k < presses[i/size][i%size]; k++ {
			fmt.Fprintf(svg, `<circle cx="%d" cy="%d" r="3" fill="#1c4fa1"/>`, x+8+k%9*8, y+8+k/9*8)
		}
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
