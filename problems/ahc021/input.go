// Package ahc021 solves AtCoder Heuristic Contest 021, "Pyramid Sorting": swap neighbouring
// balls of a triangle until each is smaller than the two under it.
package ahc021

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/grid"
)

const (
	rows, balls = 30, rows * (rows + 1) / 2
	maxSwaps    = 10_000
	// The triangle is the lower left half of a padded grid, whose size this is.
	stride, cells = rows + 2, stride * stride
	// outside fills the other cells. It is smaller than any ball, so none rises past it.
	outside = -1
)

var frame = grid.New(rows, rows)

// What to add to a cell to reach a neighbour.
const upLeft, upRight, left, right = -stride - 1, -stride, -1, 1

// Input is one case.
type Input struct{ ballAt [cells]int16 }

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	p, seen := &Input{}, bitset.New(balls)
	copy(p.ballAt[:], grid.Fill[int16](&frame, outside, outside))
	for row := range rows {
		for column := 0; column <= row; column++ {
			ball := in.IntIn("a ball", 0, balls-1)
			if seen.Has(ball) {
				return nil, in.Failf("ball %d is listed twice", ball)
			}
			seen.Add(ball)
			p.ballAt[frame.Cell(row, column)] = int16(ball)
		}
	}
	return p, in.End()
}

// judgeScore is for a triangle that ends up in order.
func judgeScore(swaps int) float64 { return float64(100_000 - 5*swaps) }
