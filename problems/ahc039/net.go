package ahc039

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/grid"
)

// net is a set of cells whose outline is a simple polygon. A move flips one cell.
type net struct {
	*chart
	inside []bool
	// flippable holds the cells whose flip leaves the outline simple.
	flippable container.IndexSet
	// The outline's length is in cells.
	length, corners int
}

// newNet takes the cells for which a test holds.
func newNet(c *chart, takes func(cell int) bool) *net {
	n := &net{chart: c, inside: grid.Fill(&c.Grid, false, false), flippable: container.NewIndexSet(c.Size())}
	for cell, inner := range c.inner {
		if inner && takes(cell) {
			n.flip(cell)
		}
	}
	for cell := range n.inside {
		n.review(cell)
	}
	return n
}

// refined returns the same net on cells of half the width.
func (n *net) refined() *net {
	fine := newChart(n.Input, 2*n.Rows, n.width/2)
	return newNet(fine, func(cell int) bool {
		row, column := fine.Place(cell)
		return n.inside[n.Cell(row/2, column/2)]
	})
}

func (n *net) CopyFrom(src *net) {
	n.chart, n.length, n.corners = src.chart, src.length, src.corners
	n.inside = append(n.inside[:0], src.inside...)
	n.flippable.CopyFrom(&src.flippable)
}

func (n *net) Score() (worth float64) {
	for cell, inside := range n.inside {
		if inside {
			worth += float64(n.worth[cell])
		}
	}
	return worth
}

func (n *net) ring(cell int) grid.Ring { return grid.RingOf(&n.Grid, n.inside, cell, true) }

// growth returns what flipping a cell adds to the outline's length and corners.
func (n *net) growth(cell int) (length, corners int) {
	ring := n.ring(cell)
	// The outline turns at a point that has an odd number of its four cells inside.
	turns := (ring ^ (ring>>1 | ring<<7) ^ (ring>>2 | ring<<6)).Sides()
	if n.inside[cell] {
		return 2*ring.Sides() - 4, 2*turns - 4
	}
	return 4 - 2*ring.Sides(), 4 - 2*turns
}

func (n *net) Propose(r *solver.Rand) (int, bool) {
	cell := n.flippable.Random(r)
	length, corners := n.growth(cell)
	return cell, (n.length+length)*n.width <= maxPerimeter && n.corners+corners <= maxCorners
}

func (n *net) Delta(cell int, _ float64) float64 {
	if n.inside[cell] {
		return -float64(n.worth[cell])
	}
	return float64(n.worth[cell])
}

func (n *net) Apply(cell int) {
	n.flip(cell)
	for _, step := range &n.Around {
		n.review(cell + step)
	}
}

func (n *net) flip(cell int) {
	length, corners := n.growth(cell)
	n.length += length
	n.corners += corners
	n.inside[cell] = !n.inside[cell]
}

// review puts a cell into the flippable ones, or takes it out.
func (n *net) review(cell int) {
	flippable := n.inner[cell] && n.ring(cell).Simple()
	if flippable && !n.flippable.Has(cell) {
		n.flippable.Add(cell)
	} else if !flippable && n.flippable.Has(cell) {
		n.flippable.Remove(cell)
	}
}

// outline walks round the net with it on the right, and returns the corners.
func (n *net) outline() (corners []point) {
	first := 0
	for !n.inside[first] {
		first++
	}
	// A point is named by the cell whose top left corner it is.
	up, left := n.Steps[grid.Up], n.Steps[grid.Left]
	headings := [4]int{-left, -up, left, up}
	aheadRight := [4]int{0, left, up + left, up}
	for at, heading := first, 3; at != first || len(corners) == 0; at += headings[heading] {
		if !n.inside[at+aheadRight[heading]] {
			heading = (heading + 1) % 4
		} else if n.inside[at+aheadRight[(heading+3)%4]] {
			heading = (heading + 3) % 4
		} else {
			continue
		}
		corners = append(corners, n.topLeft(at))
	}
	return corners
}

// catch is the judge's count, in which a fish on the outline is caught.
func (n *net) catch() (worth int) {
	for _, f := range n.fish {
		if n.inside[n.cellAt(f.x, f.y)] || n.inside[n.cellAt(f.x-1, f.y)] || n.inside[n.cellAt(f.x, f.y-1)] || n.inside[n.cellAt(f.x-1, f.y-1)] {
			worth += f.worth
		}
	}
	return worth
}
