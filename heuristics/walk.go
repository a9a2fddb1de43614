package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// A state has no legal move when this many draws in a row gave none.
	stuckAfter = 1 << 22
	// Under a time budget, copies of the best state get this share of it.
	copyAllowance = 0.05
	// An Adaptive state hears of progress in steps of this size.
	adaptStep = 0.01
)

// walk is the part that all local searches share: it takes a state through
// moves and keeps the best state met. The best is copied only when the walk is
// about to leave it.
type walk[S solver.State[S]] struct {
	// sweep makes one move for each threshold, with floor = threshold × temp. They
	// are at most a batch, cut from newThresholds.
	sweep func(thresholds []float32, temp float64)
	// probe returns the gain of a random move, or Rejected, and keeps nothing.
	probe func() float64

	run         *solver.Run
	state, best S
	judge       solver.Judged
	adaptive    solver.Adaptive

	score float64 // the search score of state
	// record is the best value met, and saved is the value of best. While
	// unsaved is set, only state has the record.
	record, saved float64
	unsaved       bool
	// tie, when positive, makes a state that equals the record count as new.
	tie    float64
	onSave func()

	// A loss no larger than noise is rounding error. worse counts the accepted
	// losses beyond it, and illegal the draws without a move.
	noise                 float64
	worse, illegal, stuck int

	copyCost, copiesMade, adapted float64
	firstIter                     int64
}

func newWalk[S solver.State[S]](run *solver.Run, state S) *walk[S] {
	w := &walk[S]{run: run, state: state, best: solver.Clone(state), firstIter: run.Iters(), copyCost: 1}
	w.judge, _ = any(state).(solver.Judged)
	w.adaptive, _ = any(state).(solver.Adaptive)
	// Copies spend no iterations, so they are free under an iteration budget.
	for i := 0; i < 2; i++ {
		before := run.Progress()
		w.best.CopyFrom(state)
		w.copyCost = math.Min(w.copyCost, run.Progress()-before)
	}
	w.reset()
	w.adapt(0)
	return w
}

// reset forgets the best state and starts again from what state now holds.
func (w *walk[S]) reset() {
	w.record, w.saved, w.unsaved = math.Inf(-1), math.Inf(-1), false
	w.rescore()
}

// rescore takes note of a change of state that was not a move.
func (w *walk[S]) rescore() {
	if w.score = w.state.Score(); !finite(w.score) {
		w.run.Fail(notFinite("the state's score", w.score))
	}
	w.noise = math.Abs(w.score) * 1e-15
	w.arrive(0)
}

// mustSave reports whether a move with this gain could lose the record.
func (w *walk[S]) mustSave(gain float64) bool {
	return w.unsaved && (gain < 0 || w.judge != nil)
}

// arrive books a move that was made.
func (w *walk[S]) arrive(gain float64) {
	w.score += gain
	if gain < -w.noise {
		w.worse++
	}
	value, feasible := w.score, true
	if w.judge != nil {
		value, feasible = w.judge.Judge()
	}
	if feasible && value > w.record-w.tie {
		w.record, w.unsaved = value, true
	}
}

// leave saves the record before a move, unless copies have had their share of
// the time. That happens only to a large state on a steady climb, which will
// soon pass this record anyway.
func (w *walk[S]) leave() {
	if w.copiesMade < 64 || w.copiesMade*w.copyCost <= copyAllowance*w.adapted+1e-3 {
		w.copiesMade++
		w.save()
	} else {
		w.record, w.unsaved = w.saved, false
	}
}

func (w *walk[S]) save() {
	if w.unsaved {
		if w.onSave != nil {
			w.onSave()
		}
		w.best.CopyFrom(w.state)
		w.saved, w.unsaved = w.record, false
	}
}

// advance makes n moves at one temperature and reports whether to go on.
func (w *walk[S]) advance(n int, temp float64, thresholds []float32) bool {
	w.illegal = 0
	w.sweep(thresholds[w.run.Rand.Intn(len(thresholds)-n+1):][:n], temp)
	if w.stuck += n; w.illegal < n {
		w.stuck = 0
	}
	if progress := w.run.Progress(); progress >= w.adapted+adaptStep && progress < 1 {
		w.adapt(progress)
	}
	return w.stuck < stuckAfter || w.adaptive != nil
}

func (w *walk[S]) adapt(progress float64) {
	if w.adapted = progress; w.adaptive == nil {
		return
	}
	w.save()
	w.adaptive.Adapt(progress)
	if w.judge == nil {
		// The record was measured by the old score.
		any(w.best).(solver.Adaptive).Adapt(progress)
		w.saved = w.best.Score()
		w.record = w.saved
	}
	w.rescore()
}

// restore moves the walk to a state that it has met before.
func (w *walk[S]) restore(from S) {
	w.state.CopyFrom(from)
	if w.adaptive != nil {
		w.adaptive.Adapt(w.adapted)
	}
	w.rescore()
}

// finish leaves the best state in state.
func (w *walk[S]) finish() (Result, error) {
	if !w.unsaved && finite(w.saved) {
		w.state.CopyFrom(w.best)
	}
	result, feasible := Result{Iters: w.run.Iters() - w.firstIter}, true
	if w.judge != nil {
		result.Score, feasible = w.judge.Judge()
	} else {
		result.Score = w.state.Score()
	}
	if !finite(result.Score) {
		w.run.Fail(notFinite("the state's score", result.Score))
	}
	if !feasible && w.run.Err() == nil {
		return result, ErrNoSolution
	}
	return result, w.run.Err()
}
