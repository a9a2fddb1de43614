package partition

import (
	"bufio"
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
)

// Generate writes 100 numbers of up to 13 digits.
func Generate(r *solver.Rand, out *bufio.Writer) {
	const count = 100
	fmt.Fprintln(out, count)
	for range count {
		fmt.Fprintln(out, r.Range(1, 1e13))
	}
}

func (p *Input) readOutput(output *solver.Reader) (sets []int, sums [2]int, err error) {
	for _, number := range p.numbers {
		set := output.IntIn("a number's set", 0, 1)
		sets = append(sets, set)
		sums[set] += number
	}
	return sets, sums, output.End()
}

// Score validates an output and returns the difference between the two sums.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	_, sums, err := p.readOutput(output)
	return math.Abs(float64(sums[0] - sums[1])), err
}

// Draw pictures an output as SVG: each set's numbers laid end to end.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	sets, sums, err := p.readOutput(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 190" font-family="sans-serif" font-size="16">`)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	scale := 980 / max(1, max(float64(sums[0]), float64(sums[1])))
	var ends [2]float64
	for i, set := range sets {
		width := float64(p.numbers[i]) * scale
		fmt.Fprintf(svg, `<rect x="%.2f" y="%d" width="%.2f" height="50" fill="%s" stroke="#fff" stroke-width="%.2f"/>`+"\n",
			10+ends[set], 32+90*set, width, [...]string{"#1c4fa1", "#e8590c"}[set], min(1, width/4))
		ends[set] += width
	}
	fmt.Fprintf(svg, `<text x="10" y="24">set 0: %d</text><text x="10" y="114">set 1: %d</text></svg>`+"\n", sums[0], sums[1])
	return nil
}
