package solver

import (
	"math"
	"sync/atomic"
)

// mayAim is true unless the bundler knows that nothing calls UntilScore or UntilBound, and so can drop the code for it.
const mayAim = true

// goal is a score that ends the phases which have it.
type goal struct {
	score float64
	// outer is that of the run which this phase is part of.
	outer *goal
	// isAsked marks a tool's goal, which is in the scores that the solver states.
	isAsked bool
	// isBound says that the phase searches in the scores of the run that it is part of.
	isBound bool
	reached int32
}

// UntilScore returns a run over the budget that is left, which ends once a search has a feasible solution with
// at least this score. The run that it came from goes on.
func (r *Run) UntilScore(target float64) *Run { return r.until(goal{score: target}) }

// UntilBound is UntilScore for a score that no answer can beat. The search is still for the answer, so the run's own target holds too.
func (r *Run) UntilBound(bound float64) *Run { return r.until(goal{score: bound, isBound: true}) }

func (r *Run) until(own goal) *Run {
	phase := r.Phase(1)
	own.outer = r.goal
	phase.goal = &own
	return phase
}

// Reached reports whether the run has ended because its target was reached.
func (r *Run) Reached() bool {
	if mayAim {
		for g := r.goal; g != nil; g = g.outer {
			if atomic.LoadInt32(&g.reached) != 0 {
				return true
			}
		}
	}
	return false
}

// Found tells the run of a feasible solution, in a score of which more is better. That draws the curve of the
// best score against time, and ends the run at its target. Yaki's searches do it themselves.
func (r *Run) Found(score float64) {
	if !Submission {
		r.FoundBy(0, score)
	} else if mayAim {
		r.goal.offer(score, score)
	}
}

// offer is given a solution's score in the search, and its merit by what the solver states.
func (g *goal) offer(score, merit float64) {
	const rounding = 1e-12
	if g == nil {
		return
	}
	if g.isBound {
		g.outer.offer(score, merit)
	}
	if g.isAsked {
		score = merit
	}
	if score >= g.score-rounding*math.Abs(g.score) {
		atomic.StoreInt32(&g.reached, 1)
	}
}

// fork returns the goal of a thread that must not hear of the others, so that it repeats exactly.
func (g *goal) fork() *goal {
	if g == nil {
		return nil
	}
	own := *g
	own.outer = g.outer.fork()
	return &own
}

// join notes what a thread has reached.
func (g *goal) join(forked *goal) {
	for ; g != forked; g, forked = g.outer, forked.outer {
		g.reached |= forked.reached
	}
}
