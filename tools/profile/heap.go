package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

// Allocation is a line that puts objects on the heap during a search.
type Allocation struct {
	Line
	PerMove float64 `json:"per_move"`
}

// countAllocations divides the exact count of objects among the sampled lines. It
// leaves out the set-up, and the profile's own counting.
func (r *Report) countAllocations(objects []stack, counted trace.End, t target) {
	sampled := total(objects)
	objects = slices.DeleteFunc(objects, func(s stack) bool {
		return !slices.ContainsFunc(s.frames, isSearching) || slices.ContainsFunc(s.frames, isCounting)
	})
	r.Allocations = []Allocation{}
	if len(objects) == 0 || counted.Iters == 0 {
		return
	}
	// Tiny objects share a block, and only the first in each is ever sampled.
	r.AllocsPerMove = float64(counted.Allocs) * total(objects) / sampled / float64(counted.Iters)
	for _, line := range hottestLines(objects, t) {
		if perMove := line.Share * r.AllocsPerMove; perMove >= 0.001 {
			r.Allocations = append(r.Allocations, Allocation{line, perMove})
		}
	}
	slices.SortStableFunc(r.Allocations, func(a, b Allocation) int { return cmp.Compare(b.PerMove, a.PerMove) })
}

func isSearching(f frame) bool {
	return strings.HasPrefix(f.function, "heuristics.") || strings.HasPrefix(f.function, "game.")
}

func isCounting(f frame) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(f.function, prefix) }
	return starts("trace.") || starts("heuristics.kindNamer") || starts("heuristics.newMoveTally") || strings.HasSuffix(f.function, ".Kind")
}
