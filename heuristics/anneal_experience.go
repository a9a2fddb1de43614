package heuristics

import (
	"math"
	"runtime"
	"sort"
)

const (
	// A call of an anneal runs its own pilots this many times, and after that whenever the count of calls doubles.
	firstPilots = 5
	// An anneal of more moves than this can afford its own pilots.
	shortAnneal = 200_000
	// Earlier choices hold while the budget, and the share of moves that lose, stay within this factor.
	sameConditions = 3
)

// callPath tells one call of a search in the program from another.
type callPath struct {
	calls [16]uintptr
	name  string
}

// experience is what an anneal that is called again and again, as in each turn, has learned.
type experience struct {
	calls int
	// piloted says that the last call ran pilots.
	piloted bool
	// chosen has the latest choices of its pilots.
	chosen []calibration
	// moves and losing describe the last anneal that had pilots: how many moves it made, and the share that it kept at a loss.
	// They stay zero under a search that does not call review, which therefore always has pilots.
	moves, losing float64
}

// recall returns the experience of the caller's anneal.
func (w *Walker[S]) recall() *experience {
	path := callPath{name: w.run.Name()}
	runtime.Callers(0, path.calls[:])
	known := w.run.Lessons()
	if known[path] == nil {
		known[path] = &experience{}
	}
	return known[path].(*experience)
}

// calibrateOrRecall gives an anneal the middle one of its latest calibrations, which is both cheaper and less noisy than a new one.
func (w *Walker[S]) calibrateOrRecall(e *experience) calibration {
	e.calls++
	isDoubling := e.calls&(e.calls-1) == 0
	e.piloted = len(e.chosen) < firstPilots || isDoubling || e.moves == 0 || e.moves > shortAnneal
	if e.piloted {
		c := w.calibrate(0)
		e.chosen = append(e.chosen[max(0, len(e.chosen)+1-firstPilots):], c)
		return c
	}
	sorted := append([]calibration{}, e.chosen...)
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].start < sorted[j].start })
	return sorted[len(sorted)/2]
}

// review hears how an anneal went, and forgets the choices if it was unlike those that they were made for.
func (e *experience) review(counts Counts) {
	moves, losing := float64(counts.Moves+1), float64(counts.Worse+enoughLosses)/float64(counts.Moves+1)
	differs := func(a, b float64) bool { return math.Max(a/b, b/a) > sameConditions }
	if e.piloted {
		e.moves, e.losing = moves, losing
	} else if differs(moves, e.moves) || differs(losing, e.losing) {
		e.chosen = nil
	}
}
