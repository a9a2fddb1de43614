package bitset_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/grid"
	"github.com/yaki/yaki/solver/undo"
)

func ExampleBoard() {
	open, reached := bitset.NewBoard(2, 4), bitset.NewBoard(2, 4)
	open.Rows[0], open.Rows[1] = 0b1011, 0b1010
	reached.Add(0, 0)
	reached.Fill(&open)
	fmt.Println(reached.Rows.Len(), reached.Has(1, 1), reached.Has(1, 3))
	// Output: 3 true false
}

func TestSetMatchesBooleans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		limit := 1 + r.Intn(200)
		a, b, inA, inB := bitset.New(limit), bitset.New(limit), make([]bool, limit), make([]bool, limit)
		for range limit {
			x, y := r.Two(limit, limit)
			a.Flip(x)
			b.Add(y)
			inA[x], inB[y] = !inA[x], true
		}
		b.Remove(0)
		inB[0] = false
		for _, c := range []struct {
			apply func(bitset.Set, bitset.Set)
			twin  func(x, y bool) bool
		}{
			{bitset.Set.Or, func(x, y bool) bool { return x || y }}, {bitset.Set.And, func(x, y bool) bool { return x && y }},
			{bitset.Set.AndNot, func(x, y bool) bool { return x && !y }}, {bitset.Set.Xor, func(x, y bool) bool { return x != y }},
		} {
			var j undo.Journal
			var result bitset.Set
			result.CopyFrom(a)
			result.Save(&j)
			c.apply(result, b)
			next, count := -1, 0
			for x := limit - 1; x >= 0; x-- {
				if c.twin(inA[x], inB[x]) {
					next, count = x, count+1
				}
				require.Equal(t, []any{next == x, next}, []any{result.Has(x), result.Next(x)})
			}
			require.Equal(t, count, result.Len())
			result.FlipWith(&j, r.Intn(limit))
			j.Undo()
			require.Equal(t, a, result)
		}
	})
}

func TestBoardMatchesAGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		g := grid.New(1+r.Intn(12), rapid.SampledFrom([]int{1, 7, 63, 64}).Draw(t, "columns"))
		open, cells, density := bitset.NewBoard(g.Rows, g.Columns), grid.Fill(&g, false, false), 0.5+r.Float64()/2
		row, column := r.Two(g.Rows, g.Columns)
		for i := range g.Rows * g.Columns {
			if r.Float64() < density || i == row*g.Columns+column {
				open.Add(i/g.Columns, i%g.Columns)
				cells[g.Cell(i/g.Columns, i%g.Columns)] = true
			}
		}
		flood := grid.NewFlood[bool](&g)
		flood.From(cells, g.Cell(row, column))
		filled, spread, shifted := bitset.NewBoard(g.Rows, g.Columns), bitset.Board{}, bitset.Board{}
		filled.Add(row, column)
		spread.CopyFrom(&filled)
		shifted.CopyFrom(&open)
		filled.Fill(&open)
		steps, down, right := r.Intn(6), r.Range(-3, 3), r.Range(-65, 65)
		for range steps {
			spread.Spread(&open)
		}
		shifted.Shift(down, right)
		for i := range g.Rows * g.Columns {
			row, column := i/g.Columns, i%g.Columns
			far := flood.Steps(g.Cell(row, column))
			came := row-down >= 0 && row-down < g.Rows && column-right >= 0 && column-right < g.Columns && open.Has(row-down, column-right)
			require.Equal(t, [3]bool{far >= 0, far >= 0 && far <= steps, came}, [3]bool{filled.Has(row, column), spread.Has(row, column), shifted.Has(row, column)})
		}
		require.False(t, filled.Spread(&open))
	})
}
