package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Schedule gives the temperature at a share of the budget, from 0 to 1. It is
// called only to fill a table.
type Schedule func(start, end, progress float64) float64

// Geometric cools by a constant factor.
func Geometric(start, end, progress float64) float64 { return start * math.Pow(end/start, progress) }

// Linear cools by a constant amount.
func Linear(start, end, progress float64) float64 { return start + (end-start)*progress }

// AnnealOptions configures annealing.
type AnnealOptions struct {
	// StartTemp and EndTemp are in units of score. One that is zero is found by
	// short anneals, which take at most a fifth of the budget and whose gains are kept.
	StartTemp, EndTemp float64
	// Schedule leads from one to the other. Nil means Geometric.
	Schedule Schedule
	// Stall is ReturnToBest or RotatePool. Nil means that the search just goes on.
	Stall StallRule
	// Observer comes from Observe. Nil means none.
	Observer Observer
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Anneal runs simulated annealing until the budget ends.
func Anneal[M any, S solver.Local[M, S]](run *solver.Run, state S, options AnnealOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return anneal(NewWalker(run, state), options)
}

// AnnealTrial is Anneal for moves that are made, scored and undone.
func AnnealTrial[S solver.Trial[S]](run *solver.Run, state S, options AnnealOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return anneal(NewTrialWalker(run, state), options)
}

// AnnealMixed is Anneal for a state with both priced and tried moves.
func AnnealMixed[M any, S solver.Mixed[M, S]](run *solver.Run, state S, options AnnealOptions) (Result, error) {
	if mayBeTuned {
		run = run.Named(options.Name)
	}
	return anneal(NewMixedWalker(run, state), options)
}

func anneal[S solver.State[S]](w *Walker[S], options AnnealOptions) (Result, error) {
	w.observedBy(options.Observer)
	c := w.planCooling("Anneal", options)
	onStall := func(int) {}
	if options.Stall != nil {
		onStall = options.Stall(w)
	}
	w.follow(c, onStall)
	result, err := w.conclude()
	return c.noteIn(result), err
}

// follow anneals for the rest of the budget. onStall hears of each batch of moves.
func (w *Walker[S]) follow(c *cooling, onStall func(moves int)) {
	w.course = w.run.Phase(1)
	w.resume()
	watch := w.watchCourse(c.automatic)
	meter := w.course.Meter()
	for moves := meter.Next(); moves > 0; moves = meter.Next() {
		if !w.step(moves, c.tempAt(meter.Progress)) {
			break
		}
		onStall(moves)
		if watch.hasGoneWrong(meter.Progress) {
			watch.recover(c, meter.Progress)
			break
		}
	}
	if c.lessons != nil {
		c.lessons.areShort = w.counts.Moves <= shortAnneal
	}
}
