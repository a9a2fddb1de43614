// Package ahc046 solves AtCoder Heuristic Contest 046, "Skating with Blocks": visit cells in
// order by stepping and sliding, and put down blocks to stop against.
package ahc046

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/grid"
)

const (
	side, stops = 20, 40
	maxActions  = 2 * side * stops
	cells       = (side + 2) * (side + 2)
)

var rink = grid.New(side, side)

// Input is one case: the start, and then the targets.
type Input struct{ stops [stops]int }

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	in.IntIn("the rink's side", side, side)
	in.IntIn("the number of cells to visit", stops, stops)
	p, seen := &Input{}, bitset.New(cells)
	for i := range p.stops {
		p.stops[i] = rink.Cell(in.IntIn("a row", 0, side-1), in.IntIn("a column", 0, side-1))
		if seen.Has(p.stops[i]) {
			return nil, in.Failf("cell %d is the same as an earlier one", i)
		}
		seen.Add(p.stops[i])
	}
	return p, in.End()
}

// judgeScore is for an output that reaches every target.
func judgeScore(actions int) float64 { return float64(stops + maxActions - actions) }
