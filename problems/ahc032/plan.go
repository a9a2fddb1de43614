package ahc032

import "math"

// place is one step of the plan. After it, no later stamp covers the cells that
// it settles: one cell, three at the end of a row or column, and nine at last.
type place struct {
	corner  int
	settles []int // as indices into a stamp
	// keys is settles, repeated to make at least three.
	keys  []int
	grids []*grid // for each size of combo
	// mostUsed leaves the later steps at least half of their presses.
	mostUsed int
	// worth[n] is the bonus for having used n presses after this step.
	worth [maxPresses + 1]int
}

type plan struct {
	combos []combo
	places []place
	// found is scratch for Expand. One in each board would allocate as the beam widens.
	found [][]entry
}

// tuning says how presses are rationed.
type tuning struct {
	// A press costs price, and more for each press ahead of schedule.
	price, stiffness float64
	// The expected presses at a place that settles three cells, and nine.
	edgePresses, cornerPresses float64
}

// newPlan peels the board a row and a column at a time, which spreads the costly
// ends evenly through the search.
func newPlan(p *Input, t tuning) *plan {
	combos, starts := listCombos(p)
	kind := func(settles []int, most int) place {
		k := place{settles: settles, keys: settles}
		if len(settles) == 1 {
			k.keys = []int{0, 0, 0}
		}
		for count := 0; count <= most; count++ {
			n := starts[count+1] - starts[count]
			side := int(math.Cbrt(float64(n)/2)) + 1
			sides := [3]int{side, side, side}
			if len(settles) == 1 {
				sides = [3]int{1, 1, n}
			}
			k.grids = append(k.grids, newGrid(combos, starts[count], starts[count+1], k.keys, sides))
		}
		return k
	}
	inner := kind([]int{0}, 3)
	rowEnd := kind([]int{0, 1, 2}, 4)
	columnEnd := kind([]int{0, 3, 6}, 4)
	last := kind([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, maxCombo)

	pl, due := &plan{combos: combos}, 0.0
	innerPresses := (maxPresses - 2*(places-1)*t.edgePresses - t.cornerPresses) / (places - 1) / (places - 1)
	visit := func(k place, row, column int, presses float64) {
		k.corner = row*size + column
		due += presses
		for used := range k.worth {
			ahead := float64(used) - due
			k.worth[used] = -int(t.price*ahead + t.stiffness*ahead*ahead/(maxPresses-due+1))
		}
		k.mostUsed = int(due + (maxPresses-due)/2 + 0.5)
		pl.places = append(pl.places, k)
	}
	for k := range places - 1 {
		for column := k; column < places-1; column++ {
			visit(inner, k, column, innerPresses)
		}
		visit(rowEnd, k, places-1, t.edgePresses)
		for row := k + 1; row < places-1; row++ {
			visit(inner, row, k, innerPresses)
		}
		visit(columnEnd, places-1, k, t.edgePresses)
	}
	last.corner, last.mostUsed = (places-1)*(size+1), maxPresses
	pl.places = append(pl.places, last)
	return pl
}
