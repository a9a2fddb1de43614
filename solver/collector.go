package solver

import (
	"math"
	"os"
	"runtime/debug"
)

// hasMemoryLimit is false in a bundle for a Go that cannot limit its heap.
const hasMemoryLimit = true

// relaxCollector makes collections rare, as suits a short run, until the heap nears the limit. The user's own settings stay.
func relaxCollector(limit int) {
	const usualPercent, relaxedPercent, heapShare = 100, 400, 0.85
	if hasMemoryLimit {
		if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" || debug.SetMemoryLimit(-1) != math.MaxInt64 {
			return
		}
		if before := debug.SetGCPercent(relaxedPercent); before != usualPercent {
			debug.SetGCPercent(before)
			return
		}
		if limit <= 0 {
			limit = judgeMemory
		}
		debug.SetMemoryLimit(int64(heapShare * float64(limit)))
	}
}
