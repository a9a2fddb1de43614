package grid

import (
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Sums gives the total of any rectangle of cells, from prefix sums. The zero value is ready for Build.
type Sums[T container.Number] struct {
	grid *Grid
	// upTo is the total of the cells above and left of each, itself included.
	upTo []T
}

// Build takes the values of a grid's cells, in O(cells). The border's do not count.
func (s *Sums[T]) Build(g *Grid, cells []T) {
	if s.grid == nil || *s.grid != *g {
		s.upTo = make([]T, g.Size())
	}
	s.grid = g
	for row := 0; row < g.Rows; row++ {
		var inRow T
		for cell := g.Cell(row, 0); cell < g.Cell(row, g.Columns); cell++ {
			inRow += cells[cell]
			s.upTo[cell] = s.upTo[cell+g.Steps[Up]] + inRow
		}
	}
}

// Sum returns the total of the rows from top to bottom-1 and the columns from left to right-1, in O(1).
func (s *Sums[T]) Sum(top, left, bottom, right int) T {
	if misuse.Checked {
		misuse.Require(0 <= top && top <= bottom && bottom <= s.grid.Rows && 0 <= left && left <= right && right <= s.grid.Columns,
			"grid.Sums.Sum: rows %d to %d and columns %d to %d are no rectangle of the grid", top, bottom, left, right)
	}
	down := s.grid.Steps[Down]
	return s.upTo[bottom*down+right] - s.upTo[bottom*down+left] - s.upTo[top*down+right] + s.upTo[top*down+left]
}
