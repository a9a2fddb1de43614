package solver

import "sync"

// Threads returns how many threads the run may use, at least one.
func (r *Run) Threads() int {
	if r.config.Threads < 1 {
		return 1
	}
	return r.config.Threads
}

// OnThreads calls work on each of the run's threads and waits for all. Each gets
// its own random stream and the whole of the budget that is left.
func (r *Run) OnThreads(work func(thread int, run *Run)) {
	type worker struct {
		run   Run
		rand  Rand
		tally tally
		_     [128]byte // keeps the generators on separate cache lines
	}
	workers := make([]worker, r.Threads())
	before := r.tally.iters
	var running sync.WaitGroup
	for i := range workers {
		w := &workers[i]
		w.run, w.rand, w.tally = *r.Phase(1), *NewRand(r.Rand.Uint64()), *r.tally
		w.run.Rand, w.run.tally, w.run.config.Threads = &w.rand, &w.tally, 1
		w.tally.lessons, w.run.onTurn = nil, nil
		w.run.otherThreads = (r.otherThreads+1)*len(workers) - 1
		if mayAim && !r.Timed() {
			w.run.goal = r.goal.fork()
		}
		if !Submission {
			w.run.forkGauges()
		}
		running.Add(1)
		go func(thread int) {
			defer running.Done()
			work(thread, &w.run)
		}(i)
	}
	running.Wait()
	for i := range workers {
		r.tally.iters += workers[i].tally.iters - before
		r.Fail(workers[i].tally.err)
		if mayAim {
			r.goal.join(workers[i].run.goal)
		}
		if spare := workers[i].tally.spareTime; spare != "" {
			r.tally.spareTime = spare
		}
		for _, warning := range workers[i].tally.warnings {
			r.Warn(warning)
		}
	}
}
