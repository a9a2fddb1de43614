package ahc026

import (
	"bufio"
	"bytes"
	"fmt"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	fmt.Fprintln(out, boxes, stacks)
	for i, box := range r.Perm(boxes) {
		if (i+1)%(boxes/stacks) == 0 {
			fmt.Fprintln(out, box+1)
		} else {
			fmt.Fprint(out, box+1, " ")
		}
	}
}

// replay returns an output's cost, and how often each box was shifted.
func (p *Input) replay(output *solver.Reader) (cost int, shifts [boxes + 1]int, err error) {
	var piles [stacks][]uint8
	for s := range piles {
		piles[s] = append(piles[s], p.stacks[s][:]...)
	}
	next := 1
	for operations := 1; output.More(); operations++ {
		box, to := output.IntIn("a box", 1, boxes), output.IntIn("a stack", 0, stacks)-1
		from, height := find(&piles, box)
		switch {
		case operations > maxOperations:
			return 0, shifts, output.Failf("there are more than %d operations", maxOperations)
		case box < next:
			return 0, shifts, output.Failf("box %d has left already", box)
		case to < 0 && box > next:
			return 0, shifts, output.Failf("box %d leaves before box %d", box, next)
		case to < 0 && height+1 < len(piles[from]):
			return 0, shifts, output.Failf("box %d leaves with others on it", box)
		}
		pile := piles[from][height:]
		piles[from] = piles[from][:height]
		if to < 0 {
			next++
			continue
		}
		piles[to] = append(piles[to], pile...)
		cost += len(pile) + 1
		for _, shifted := range pile {
			shifts[shifted]++
		}
	}
	if next <= boxes {
		return 0, shifts, output.Failf("box %d never leaves", next)
	}
	return cost, shifts, output.Err()
}

func find(piles *[stacks][]uint8, box int) (stack, height int) {
	for stack, pile := range piles {
		if height := bytes.IndexByte(pile, uint8(box)); height >= 0 {
			return stack, height
		}
	}
	return 0, 0
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	cost, _, err := p.replay(output)
	return judgeScore(cost), err
}

// Draw pictures the stacks at the start as SVG. The more often a box is shifted, the darker it is.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	_, shifts, err := p.replay(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 604 604" font-family="sans-serif" font-size="16" text-anchor="middle">`)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	for s, pile := range p.stacks {
		for height, box := range pile {
			x, y := 4+60*s, 574-30*height
			fmt.Fprintf(svg, `<rect x="%d" y="%d" width="56" height="27" fill="#f59f00" fill-opacity="%.2f" stroke="#868e96"/><text x="%d" y="%d">%d</text>`+"\n",
				x, y, min(1, float64(shifts[box])/4), x+28, y+19, box)
		}
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
