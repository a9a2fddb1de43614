package heuristics

import (
	"fmt"
	"math"
)

const (
	// A gain is rounding error if it is below these shares of the score and of the largest gain.
	scoreRounding, gainRounding = 1e-13, 1e-9
	// Under a time budget, copies of the best state get this share of a walker's time,
	// after a first few that are free.
	copyAllowance, freeCopies = 0.02, 8
)

// exactSum adds up gains, and carries what rounding would lose. So small gains count
// beside a huge offset or penalty.
type exactSum struct{ high, low float64 }

func (s *exactSum) add(x float64) {
	sum := s.high + x
	absorbed := sum - s.high
	s.low += (s.high - (sum - absorbed)) + (x - absorbed)
	s.high = sum
}

func (s exactSum) minus(other exactSum) float64 { return (s.high - other.high) + (s.low - other.low) }

func (s exactSum) value() float64 { return s.high + s.low }

// standing is how good a state is.
type standing struct {
	// level is the score that the search climbs.
	level exactSum
	// judged and feasible are what a solver.Judged state says of itself.
	judged   float64
	feasible bool
}

// beats puts feasible states first. Where the judge sees no difference, the search's own score decides.
func (s standing) beats(other standing) bool {
	switch {
	case s.feasible != other.feasible:
		return s.feasible
	case s.feasible && s.judged != other.judged:
		return s.judged > other.judged
	default:
		return s.level.minus(other.level) > 0
	}
}

// isLevelWith allows for the rounding in a sum of gains.
func (s standing) isLevelWith(other standing) bool {
	return math.Abs(s.level.minus(other.level)) <= scoreRounding*math.Abs(s.level.value())
}

// ledger is all that a walker knows of its state and its best state.
type ledger struct {
	standing
	record standing
	// ahead says that the state is better than the best state's copy. That copy is
	// made only when the walk is about to leave the state.
	ahead bool
	// tie, when positive, counts a state that is this near the best as ahead too.
	tie float64
	// records counts the copies that were a clear improvement.
	records int64

	counts             Counts
	illegalInARow      int64
	noise, largestGain float64
	adapted            float64
	// weighedAt is the steered weight under which the level was taken.
	weighedAt float64
	// feasibleVisits counts the arrivals at a state that its judge takes.
	feasibleVisits int64
	// rescored says that two states were compared by Score, and not by exact gains.
	rescored bool
}

// copyBudget limits the time that goes into copies of the best state. All are shares of
// the run's budget, so under an iteration budget copies are free.
type copyBudget struct{ copyCost, copyCredit, lastProgress float64 }

func (w *Walker[S]) measureCopy() {
	w.copyCost = 1
	for range 2 {
		before := w.run.Progress()
		w.best.CopyFrom(w.state)
		w.copyCost = min(w.copyCost, w.run.Progress()-before)
	}
	w.copyCredit = min(freeCopies*w.copyCost, copyAllowance)
}

// resume keeps a pause from earning copies.
func (w *Walker[S]) resume() {
	if tellsScores {
		w.announceBest()
	}
	w.lastProgress = w.run.Progress()
}

func (w *Walker[S]) earnCopies(progress float64) {
	w.copyCredit += copyAllowance * (progress - w.lastProgress)
	w.lastProgress = progress
}

// Score returns the state's score, as the sum of the gains so far.
func (w *Walker[S]) Score() float64 {
	score := w.level.value()
	if w.isBlurred(score) {
		return w.state.Score()
	}
	return score
}

// isBlurred holds for a sum of gains in which a huge penalty has come and gone.
func (w *Walker[S]) isBlurred(score float64) bool {
	return w.largestGain*gainRounding > math.Abs(score)
}

// Best returns the best state met, which must not be changed, and is valid until the next
// move. For a solver.Judged state it is the best feasible one, if there has been any.
func (w *Walker[S]) Best() S {
	if w.ahead || !w.record.feasible {
		return w.state
	}
	return w.best
}

func (w *Walker[S]) bestStanding() standing {
	if w.ahead || !w.record.feasible {
		return w.standing
	}
	return w.record
}

// takeBestOf makes another walker's best state this one's only state.
func (w *Walker[S]) takeBestOf(other *Walker[S]) {
	if other != w {
		w.load(other.Best())
		w.reset()
	}
}

// ReturnToBest puts the walker back on its best state.
func (w *Walker[S]) ReturnToBest() {
	if w.ahead || !w.record.feasible {
		return
	}
	w.load(w.best)
	w.standing = w.record
}

// reset makes the state the best state, whatever came before.
func (w *Walker[S]) reset() {
	w.level = w.scoreOf(w.state)
	w.record = standing{}
	w.compare()
}

// rescore takes note of a change that was not a move. The best state must be saved.
func (w *Walker[S]) rescore() {
	w.level = w.scoreOf(w.state)
	if w.record.feasible {
		w.record.level = w.scoreOf(w.best)
		w.rescored = true
	}
	w.compare()
}

func (w *Walker[S]) scoreOf(state S) exactSum {
	score := state.Score()
	if !finite(score) {
		w.run.Fail(notFinite("the state's score", score))
	}
	return exactSum{high: score}
}

func (w *Walker[S]) reviseNoise() {
	w.noise = min(math.Abs(w.level.value())*scoreRounding, w.largestGain*gainRounding)
}

// arrive books a move that was kept.
func (w *Walker[S]) arrive(gain float64) {
	size := math.Abs(gain)
	switch {
	case size <= w.noise:
		w.counts.Equal++
	case gain > 0:
		w.counts.Better++
	default:
		w.counts.Worse++
	}
	if size > w.largestGain {
		w.largestGain = size
	}
	w.level.add(gain)
	w.compare()
}

// compare decides whether the state is ahead of the best.
func (w *Walker[S]) compare() {
	w.feasible = true
	if mayJudge && w.judge != nil {
		w.judged, w.feasible = w.judge.Judge()
		if w.feasible {
			w.feasibleVisits++
		}
	}
	switch {
	case !w.feasible || !w.record.feasible:
		w.ahead = w.feasible
	case w.judged != w.record.judged:
		w.ahead = !(w.judged < w.record.judged) // lets NaN through, for Finish to report
	default:
		w.ahead = w.level.minus(w.record.level) > -w.tie
	}
}

// clearlyAhead reports whether the state leads by more than a tie or rounding.
func (w *Walker[S]) clearlyAhead() bool {
	return w.ahead && (!w.record.feasible || w.judged > w.record.judged || w.level.minus(w.record.level) > w.noise+w.tie)
}

// saveBefore copies the best state if a move with this gain could lose it, unless copies
// have had their share of the time. That happens only to a large state on a steady climb,
// which will soon pass this record anyway.
func (w *Walker[S]) saveBefore(gain float64) {
	if (gain < 0 || w.judge != nil) && (w.copyCredit >= 0 || !w.record.feasible) {
		w.copyCredit -= w.copyCost
		w.save()
	}
}

func (w *Walker[S]) save() {
	if !w.ahead {
		return
	}
	if w.onSave != nil {
		w.onSave()
	}
	if w.clearlyAhead() {
		w.records++
	}
	w.best.CopyFrom(w.state)
	w.record, w.ahead = w.standing, false
}

// requirePrecision fails a search that compared states by scores too large to show its gains.
func (w *Walker[S]) requirePrecision() {
	const (
		exactWholes = 1 << 53
		// The largest gain must span this many of the score's smallest steps.
		leastSteps = 16
		probes     = 100
	)
	size := math.Abs(w.level.value())
	resolution := math.Nextafter(size, math.MaxFloat64) - size
	exact := size < exactWholes && w.largestGain == math.Trunc(w.largestGain)
	tooCoarse := w.rescored && w.counts.Better > 0 && w.largestGain < leastSteps*resolution && !exact
	// At an optimum only rounding errors are kept, but other moves lose much.
	for i := 0; tooCoarse && i < probes; i++ {
		loss := -w.probe()
		tooCoarse = loss < leastSteps*resolution || loss >= -noFloor
	}
	if tooCoarse {
		w.run.Fail(fmt.Errorf("this search compares whole scores, but near %.3g they go in steps of %v, and no move gained more than %v; take the constant part out of Score",
			w.level.value(), resolution, w.largestGain))
	}
}
