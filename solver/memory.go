package solver

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// judgeMemory is the judge's limit in bytes. A bundle has its own judge's here.
const judgeMemory = 1 << 30

const (
	// Searches may bring the process up to this share of the limit. The rest is for garbage.
	usableMemory = 0.7
	// An exit takes about this long for each megabyte in use.
	exitPerMegabyte = 150 * time.Microsecond
	// The memory in use is looked at this many times in a run.
	memoryReviews = 100
)

// Memory returns the bytes that a search may take: a safe part of the limit, less what the
// process holds already if the run is for a whole process. Threads share it.
func (r *Run) Memory() int {
	limit := r.config.Memory
	if limit <= 0 {
		limit = judgeMemory
	}
	free := int(usableMemory * float64(limit))
	if r.ownsProcess {
		free -= r.tally.residentBytes()
	}
	// A process that is over its share already must still be able to search.
	free = max(free, limit/64)
	return free / (r.otherThreads + 1)
}

// memoryFile is nil where there is no /proc. The judges all have it.
var memoryFile, _ = os.Open("/proc/self/statm")

// residentBytes allocates nothing, as it runs during searches. Without the file it returns 0.
func residentBytes() int {
	var text [32]byte // the most that becomes a string on the stack
	count, _ := memoryFile.ReadAt(text[:], 0)
	_, afterSize, _ := strings.Cut(string(text[:count]), " ")
	resident, _, _ := strings.Cut(afterSize, " ")
	pages, _ := strconv.Atoi(resident)
	return pages * os.Getpagesize()
}

// reviewExit moves the process's deadline forward by what freeing its memory will take.
func (t *tally) reviewExit(now int64) {
	t.nextReview = now + t.processEnd/memoryReviews
	deadline := t.processEnd - int64(t.residentBytes()>>20)*int64(exitPerMegabyte)
	if deadline < t.deadline && deadline > t.processEnd/2 {
		t.deadline = deadline
	}
}
