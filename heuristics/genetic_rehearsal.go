package heuristics

import "github.com/yaki/yaki/solver"

// rehearse lets the checker see moves on random states and on children, however small the budget is. The search then goes on as if it had not.
func (e *evolution[S]) rehearse() {
	const rounds, moves = 3, 40
	w := e.walker
	stream, counts := *w.run.Rand, w.counts
	moveFrom := func(state S) {
		w.load(state)
		w.reset()
		if e.nursery.method != unimproved {
			e.descend(solver.NewRun(solver.Config{Iters: moves}))
		}
		if w.run.Reached() {
			e.keepWalkersBest()
		}
	}
	moveFrom(e.given.state) // a fault that shows here is not one of Randomize or Cross
	stranger, child := solver.Clone(e.given.state), solver.Clone(e.given.state)
	for range rounds {
		e.randomize(stranger)
		moveFrom(stranger)
		e.cross(child, e.given.state, stranger)
		moveFrom(child)
	}
	w.load(e.given.state)
	w.reset()
	*w.run.Rand, w.counts = stream, counts
}
