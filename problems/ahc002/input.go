// Package ahc002 solves AtCoder Heuristic Contest 002, "Walking on Tiles": collect
// points along a walk that enters no tile twice.
package ahc002

import "github.com/yaki/yaki/solver"

const (
	side = 50
	// Cells are numbered on a wider floor, whose border is one tile: the wall.
	stride    = 64
	floorSize = stride * stride
	wall      = side * side

	letters = "UDLR"
)

var directions = [4]int{-stride, stride, -1, 1}

func cellAt(row, column int) int { return (row+1)*stride + column + 1 }

// Input is one case.
type Input struct {
	start  int
	tile   [floorSize]int16
	points [floorSize]int8
}

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	p := &Input{start: cellAt(in.IntIn("the start's row", 0, side-1), in.IntIn("the start's column", 0, side-1))}
	for cell := range p.tile {
		p.tile[cell] = wall
	}
	for i := range side * side {
		p.tile[cellAt(i/side, i%side)] = int16(in.IntIn("a tile number", 0, wall-1))
	}
	for i := range side * side {
		p.points[cellAt(i/side, i%side)] = int8(in.IntIn("a cell's points", 0, 99))
	}
	return p, in.End()
}
