package intro

import (
	"bufio"
	"fmt"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	const days = 365
	fmt.Fprintln(out, days)
	for row, limit := 0, 100; row <= days; row, limit = row+1, 20_000 {
		for t := 1; t < types; t++ {
			fmt.Fprint(out, r.Range(0, limit), " ")
		}
		fmt.Fprintln(out, r.Range(0, limit))
	}
}

func (p *Input) readOutput(output *solver.Reader) ([]int, error) {
	held := make([]int, p.days)
	for i := range held {
		held[i] = output.IntIn(fmt.Sprint("the type for day ", i+1), 1, types) - 1
	}
	return held, output.End()
}

// Score validates an output and scores it day by day, as the statement does.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	held, err := p.readOutput(output)
	if err != nil {
		return 0, err
	}
	var last [types]int
	sum := baseScore
	for i, t := range held {
		sum += p.reward[i+1][t]
		last[t] = i + 1
		for t, decay := range p.decay {
			sum -= decay * (i + 1 - last[t])
		}
	}
	return max(0, float64(sum)), nil
}

// Draw pictures an output as SVG: a row for each type, the most impatient on
// top, with a mark on each of its days that is darker the more it pays.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	held, err := p.readOutput(output)
	if err != nil {
		return err
	}
	fmt.Fprintf(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 %d" font-family="sans-serif" font-size="11">`+"\n", 18*types+30)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	var rows [types]int
	for t, decay := range p.decay {
		for other, rival := range p.decay {
			if rival > decay || rival == decay && other < t {
				rows[t]++
			}
		}
		y := 6 + 18*rows[t]
		fmt.Fprintf(svg, `<text x="6" y="%d">type %d, c=%d</text><rect x="100" y="%d" width="890" height="16" fill="#f1f3f5"/>`+"\n", y+12, t+1, decay, y)
	}
	dayWidth := 890 / float64(p.days)
	for i, t := range held {
		reward := p.reward[i+1][t]
		fmt.Fprintf(svg, `<rect x="%.2f" y="%d" width="%.2f" height="16" fill="#1c4fa1" opacity="%.2f"><title>day %d: %d</title></rect>`+"\n",
			100+dayWidth*float64(i), 6+18*rows[t], dayWidth, 0.25+0.75*float64(reward)/20_000, i+1, reward)
	}
	fmt.Fprintf(svg, `<text x="100" y="%d">day 1</text><text x="990" y="%[1]d" text-anchor="end">day %d</text></svg>`+"\n", 18*types+20, p.days)
	return nil
}
