// Package heuristics holds the search algorithms.
//
// Every search takes a run, a state and an options struct whose zero value
// works. It leaves the best solution that it found in the state.
package heuristics

import (
	"fmt"
	"math"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// Result describes the solution that a search left in its state.
type Result struct {
	// Score is the solution's score: the judge's, for a solver.Judged state.
	Score float64
	// Iters counts the moves, expansions or rollouts that the search made.
	Iters int64
	// StartTemp and EndTemp are the temperatures that a search which anneals was given, or chose. They are 0 if it chose to climb.
	StartTemp, EndTemp float64
	// Warning says how the search fell short, if it did: it had to narrow to width 1, say.
	// Outside a bundle, solver.Main prints it, unless it is about unused time that the program has used since.
	Warning string
}

// warn puts a warning on a result and on its run. A search that has reached its target has not fallen short.
func (r *Result) warn(run *solver.Run, warning string) {
	if tellsScores && run.Reached() {
		return
	}
	run.Warn(warning)
	r.addWarning(warning)
}

// warnIfTimeIsLeft is warn for a search that could have used more time. On the run, it lapses if the program uses that.
func (r *Result) warnIfTimeIsLeft(run *solver.Run, warning string) {
	if run.WarnIfTimeIsLeft(warning) {
		r.addWarning(warning)
	}
}

func (r *Result) addWarning(warning string) {
	if strings.Contains(r.Warning, warning) {
		return
	}
	if r.Warning != "" {
		r.Warning += "; "
	}
	r.Warning += warning
}

// ErrNoSolution means that a search met no complete, feasible solution.
var ErrNoSolution = trace.ErrNoSolution

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func notFinite(what string, value float64) error {
	return fmt.Errorf("%s is %v; it must be a finite number", what, value)
}
