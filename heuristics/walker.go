package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

const (
	// A state has no legal move when this many draws in a row gave none.
	stuckAfter = 1 << 22
	// An Adaptive state hears of progress in steps of this size.
	adaptStep = 0.01
)

// These are true unless the bundler knows that no state has the ability, and so can drop the code for it.
const (
	mayJudge = true
	mayAdapt = true
	maySteer = true
)

// Walker takes a state through random moves, and keeps the best state met. Every local
// search is a loop on it, and a loop of your own is checked, profiled and bundled alike.
// Make one with NewWalker, NewTrialWalker or NewMixedWalker. Between calls it is paused.
type Walker[S solver.State[S]] struct {
	run         *solver.Run
	state, best S
	judge       solver.Judged
	adaptive    solver.Adaptive
	steering    *steering
	search      recorder.Search
	journal     journalled
	ledger

	// bind sets sweep and probe for the walker's own state.
	bind func(w *Walker[S])
	// sweep makes one move for each threshold, with floor = threshold × temp.
	sweep func(thresholds []float64, temp float64)
	// probe returns the gain of a random move, or Rejected, and keeps nothing.
	probe func() float64

	meter solver.Meter
	// course is the budget along which the profiler draws the cooling, if any.
	course *solver.Run
	// observe, if set, is called after each batch of moves. champion gives it the best
	// state of a search that has more than this walker's.
	observe  func(w *Walker[S], temp float64, finished bool)
	champion func() S
	// onSave, if set, is called before each new best state is copied.
	onSave func()

	copyBudget
	// announced is the best score that the run has been told of, if hasAnnounced.
	announced    float64
	hasAnnounced bool

	firstIter int64
	// shortfalls gathers the warnings for the search's result.
	shortfalls Result
}

// journalled is a state that embeds an undo.Journal.
type journalled interface{ BeginMoves() }

// beginMoves keeps Undo from taking back what was written outside a Try.
func (w *Walker[S]) beginMoves() {
	if w.journal != nil {
		w.journal.BeginMoves()
	}
}

// Counts says what became of a walker's moves. The rest were rejected.
type Counts struct {
	// Moves counts all draws, and Illegal those that gave no move.
	Moves, Illegal int64
	// Better, Equal and Worse count the moves that were kept.
	Better, Equal, Worse int64
}

func newWalker[S solver.State[S]](run *solver.Run, state S, bind func(*Walker[S])) *Walker[S] {
	w := &Walker[S]{run: run.Phase(1), state: state, best: solver.Clone(state), bind: bind, firstIter: run.Iters()}
	if !solver.Submission {
		w.search = recorder.Begin(run.Name(), state)
		w.run = check.FairShare(w.run, w.search)
		w.firstIter = w.run.Iters()
	}
	w.attach()
	w.measureCopy()
	if w.adaptive != nil {
		w.adaptive.Adapt(0)
	}
	if maySteer {
		w.startSteering()
	}
	w.reset()
	return w
}

func (w *Walker[S]) attach() {
	w.judge, _ = any(w.state).(solver.Judged)
	w.adaptive, _ = any(w.state).(solver.Adaptive)
	w.journal, _ = any(w.state).(journalled)
	w.meter = w.run.Meter()
	w.bind(w)
}

// Walk makes a number of moves at a temperature, by the Metropolis rule: a loss is kept
// with the chance exp(-loss/temp). At zero it climbs. The moves count against the budget.
// It returns false if the budget ended first, the run failed, or no legal move is left.
func (w *Walker[S]) Walk(moves int, temp float64) bool {
	if !(temp >= 0 && finite(temp)) {
		w.run.Fail(badTemperature(temp))
	}
	w.course = w.run
	w.resume()
	for begun := false; moves > 0; begun = true {
		n := w.meter.NextUpTo(moves)
		if n == 0 && !begun {
			w.meter = w.run.Meter() // the old one takes a long pause for a slow move
			n = w.meter.NextUpTo(moves)
		}
		if n == 0 || !w.step(n, temp) {
			return false
		}
		moves -= n
	}
	return w.run.Err() == nil
}

// cool spends a phase going through a table of temperatures.
func (w *Walker[S]) cool(phase *solver.Run, temps []float64) {
	w.resume()
	meter := phase.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		if !w.step(n, temps[int(meter.Progress*float64(len(temps)))]) {
			return
		}
	}
}

// step makes one batch of moves at a temperature, and reports whether to go on.
func (w *Walker[S]) step(n int, temp float64) bool {
	thresholds := metropolisThresholds()
	return w.batch(thresholds[w.run.Rand.Intn(len(thresholds)-n+1):][:n], temp)
}

func (w *Walker[S]) batch(thresholds []float64, temp float64) bool {
	before, n := w.counts, int64(len(thresholds))
	if maySteer {
		w.weigh()
	}
	w.beginMoves()
	w.sweep(thresholds, temp)
	w.counts.Moves += n
	w.illegalInARow += n
	if w.counts.Illegal-before.Illegal < n {
		w.illegalInARow = 0
	}
	w.reviseNoise()
	if tellsScores {
		w.announceBest()
	}
	if !solver.Submission && recorder.Counting() {
		traceCooling(w, before, temp)
	}
	if !solver.Submission && recorder.FrameDue() {
		filmWalker(w, temp)
	}
	w.keepUp()
	if w.observe != nil {
		w.observe(w, temp, false)
	}
	return w.illegalInARow < stuckAfter || w.adaptive != nil
}

// keepUp reads the clock, and tells an Adaptive state when enough time has passed.
func (w *Walker[S]) keepUp() {
	progress := w.run.Progress()
	w.earnCopies(progress)
	if maySteer {
		w.steer(progress)
	}
	if mayAdapt && w.adaptive != nil && progress >= w.adapted+adaptStep && progress < 1 {
		w.adapt(progress)
	}
}

func (w *Walker[S]) adapt(progress float64) {
	w.save()
	w.adapted = progress
	w.adaptive.Adapt(progress)
	any(w.best).(solver.Adaptive).Adapt(progress)
	w.rescore()
}

func (w *Walker[S]) load(other S) {
	w.state.CopyFrom(other)
	if w.adaptive != nil {
		w.adaptive.Adapt(w.adapted)
	}
}

// State returns the state that is being walked. To change it other than by
// moves, use Change or Restart.
func (w *Walker[S]) State() S { return w.state }

// Change alters the problem, as a new observation does. Earlier states lack the change, so the altered state becomes the best one.
func (w *Walker[S]) Change(alter func(state S)) {
	alter(w.state)
	w.reset()
}

// Restart moves to another solution of the same problem. The best state so far is kept.
func (w *Walker[S]) Restart(alter func(state S)) {
	w.save()
	alter(w.state)
	w.rescore()
}

// Counts returns the counts of the moves so far.
func (w *Walker[S]) Counts() Counts { return w.counts }

// Clone returns a walker with its own copies of the state and the best state. It shares
// the run, and so the budget and the random stream.
func (w *Walker[S]) Clone() *Walker[S] {
	clone := &Walker[S]{}
	clone.CopyFrom(w)
	return clone
}

// CopyFrom restores the state, the best state and the counts from another walker, such
// as an earlier Clone. It costs two copies of a state.
func (w *Walker[S]) CopyFrom(src *Walker[S]) {
	if w.bind == nil {
		w.run, w.bind, w.firstIter, w.copyCost = src.run, src.bind, src.firstIter, src.copyCost
		w.search, w.steering = src.search, src.steering
		w.state, w.best = solver.Clone(src.state), solver.Clone(src.best)
		w.attach()
	} else {
		w.state.CopyFrom(src.state)
		w.best.CopyFrom(src.best)
	}
	w.ledger = src.ledger
}

// Finish leaves the best state met in the walker's state, and returns its score.
// The walker can go on from there.
func (w *Walker[S]) Finish() (Result, error) {
	w.ReturnToBest()
	if maySteer {
		w.restoreWeight()
	}
	result, feasible := Result{Iters: w.run.Iters() - w.firstIter, Warning: w.shortfalls.Warning}, true
	if w.judge != nil {
		result.Score, feasible = w.judge.Judge()
	} else {
		result.Score = w.state.Score()
	}
	if !finite(result.Score) {
		w.run.Fail(notFinite("the state's score", result.Score))
	}
	w.requirePrecision()
	if !solver.Submission {
		w.search.Reached(result.Score)
	}
	if !feasible && w.run.Err() == nil {
		return result, ErrNoSolution
	}
	return result, w.run.Err()
}
