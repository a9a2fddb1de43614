package game

import (
	"testing"

	"github.com/yaki/yaki/solver"
)

func TestATreeGrowsEarlyAndWithinItsLimit(t *testing.T) {
	const iters = 1_000_000
	for _, limit := range []int{iters / 2, iters, 10 * iters} {
		run := solver.NewRun(solver.Config{Iters: iters})
		var items []int
		for len(items) < min(iters, limit) {
			run.Spend(1)
			room := cap(items)
			items = append(reserve(run, items, 1, limit), len(items))
			if cap(items) != room && run.Progress() > 0.1 {
				t.Fatalf("limit %d: %d items were copied at %.0f%% of the budget", limit, room, 100*run.Progress())
			}
		}
		if cap(items) > min(limit, 3*iters) {
			t.Errorf("limit %d: room for %d items, of which %d are used", limit, cap(items), len(items))
		}
		for i, item := range items {
			if item != i {
				t.Fatalf("limit %d: item %d became %d", limit, i, item)
			}
		}
	}
}
