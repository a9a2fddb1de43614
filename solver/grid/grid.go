// Package grid numbers the cells of a rectangle, with a border of one cell all round so
// that a step needs no test of bounds. What the cells hold is a plain slice from Fill,
// which is copied by append and journalled by undo.Set.
package grid

import "github.com/yaki/yaki/solver/internal/misuse"

// The directions index Grid.Steps and Letters. The opposite of d is d^1.
const (
	Up = iota
	Down
	Left
	Right
)

// Letters names the directions as most contests do.
const Letters = "UDLR"

// Grid is the shape of a rectangle. Its methods take O(1).
type Grid struct {
	Rows, Columns int
	// Steps is what to add to a cell to go in each direction.
	Steps [4]int
	// Around is what to add to reach the eight neighbours, clockwise from the one above.
	Around [8]int
}

// New returns a grid of at least one row and one column.
func New(rows, columns int) Grid {
	if misuse.Checked {
		misuse.Require(rows > 0 && columns > 0, "grid.New: there can be no grid of %d by %d", rows, columns)
	}
	down := columns + 2
	return Grid{rows, columns, [4]int{-down, down, -1, 1}, [8]int{-down, 1 - down, 1, down + 1, down, down - 1, -1, -down - 1}}
}

// Size returns the number of cells, with the border.
func (g *Grid) Size() int { return (g.Rows + 2) * g.Steps[Down] }

// Cell returns a cell's number. Rows and columns count from 0, and may be on the border.
func (g *Grid) Cell(row, column int) int {
	if misuse.Checked {
		misuse.Require(row >= -1 && row <= g.Rows && column >= -1 && column <= g.Columns,
			"grid.Grid.Cell: row %d, column %d is beyond the border of a grid of %d by %d", row, column, g.Rows, g.Columns)
	}
	return (row+1)*g.Steps[Down] + column + 1
}

// Place is the inverse of Cell. It divides, so keep it out of hot loops.
func (g *Grid) Place(cell int) (row, column int) {
	if misuse.Checked {
		misuse.Index("grid.Grid.Place", cell, g.Size())
	}
	return cell/g.Steps[Down] - 1, cell%g.Steps[Down] - 1
}

// Inside reports whether a cell is not on the border. It divides too.
func (g *Grid) Inside(cell int) bool {
	row, column := g.Place(cell)
	return row >= 0 && row < g.Rows && column >= 0 && column < g.Columns
}

// Direction returns the direction from a cell to one that shares a side with it.
func (g *Grid) Direction(from, to int) int {
	for direction, step := range g.Steps {
		if from+step == to {
			return direction
		}
	}
	panic("grid.Grid.Direction: the cells are not neighbours")
}

// Fill returns a value for each cell: one inside and another on the border. It takes O(cells).
func Fill[T any](g *Grid, inside, border T) []T {
	cells := make([]T, g.Size())
	for cell := range cells {
		cells[cell] = border
	}
	for row := 0; row < g.Rows; row++ {
		for column := 0; column < g.Columns; column++ {
			cells[g.Cell(row, column)] = inside
		}
	}
	return cells
}
