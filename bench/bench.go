// Package bench runs solvers on many cases, keeps their history, and compares them.
package bench

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/usage"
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

// Advance passes a count and a status to Progress, if there is one.
func (o Observer) Advance(done, total int, format string, args ...any) {
	if o.Progress != nil {
		o.Progress(done, total, fmt.Sprintf(format, args...))
	}
}

func (o Observer) notice(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(fmt.Sprintf(format, args...))
	}
}

// Tell passes a message to Notice, if there is one.
func (o Observer) Tell(message string) { o.notice("%s", message) }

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
