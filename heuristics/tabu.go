package heuristics

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// A state has no move left when this many lists in a row were empty.
const emptyLists = 100

// TabuOptions configures tabu search.
type TabuOptions struct {
	// Tenure is the mean number of steps for which an attribute may not come back. Zero means that the search steers it.
	Tenure int
	// Observer comes from Observe. Nil means none.
	Observer Observer
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Tabu runs tabu search until the budget ends. Each step makes the best listed move, even at a loss, that brings back
// nothing which a recent step has replaced. A move that would set a record is always allowed. A step is one iteration.
func Tabu[M any, S interface {
	solver.State[S]
	solver.Lister[M]
}](run *solver.Run, state S, options TabuOptions) (Result, error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	if options.Tenure < 0 {
		run.Fail(fmt.Errorf("the tenure is %d; it must not be negative", options.Tenure))
	}
	w := newWalker(run, state, func(w *Walker[S]) {
		w.probe = func() float64 { return solver.Rejected }
	})
	w.observedBy(options.Observer)
	w.course = w.run
	newTabuSearch[M](w, state, options.Tenure).spend(w.run)
	return w.conclude()
}

// tabuSearch takes a walker's state through the steps of tabu search.
type tabuSearch[M any, S solver.State[S]] struct {
	*Walker[S]
	lister    solver.Lister[M]
	estimator solver.Estimator
	tally     *moveTally
	memory    *tabuMemory
	// peak is the highest level since the score last changed its meaning, and leftAt the level after the last step.
	peak, leftAt exactSum
	emptyInARow  int

	listed   solver.Moves[M]
	replaced solver.Attributes
	// A tabu move is allowed if it gains more than aspiration.
	aspiration float64
	// allowed is the best move that may be made, and anyMove one that is drawn from all that the list has shown.
	allowed, anyMove candidate[M]
}

// candidate is a listed move. Of several that are as good, the one with the highest random lot is made. A lot of zero means no move.
type candidate[M any] struct {
	move M
	gain float64
	lot  uint64
}

// newTabuSearch is given the walker's own state as its lister.
func newTabuSearch[M any, S solver.State[S]](w *Walker[S], lister solver.Lister[M], tenure int) *tabuSearch[M, S] {
	t := &tabuSearch[M, S]{Walker: w, lister: lister, memory: newTabuMemory(tenure)}
	t.estimator, _ = lister.(solver.Estimator)
	t.listed.Take = t.consider
	if !solver.Submission && w.run.Checking() {
		t.lister = check.WrapLister(w.run, w.state, lister)
	} else if !solver.Submission && recorder.Counting() {
		t.lister, t.tally = countListed(w, lister)
	}
	return t
}

// spend searches for a phase, from the walker's state and with nothing tabu.
func (t *tabuSearch[M, S]) spend(phase *solver.Run) {
	randomMoves := t.sweep
	t.sweep = func(thresholds []float64, _ float64) { t.makeSteps(len(thresholds)) }
	t.resume()
	t.memory.forget()
	t.memory.moves = max(t.memory.moves, t.countMoves())
	t.peak, t.emptyInARow = t.level, 0
	meter := phase.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		t.batch(unitThresholds[:n], 0)
		if t.emptyInARow >= emptyLists && t.adaptive == nil {
			t.illegalInARow = stuckAfter
			break
		}
	}
	t.sweep = randomMoves
}

func (t *tabuSearch[M, S]) countMoves() (count int) {
	t.lister.List(t.run.Rand, &solver.Moves[M]{Floor: noFloor, Take: func(M, float64) { count++ }})
	return count
}

func (t *tabuSearch[M, S]) makeSteps(steps int) {
	if t.level != t.leftAt { // a penalty has another weight
		t.peak = t.level
	}
	for ; steps > 0 && t.run.Err() == nil; steps-- {
		chosen := t.choose()
		if chosen.lot > 0 {
			t.emptyInARow = 0
			t.make(chosen.move, chosen.gain)
		} else {
			t.emptyInARow++
			t.counts.Illegal++
		}
	}
	t.leftAt = t.level
	if !solver.Submission && t.tally != nil {
		t.tally.flush()
		t.search.Stepped(t.memory.takeCounts())
	}
}

// choose returns the best move that is allowed, or else any.
func (t *tabuSearch[M, S]) choose() *candidate[M] {
	t.listed.Floor, t.allowed.lot, t.anyMove.lot = noFloor, 0, 0
	t.aspiration = t.peak.minus(t.level) + t.noise
	t.lister.List(t.run.Rand, &t.listed)
	if t.allowed.lot > 0 {
		return &t.allowed
	}
	return &t.anyMove
}

// consider hears of each move that is as good as the best allowed one so far.
func (t *tabuSearch[M, S]) consider(move M, gain float64) {
	if !finite(gain) {
		t.run.Fail(notFinite("a move's gain", gain))
		return
	}
	lot := t.run.Rand.Uint64() | 1
	if gain == t.listed.Floor && lot < t.allowed.lot {
		return // most ties end here, before the cost of their attributes
	}
	isTabu := t.memory.isEscaping() || gain <= t.aspiration && t.memory.forbids(t.attributesOf(move))
	if !isTabu {
		t.listed.Floor, t.allowed = gain, candidate[M]{move, gain, lot}
	} else if lot > t.anyMove.lot {
		t.anyMove = candidate[M]{move, gain, lot}
	}
}

func (t *tabuSearch[M, S]) attributesOf(move M) solver.Attributes {
	t.replaced = t.replaced[:0]
	t.lister.Attributes(move, &t.replaced)
	return t.replaced
}

func (t *tabuSearch[M, S]) make(move M, gain float64) {
	replaced := t.attributesOf(move)
	if t.ahead && t.estimator != nil {
		t.saveBefore(math.Inf(-1))
	} else if t.ahead {
		t.saveBefore(gain)
	}
	t.lister.Apply(move)
	if t.estimator != nil {
		gain = t.estimator.Gained()
	}
	if !finite(gain) {
		t.run.Fail(notFinite("a move's gain", gain))
		return
	}
	t.arrive(gain)
	if t.level.minus(t.peak) > 0 {
		t.peak = t.level
	}
	t.memory.note(t.run.Rand, replaced)
	if !solver.Submission && t.tally != nil {
		t.tally.accepted(gain)
	}
}
