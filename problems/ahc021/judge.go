package ahc021

import (
	"bufio"
	"fmt"
	"math"
	"strings"

	"github.com/yaki/yaki/solver"
)

// Generate writes a case drawn as the contest's were.
func Generate(r *solver.Rand, out *bufio.Writer) {
	order := r.Perm(balls)
	for row := 1; row <= rows; row++ {
		fmt.Fprintln(out, strings.Trim(fmt.Sprint(order[:row]), "[]"))
		order = order[row:]
	}
}

func readCell(output *solver.Reader) int {
	row := output.IntIn("a row", 0, rows-1)
	return frame.Cell(row, output.IntIn("a place in that row", 0, row))
}

func (p *Input) replay(output *solver.Reader) (ballAt [cells]int16, swaps int, err error) {
	ballAt, swaps = p.ballAt, output.IntIn("the number of swaps", 0, maxSwaps)
	for i := 1; i <= swaps; i++ {
		a, b := readCell(output), readCell(output)
		switch int(math.Abs(float64(a - b))) {
		case right, -upLeft, -upRight:
			ballAt[a], ballAt[b] = ballAt[b], ballAt[a]
		default:
			return ballAt, swaps, output.Failf("swap %d is not between neighbours", i)
		}
	}
	return ballAt, swaps, output.End()
}

// largerAbove counts the larger balls on top of the one in a cell.
func largerAbove(ballAt *[cells]int16, cell int) (count int) {
	for _, step := range []int{upLeft, upRight} {
		if ballAt[cell] != outside && ballAt[cell+step] > ballAt[cell] {
			count++
		}
	}
	return count
}

// Score validates an output and returns its score.
func (p *Input) Score(output *solver.Reader) (float64, error) {
	ballAt, swaps, err := p.replay(output)
	wrong := 0
	for cell := range ballAt {
		wrong += largerAbove(&ballAt, cell)
	}
	if wrong > 0 {
		return float64(50_000 - 50*wrong), err
	}
	return judgeScore(swaps), err
}

// Draw pictures the final triangle as SVG. A ball under a larger one has a black rim.
func (p *Input) Draw(output *solver.Reader, svg *bufio.Writer) error {
	ballAt, _, err := p.replay(output)
	if err != nil {
		return err
	}
	fmt.Fprintln(svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 545" font-family="sans-serif" font-size="8" text-anchor="middle">`)
	fmt.Fprintln(svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	for cell, ball := range ballAt {
		if ball != outside {
			row, column := frame.Place(cell)
			x, y := 310+20*column-10*row, 15+35*row/2
			fmt.Fprintf(svg, `<circle cx="%d" cy="%d" r="9.5" fill="hsl(%d,80%%,75%%)" stroke="#000" stroke-width="%d"/><text x="%[1]d" y="%[5]d">%[6]d</text>`+"\n",
				x, y, 240-int(ball)*240/balls, largerAbove(&ballAt, cell), y+3, ball)
		}
	}
	fmt.Fprintln(svg, "</svg>")
	return nil
}
