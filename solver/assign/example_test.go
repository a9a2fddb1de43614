package assign_test

import (
	"fmt"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
)

// Six guests are seated at two tables of three.
func Example() {
	run := solver.NewRun(solver.Config{Iters: 1000})
	const guests, tables = 6, 2

	costs := assign.NewCosts(guests, tables)
	costs.Equal(0, 1, 5)  // guests 0 and 1 should sit apart
	costs.Differ(1, 2, 3) // 1 and 2 together
	costs.Differ(2, 5, 2)
	costs.Value(0, 1, 1) // 0 would rather not be at table 1
	for table := range tables {
		costs.Load(table, assign.Load{Most: 3, Over: 10})
	}
	state := costs.State(make([]int, guests))
	result, err := heuristics.Tabu(run, state, heuristics.TabuOptions{})

	fmt.Println(state.Values(), result.Score, err)
	// Output: [0 1 1 0 0 1] 0 <nil>
}
