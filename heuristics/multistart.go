package heuristics

import (
	"errors"

	"github.com/yaki/yaki/solver"
)

// MultiStart splits the budget evenly between several searches, each on its own
// copy of the state, and leaves the best outcome in state. To start from
// different points, randomise or build the copy inside search.
func MultiStart[S solver.Copier[S]](run *solver.Run, state S, starts int, search func(*solver.Run, S) (Result, error)) (Result, error) {
	origin, work := solver.Clone(state), solver.Clone(state)
	best := bestOutcome[S]{state: state, err: ErrNoSolution}
	for i := 0; i == 0 || i < starts && !run.Done(); i++ {
		share := 1.0
		if i < starts {
			share /= float64(starts - i)
		}
		work.CopyFrom(origin)
		result, err := search(run.Phase(share), work)
		best.offer(work, result, err)
	}
	return best.result, best.err
}

// Parallel runs a search on each of the run's threads, each on its own copy of
// the state with its own random stream, and leaves the best outcome in state.
// With one thread it just calls search.
func Parallel[S solver.Copier[S]](run *solver.Run, state S, search func(*solver.Run, S) (Result, error)) (Result, error) {
	threads := run.Threads()
	if threads == 1 {
		return search(run, state)
	}
	states, results, errs := make([]S, threads), make([]Result, threads), make([]error, threads)
	run.OnThreads(func(i int, run *solver.Run) {
		states[i] = solver.Clone(state)
		results[i], errs[i] = search(run, states[i])
	})
	best := bestOutcome[S]{state: state, err: ErrNoSolution}
	for i := range states {
		best.offer(states[i], results[i], errs[i])
	}
	return best.result, best.err
}

// bestOutcome keeps the best of several outcomes. A search that found nothing is
// passed over, but any other error spoils the whole.
type bestOutcome[S solver.Copier[S]] struct {
	state  S
	result Result
	err    error
}

func (p *bestOutcome[S]) offer(state S, result Result, err error) {
	p.result.Iters += result.Iters
	empty := errors.Is(p.err, ErrNoSolution)
	switch {
	case p.err != nil && !empty:
	case err == nil && (empty || result.Score > p.result.Score):
		p.state.CopyFrom(state)
		result.Iters = p.result.Iters
		p.result, p.err = result, nil
	case err != nil && !errors.Is(err, ErrNoSolution):
		p.err = err
	}
}
