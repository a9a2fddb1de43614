package heuristics

import (
	"fmt"

	"github.com/yaki/yaki/solver"
)

// Snapshot is what an observer hears. Its states must not be changed, and are valid
// only during the call.
type Snapshot[S any] struct {
	// Progress is the share of the search's budget that is spent, from 0 to 1.
	Progress, Temp float64
	// Score is that of State, the state being walked.
	Score       float64
	State, Best S
}

// Observer watches a local search. Observe makes one.
type Observer interface {
	// watch gets a *Walker, whose type of state the options cannot know.
	watch(walker any)
}

// Observe returns an observer that calls hear a number of times, spread evenly over the
// budget, and once more with the result. It is not called more often than once for each
// batch of moves. Observing does not change a search under an iteration budget.
func Observe[S solver.State[S]](times int, hear func(Snapshot[S])) Observer {
	return &observer[S]{times, hear}
}

type observer[S solver.State[S]] struct {
	times int
	hear  func(Snapshot[S])
}

func (o *observer[S]) watch(walker any) {
	first, ok := walker.(*Walker[S])
	if !ok {
		panic(fmt.Sprintf("heuristics: the observer is for a %T, but the search has a %T", first, walker))
	}
	heard := 0
	first.observe = func(w *Walker[S], temp float64, finished bool) {
		progress := w.run.Progress()
		due := int(progress*float64(o.times)) + 1
		if finished || due > heard && progress < 1 {
			heard = due
			best := w.Best()
			if w.champion != nil && !finished {
				best = w.champion()
			}
			o.hear(Snapshot[S]{progress, temp, w.Score(), w.state, best})
		}
	}
}

// observedBy starts a search's observer, if it has one.
func (w *Walker[S]) observedBy(observer Observer) {
	if observer != nil {
		observer.watch(w)
	}
}

// conclude is Finish for a whole search.
func (w *Walker[S]) conclude() (Result, error) {
	result, err := w.Finish()
	if w.illegalInARow >= stuckAfter {
		result.warn(w.run, "the search ended early, as the state has no legal move")
	}
	if w.observe != nil {
		w.observe(w, 0, true)
	}
	return result, err
}
