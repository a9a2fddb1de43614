package profile

import (
	"bytes"
	"cmp"
	"os"
	"runtime"
	runtimepprof "runtime/pprof"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"

	"github.com/yaki/yaki/internal/probe"
)

// Allocation is a line that puts objects on the heap during a search.
type Allocation struct {
	Line
	PerMove float64 `json:"per_move"`
}

// heapSoFar returns this process's heap profile as the counts of a later one will
// include it.
func heapSoFar() []byte {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.GC()
	runtime.MemProfileRate = probe.HeapRate // counts are scaled by the rate in force
	var profile bytes.Buffer
	_ = runtimepprof.Lookup("allocs").WriteTo(&profile, 0) // a buffer takes all
	return profile.Bytes()
}

// subtractHeap leaves in a heap profile only what came after an earlier one.
func subtractHeap(path string, earlier []byte) error {
	later, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var both [2]*pprof.Profile
	for i, content := range [][]byte{later, earlier} {
		if both[i], err = pprof.ParseData(content); err != nil {
			return err
		}
	}
	both[1].Scale(-1)
	difference, err := pprof.Merge(both[:])
	if err != nil {
		return err
	}
	return writeProfile(difference, path)
}

// countAllocations divides the exact count of objects among the sampled lines. It
// leaves out the set-up, and what counting itself allocates.
func (r *Report) countAllocations(objects []stack, counted probe.Record, t target) {
	sampled := total(objects)
	objects = slices.DeleteFunc(objects, func(s stack) bool {
		return !slices.ContainsFunc(s.frames, func(f frame) bool {
			return strings.HasPrefix(f.function, "heuristics.") || strings.HasPrefix(f.function, "game.")
		}) ||
			slices.ContainsFunc(s.frames, func(f frame) bool {
				return strings.HasPrefix(f.function, "probe.") || strings.HasPrefix(f.function, "heuristics.kindNamer") || strings.HasSuffix(f.function, ".Kind")
			})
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
