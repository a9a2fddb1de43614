package runner

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
)

// Jobs returns how many cases run at once: the first number asked for that is not zero, or else all cores but one.
func Jobs(observer observe.Observer, asked ...int) (int, error) {
	cores := runtime.GOMAXPROCS(0)
	jobs := cmp.Or(cmp.Or(asked...), max(1, cores-1))
	if jobs < 1 || jobs > contest.MaxJobs {
		return 0, usage.Mistake(fmt.Errorf("jobs must be from 1 to %d, not %d", contest.MaxJobs, jobs))
	}
	if jobs > cores {
		observer.Notice("warning: %d jobs outnumber the %d cores, so scores under a time limit will suffer", jobs, cores)
	}
	return jobs, nil
}

// Each calls work for the indices below count, at most workers at a time, and
// stops at the first error. No two calls at once get the same worker number.
func Each(ctx context.Context, count, workers int, work func(ctx context.Context, index, worker int) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	idle := make(chan int, workers)
	for worker := range workers {
		idle <- worker
	}
	tasks := pool.New().WithMaxGoroutines(workers)
	for index := 0; index < count && ctx.Err() == nil; index++ {
		tasks.Go(func() {
			worker := <-idle
			defer func() { idle <- worker }()
			if ctx.Err() != nil { // the pool starts a waiting task even after a cancel
				return
			}
			if err := work(ctx, index, worker); err != nil {
				cancel(err)
			}
		})
	}
	tasks.Wait()
	return context.Cause(ctx)
}

// Executor judges jobs.
type Executor interface {
	// Execute starts the jobs in order. It calls finished once for each, one call at
	// a time, and stops if that returns an error. Neighbouring jobs with the same
	// input and repeat run on the same machine.
	Execute(ctx context.Context, jobs []Job, finished func(Job, history.Case) error) error
}

// Pool is an Executor on this machine.
type Pool struct{ Workers int }

// Execute implements Executor.
func (p Pool) Execute(ctx context.Context, jobs []Job, finished func(Job, history.Case) error) error {
	var oneAtATime sync.Mutex
	var stopped error
	return Each(ctx, len(jobs), p.Workers, func(ctx context.Context, index, _ int) error {
		judged, err := jobs[index].Judge(ctx)
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		if err == nil && stopped == nil {
			stopped = finished(jobs[index], judged.Case)
			return stopped
		}
		return cmp.Or(stopped, err)
	})
}
