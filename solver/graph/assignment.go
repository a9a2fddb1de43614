package graph

import (
	"math"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// Assignment gives each row of a table a column of its own at the least total cost, by
// shortest augmenting paths. Integer costs must leave room for the sum of a row's worth of them.
type Assignment[W container.Number] struct {
	columns  []column[W]
	columnOf []int
}

type column[W container.Number] struct {
	row   int // or -1 while it is free
	price W
	// During one augmentation: how far it is, the row that it is reached from, and whether that is final.
	distance W
	from     int
	settled  bool
}

// Solve returns each row's column, and the total. costs[row][column] may be negative, and there
// must be no more rows than columns. The slice is valid until the next call. It takes
// O(rows² × columns).
func (a *Assignment[W]) Solve(costs [][]W) (columnOf []int, total W) {
	a.columns, a.columnOf = a.columns[:0], a.columnOf[:0]
	for row := range costs {
		if misuse.Checked {
			misuse.Require(len(costs[row]) == len(costs[0]) && len(costs) <= len(costs[0]),
				"graph.Assignment.Solve: row %d has %d columns; all must have the same number, and at least %d", row, len(costs[row]), len(costs))
			for _, cost := range costs[row] {
				misuse.Require(math.Abs(float64(cost)) < float64(Closed[W]())/float64(2*len(costs)+2),
					"graph.Assignment.Solve: row %d has a cost so large that sums would overflow; forbid a pair by a smaller one", row)
			}
		}
		for len(a.columns) < len(costs[0]) {
			a.columns = append(a.columns, column[W]{row: -1})
		}
		a.columnOf = append(a.columnOf, -1)
		a.augment(costs, row)
	}
	for row, c := range a.columnOf {
		total += costs[row][c]
	}
	return a.columnOf, total
}

// augment finds the cheapest chain of reassignments that makes room for a new row.
func (a *Assignment[W]) augment(costs [][]W, row int) {
	columns := a.columns
	for c := range columns {
		columns[c].distance, columns[c].from, columns[c].settled = costs[row][c]+columns[c].price, row, false
	}
	free := a.nearest()
	for columns[free].row >= 0 {
		taken := &columns[free]
		taken.settled = true
		base := taken.distance - costs[taken.row][free] - taken.price
		for c, cost := range costs[taken.row] {
			if distance := base + cost + columns[c].price; distance < columns[c].distance && !columns[c].settled {
				columns[c].distance, columns[c].from = distance, taken.row
			}
		}
		free = a.nearest()
	}
	for c := range columns {
		if columns[c].settled {
			columns[c].price += columns[free].distance - columns[c].distance
		}
	}
	for c := free; c >= 0; {
		from := columns[c].from
		columns[c].row = from
		c, a.columnOf[from] = a.columnOf[from], c
	}
}

func (a *Assignment[W]) nearest() int {
	best := -1
	for c := range a.columns {
		if !a.columns[c].settled && (best < 0 || a.columns[c].distance < a.columns[best].distance) {
			best = c
		}
	}
	return best
}
