package grid

import (
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Flood searches the regions of a grid, breadth first. A region is cells of one value that
// are joined by their sides. The border must hold a value that no cell inside has. A Flood is
// scratch space: what it returns is valid until its next search.
type Flood[T comparable] struct {
	grid *Grid
	// steps holds the distance of each cell that has been reached.
	steps   container.Stamped[int32]
	reached []int32
}

// NewFlood returns a Flood for a grid, in O(cells).
func NewFlood[T comparable](g *Grid) Flood[T] {
	return Flood[T]{grid: g, steps: container.NewStamped[int32](g.Size())}
}

// From returns the region of a cell, nearest cells first, in O(its size).
func (f *Flood[T]) From(cells []T, start int) []int32 {
	f.steps.Clear()
	return f.spread(cells, start, nil)
}

// Steps returns how far a cell is from the start of the last From, or -1 if it was not reached.
func (f *Flood[T]) Steps(cell int) int {
	if !f.steps.Has(cell) {
		return -1
	}
	return int(f.steps.Get(cell))
}

// spread stops early once it has reached all the goals, if there are any.
func (f *Flood[T]) spread(cells []T, start int, goals []int) []int32 {
	if misuse.Checked {
		misuse.Require(len(cells) == f.grid.Size(), "grid.Flood: the slice has %d cells, and the grid %d with its border", len(cells), f.grid.Size())
		misuse.Require(f.grid.Inside(start) && cells[0] != cells[start], "grid.Flood: cell %d is on the border, or holds the border's value", start)
	}
	steps, offsets, value := f.steps, f.grid.Steps, cells[start]
	steps.Set(start, 0)
	reached := append(f.reached[:0], int32(start))
	for i := 0; i < len(reached); i++ {
		cell := int(reached[i])
		far := steps.Get(cell) + 1
		for _, offset := range &offsets {
			if next := cell + offset; cells[next] == value && !steps.Has(next) {
				steps.Set(next, far)
				reached = append(reached, int32(next))
			}
		}
		if goals != nil && f.hasAll(goals) {
			break
		}
	}
	f.reached = reached
	return reached
}

func (f *Flood[T]) hasAll(cells []int) bool {
	for _, cell := range cells {
		if !f.steps.Has(cell) {
			return false
		}
	}
	return true
}

// Removable reports whether a cell's region stays connected without it. That takes O(1)
// where the eight neighbours tell, and otherwise at most O(the region's size).
func (f *Flood[T]) Removable(cells []T, cell int) bool {
	if RingOf(f.grid, cells, cell, cells[cell]).Removable() {
		return true
	}
	neighbours := make([]int, 0, 4)
	for _, step := range f.grid.Steps {
		if cells[cell+step] == cells[cell] {
			neighbours = append(neighbours, cell+step)
		}
	}
	f.steps.Clear()
	f.steps.Set(cell, 0)
	f.spread(cells, neighbours[0], neighbours)
	return f.hasAll(neighbours)
}

// Components numbers the regions from 0, writes each inner cell's number into labels, and
// returns how many there are. It takes O(cells).
func (f *Flood[T]) Components(cells []T, labels []int32) (count int) {
	f.steps.Clear()
	for row := 0; row < f.grid.Rows; row++ {
		for cell := f.grid.Cell(row, 0); cell < f.grid.Cell(row, f.grid.Columns); cell++ {
			if f.steps.Has(cell) {
				continue
			}
			for _, member := range f.spread(cells, cell, nil) {
				labels[member] = int32(count)
			}
			count++
		}
	}
	return count
}
