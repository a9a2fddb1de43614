// Package bench runs solvers on many cases, keeps their history, and compares them.
package bench

import (
	"cmp"
	"fmt"
	"runtime"

	released "github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/stats"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
)

// The results, whose JSON is what the commands print.
type (
	// Case is the outcome on one input.
	Case = released.Case
	// Standing sums up a run or an algorithm against the others.
	Standing = stats.Standing
	// Comparison is B against A, on the inputs that both ran.
	Comparison = stats.Comparison
)

// Observer hears how work goes. Its zero value hears nothing. Calls come one at
// a time.
type Observer struct {
	// Progress is called at the start and after each case. status is a short
	// summary so far, such as the running relative score.
	Progress func(done, total int, status string)
	// Notice is called with warnings, and with each case that fails.
	Notice func(message string)
}

func (o Observer) progress(done, total int, format string, args ...any) {
	if o.Progress != nil {
		o.Progress(done, total, fmt.Sprintf(format, args...))
	}
}

func (o Observer) notice(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(fmt.Sprintf(format, args...))
	}
}

func (o Observer) skipped(err error) { o.notice("warning: a run is left out: %v", err) }

// workers leaves one core for everything else, unless told otherwise.
func (o Observer) workers(asked ...int) (int, error) {
	cores := runtime.GOMAXPROCS(0)
	jobs := cmp.Or(cmp.Or(asked...), max(1, cores-1))
	if jobs < 1 || jobs > contest.MaxJobs {
		return 0, usage.Mistake(fmt.Errorf("jobs must be from 1 to %d, not %d", contest.MaxJobs, jobs))
	}
	if jobs > cores {
		o.notice("warning: %d jobs outnumber the %d cores, so scores under a time limit will suffer", jobs, cores)
	}
	return jobs, nil
}
