package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// mayList is true unless the bundler knows that no state lists its moves.
const mayList = true

// tabuOf returns a tabu search on the walker's state, or nil if that cannot list its moves or the options forbid it.
func tabuOf[M any, S solver.State[S]](w *Walker[S], options GeneticOptions) func(phase *solver.Run) {
	if options.NoTabu {
		return nil
	}
	if !solver.Submission && w.run.Checking() {
		check.Ability[solver.Lister[M]](w.search, w.state)
	}
	if mayList {
		if lister, ok := any(w.state).(solver.Lister[M]); ok {
			return newTabuSearch(w, lister, 0).spend
		}
	}
	return nil
}

func (e *evolution[S]) improveMember(member *individual[S]) {
	e.improve(member, e.ParentAnneal*e.plan.childLength, cooler)
	e.population.recount()
}

// improve searches from an individual for a share of the whole budget, and rates it.
// The individual becomes the best state met, and the walker stays on the last.
func (e *evolution[S]) improve(one *individual[S], length float64, as role) {
	w := e.walker
	w.run.Spend(1)
	if e.nursery.method != unimproved {
		w.load(one.state)
		w.reset()
		w.course = w.share(length)
		switch {
		case e.nursery.method == byAnnealing:
			w.cool(w.course, e.nursery.tempsOf(as))
		case e.plan.isMeasured:
			e.searchUntilIdle(length)
		default:
			e.nursery.tabu(w.course)
		}
		one.state.CopyFrom(w.Best())
	} else if w.adaptive != nil || w.observe != nil {
		w.load(one.state)
		w.reset()
		w.batch(unitThresholds[:0], 0) // no moves, but the walker keeps time
	}
	e.rate(one)
	if w.adapted > e.ratedAt {
		e.rateAnew()
	}
}

// searchUntilIdle takes about the given length, but more for a tabu search that still sets records, and less for one that does not.
func (e *evolution[S]) searchUntilIdle(length float64) {
	const stretches, idleStretches = 5, 3
	w := e.walker
	for idle := 0; idle < idleStretches && !w.run.Done(); {
		before := w.bestStanding()
		e.nursery.tabu(w.share(length / stretches))
		idle++
		if w.bestStanding().beats(before) {
			idle = 0
		}
	}
}

// rateAnew follows a change in the meaning of the score.
func (e *evolution[S]) rateAnew() {
	e.ratedAt = e.walker.adapted
	e.rate(&e.given)
	if e.plan.backcrosses {
		e.rate(&e.beforeAnneal)
	}
	for i := range e.population.members {
		e.rate(&e.population.members[i])
	}
	e.population.recount()
}

func (e *evolution[S]) rate(one *individual[S]) {
	w := e.walker
	if w.adaptive != nil {
		any(one.state).(solver.Adaptive).Adapt(w.adapted)
	}
	one.standing = standing{level: w.scoreOf(one.state), feasible: true}
	if w.judge != nil {
		one.judged, one.feasible = any(one.state).(solver.Judged).Judge()
	}
	one.identity = identify(one.state, one.level.value())
	if tellsScores {
		w.announce(one.standing, one.state)
	}
}

func (e *evolution[S]) randomize(state S) {
	if run := e.walker.run; !solver.Submission && run.Checking() {
		check.Randomize(run, state)
	} else {
		state.Randomize(run.Rand)
	}
}

// mutate gives a state its own mutation, or else one random move.
func (w *Walker[S]) mutate(state S) {
	if mutator, ok := any(state).(solver.Mutator); ok {
		mutator.Mutate(w.run.Rand)
		return
	}
	w.load(state)
	w.ahead = false // the walker only lends its moves
	w.kick(1)
	state.CopyFrom(w.state)
}
