package grid_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/grid"
)

func Example() {
	g := grid.New(3, 3)
	colours := grid.Fill[byte](&g, '.', '#')
	for column := range 3 {
		colours[g.Cell(1, column)] = 'x'
	}
	flood := grid.NewFlood[byte](&g)
	fmt.Println(flood.Components(colours, make([]int32, g.Size())), flood.Removable(colours, g.Cell(1, 0)), flood.Removable(colours, g.Cell(1, 1)))
	// Output: 3 true false
}

// pieces counts the regions of a value, by joining neighbours until nothing changes.
func pieces(g *grid.Grid, cells []int, value int) int {
	labels := map[int]int{}
	for cell, v := range cells {
		if v == value {
			labels[cell] = cell
		}
	}
	for changed := true; changed; {
		changed = false
		for cell := range labels {
			for _, step := range g.Steps {
				if other, ok := labels[cell+step]; ok && other < labels[cell] {
					labels[cell], changed = other, true
				}
			}
		}
	}
	return len(slices.Compact(slices.Sorted(maps.Values(labels))))
}

func TestFloodAndSumsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		g := grid.New(1+r.Intn(6), 1+r.Intn(6))
		cells, flood := grid.Fill(&g, 0, -1), grid.NewFlood[int](&g)
		top, left := r.Two(g.Rows+1, g.Columns+1)
		bottom, right, sum := r.Range(top, g.Rows), r.Range(left, g.Columns), 0
		for cell := range cells {
			if row, column := g.Place(cell); g.Inside(cell) {
				require.Equal(t, cell, g.Cell(row, column))
				cells[cell] = min(1, r.Intn(4))
				if row >= top && row < bottom && column >= left && column < right {
					sum += cells[cell]
				}
			}
		}
		var sums grid.Sums[int]
		sums.Build(&g, cells)
		require.Equal(t, sum, sums.Sum(top, left, bottom, right))
		require.Equal(t, pieces(&g, cells, 0)+pieces(&g, cells, 1), flood.Components(cells, make([]int32, g.Size())))
		for cell, value := range cells {
			if value >= 0 {
				without := slices.Clone(cells)
				without[cell] = 2
				require.Equal(t, pieces(&g, without, value) <= pieces(&g, cells, value), flood.Removable(cells, cell))
			}
		}
	})
}

func TestSimpleFlipsKeepAPolygon(t *testing.T) {
	g, r, flips := grid.New(6, 6), solver.NewRand(1), 0
	cells := grid.Fill(&g, 0, 0)
	cells[g.Cell(2, 2)] = 1
	for range 3000 {
		cell := g.Cell(r.Two(6, 6))
		simple := grid.RingOf(&g, cells, cell, 1).Simple()
		cells[cell] ^= 1
		// With both sides in one piece, no corners can touch.
		require.Equal(t, pieces(&g, cells, 1) == 1 && pieces(&g, cells, 0) == 1, simple)
		if simple {
			flips++
		} else {
			cells[cell] ^= 1
		}
	}
	require.Greater(t, flips, 500)
}
