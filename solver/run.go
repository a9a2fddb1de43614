package solver

import (
	"math"
	"slices"
	"time"

	"github.com/yaki/yaki/solver/recorder"
)

// Package initialisation is the earliest moment that portable Go can observe.
var processStart = time.Now()

// Config describes a run. With neither Time nor Iters the budget is empty.
type Config struct {
	Seed uint64
	// Time is the budget, unless Iters is set.
	Time time.Duration
	// Iters is a budget in moves, expansions or rollouts. With a seed it makes
	// a run repeat exactly.
	Iters int64
	// WholeProcess makes Time a limit on the process: it counts from the start
	// of the process, and 1% plus 15 ms is kept for printing and exiting, with more
	// as the process takes more memory.
	WholeProcess bool
	// Memory is the limit in bytes that searches size themselves to. Zero means the judge's.
	Memory int
	// Threads is how many threads Parallel uses. Zero means one.
	Threads int
	// Check makes searches verify every delta, undo, copy and hash.
	Check bool
	// Cancel, when closed, ends the budget at once.
	Cancel <-chan struct{}
	// Clock replaces the real clock, for tests. It returns the time so far.
	Clock func() time.Duration
}

// Run is a budget with its random stream. One goroutine uses it.
type Run struct {
	Rand *Rand

	config Config
	// The budget is the span from begin to end, in nanoseconds or iterations.
	begin, end int64
	// due is the end of the whole run or turn, when an answer is owed, and longestPause the most that is kept free before it.
	due, longestPause int64
	// grace is how far beyond it a search that has no answer yet may go.
	grace int64
	tally *tally
	// ownsProcess says that the process's memory is the run's, and exits that it must be freed in time.
	ownsProcess, exits bool
	otherThreads       int
	turnMargin         int64
	hasOwnMargin       bool
	name               string
	goal               *goal
	// onTurn, if set, is called as each turn begins.
	onTurn func()
}

// tally is shared by a run and its phases.
type tally struct {
	gauges
	scoring  scoring
	iters    int64
	err      error
	warnings []string
	lessons  map[any]any
	// spareTime is a warning that holds only if the program leaves time unused.
	spareTime string
	// The deadline is processEnd less the time that exiting will take.
	processEnd, deadline, nextReview int64
	// slowest is the longest that a batch of iterations has taken, and slow the next longest. One alone may be the machine's doing.
	slowest, slow int64
}

// NewRun starts a run.
func NewRun(config Config) *Run {
	r := &Run{Rand: NewRand(config.Seed), config: config, end: config.Iters, tally: &tally{}}
	if config.Clock == nil {
		if Submission {
			r.config.Clock = func() time.Duration { return time.Since(processStart) }
		} else {
			r.useGauges(processGauges)
		}
	}
	if config.Iters <= 0 {
		limit := config.Time
		if !config.WholeProcess {
			r.begin = r.now()
		} else if reserve := limit/100 + 15*time.Millisecond; reserve < limit/2 {
			limit -= reserve
		} else {
			limit /= 2
		}
		r.end, r.turnMargin = r.begin+int64(limit), int64(4*time.Millisecond+config.Time/50)
		r.fallDue(int64(config.Time - limit))
		r.ownsProcess = config.WholeProcess && config.Clock == nil
		r.exits, r.tally.processEnd, r.tally.deadline = r.ownsProcess, r.end, r.end
	}
	return r
}

func (r *Run) now() int64 {
	if r.config.Iters > 0 {
		return r.tally.iters
	}
	return int64(r.config.Clock())
}

// fallDue makes the run's end one that must not be passed, given the margin that follows it.
func (r *Run) fallDue(margin int64) {
	const pauseShare, graceShare = 4, 2
	r.due, r.longestPause, r.grace = r.end, (r.end-r.begin)/pauseShare, margin/graceShare
}

// Overdue reports whether it is too late even for a first answer, or the run has failed. That is
// never so at the end of a mere Phase, nor under a budget in iterations.
func (r *Run) Overdue() bool {
	due := r.due
	if r.exits {
		due = r.tally.deadline
	}
	return r.tally.err != nil || r.Timed() && r.config.Time > 0 && r.now() >= due+r.grace
}

// UntilSolved returns a run over the budget that is left, which is never overdue: a search that builds goes on past
// the deadline until it has a first solution. Use it where a late answer is better than none.
func (r *Run) UntilSolved() *Run {
	const forEver = math.MaxInt64 / 4
	patient := r.Phase(1)
	patient.grace = forEver
	return patient
}

// endAt returns the end of the budget, as it is known at a time. It leaves room for one more slow iteration.
func (r *Run) endAt(now int64) int64 {
	if !r.Timed() {
		return r.end
	}
	due := r.due
	if r.exits {
		if now >= r.tally.nextReview {
			r.tally.reviewExit(now)
		}
		due = r.tally.deadline
	}
	return min(r.end, due-min(r.tally.slow, r.longestPause))
}

func (t *tally) noteBatch(took int64) {
	if took < int64(time.Millisecond) { // the margins cover so much
		return
	}
	t.slow = max(t.slow, min(took, t.slowest))
	t.slowest = max(t.slowest, took)
}

// Phase returns a run over the given share, from 0 to 1, of the budget that is
// left. What a phase spends, its parent has spent too.
func (r *Run) Phase(share float64) *Run {
	phase := *r
	phase.begin = r.now()
	if end := r.endAt(phase.begin); share < 1 && phase.begin < end {
		phase.end = phase.begin + int64(share*float64(end-phase.begin))
	}
	return &phase
}

// Spread returns a turn's part of the budget that is left, where the number of turns is not known. It is even up
// to about the expected number, and then shrinks so that some time is always left.
func (r *Run) Spread(turnsDone, turnsExpected int) *Run {
	const reserveShare = 4
	return r.Phase(1 / float64(max(turnsExpected-turnsDone, max(turnsDone, turnsExpected)/reserveShare+2)))
}

// Turn returns a run with a multiple of the whole budget, counted from now. It is for
// contests that limit each turn: give Main the time of one, and call Turn(1) as soon
// as a turn's input has begun. A turn under Main ends early by a margin; see SetTurnMargin.
func (r *Run) Turn(multiple float64) *Run {
	if !Submission {
		recorder.NextTurn()
		if r.onTurn != nil {
			r.onTurn()
		}
	}
	turn, whole := *r, r.end-r.begin
	if isProcess := r.config.WholeProcess && r.Timed() && r.begin == 0 && r.end == r.tally.processEnd; isProcess {
		whole = int64(r.config.Time)
	} else {
		turn.turnMargin = 0
	}
	length := int64(min(multiple*float64(whole), math.MaxInt64/2))
	allowed := length
	if turn.turnMargin < length/2 || r.hasOwnMargin && turn.turnMargin < length {
		length -= turn.turnMargin
	} else {
		length /= 2
	}
	turn.begin, turn.exits = r.now(), false
	turn.end = turn.begin + length
	turn.fallDue(allowed - length)
	return &turn
}

// SetTurnMargin sets how long before its limit a turn ends, for printing and for the referee's
// own delays. The default is 4 ms and 2% of the limit.
func (r *Run) SetTurnMargin(margin time.Duration) {
	if margin < 0 {
		panic("solver: a turn's margin must not be negative, as " + margin.String() + " is")
	}
	r.turnMargin, r.hasOwnMargin = int64(margin), true
}

// Progress returns the share of the budget that is spent, from 0 to 1. It reads
// the clock; a hot loop uses a Meter.
func (r *Run) Progress() float64 { return r.progressAt(r.now()) }

func (r *Run) progressAt(now int64) float64 {
	if !Submission && r.config.Check {
		recorder.Beat()
	}
	select {
	case <-r.config.Cancel:
		return 1
	default:
	}
	if mayAim && r.Reached() {
		return 1
	}
	end := r.endAt(now)
	if now >= end || r.tally.err != nil {
		return 1
	}
	return float64(now-r.begin) / float64(end-r.begin)
}

// Done reports whether the budget is spent, or the run was cancelled, has failed or has reached its target.
func (r *Run) Done() bool { return r.Progress() >= 1 }

// Spend counts iterations that were made without a Meter.
func (r *Run) Spend(iters int) { r.tally.iters += int64(iters) }

// Iters returns the iterations made so far, in all phases.
func (r *Run) Iters() int64 { return r.tally.iters }

// Fail ends the run and all its phases. The first error is kept.
func (r *Run) Fail(err error) {
	if r.tally.err == nil {
		r.tally.err = err
	}
}

// Err returns the error that the run failed with, if any.
func (r *Run) Err() error { return r.tally.err }

// Lessons is where searches keep what they learn for their later calls, under keys of their own types.
// A run shares it with its phases and turns, but not with its threads.
func (r *Run) Lessons() map[any]any {
	if r.tally.lessons == nil {
		r.tally.lessons = map[any]any{}
	}
	return r.tally.lessons
}

// Checking reports whether searches must verify the state that they are given.
func (r *Run) Checking() bool { return r.config.Check }

// Timed reports whether the budget is in time, and not in iterations.
func (r *Run) Timed() bool { return r.config.Iters <= 0 }

// Length returns the whole budget: in nanoseconds if it is Timed, and else in iterations.
func (r *Run) Length() int64 { return r.end - r.begin }

// Warn notes that a search did less well than it could have. Outside a bundle, Main prints each
// different warning once.
func (r *Run) Warn(warning string) {
	if slices.Contains(r.tally.warnings, warning) {
		return
	}
	// Threads begin with one list, so none may add to it in place.
	r.tally.warnings = append(append([]string{}, r.tally.warnings...), warning)
}

// WarnIfTimeIsLeft is Warn for a search that could have used more time. It lapses once the program has used that.
// It reports whether the warning holds now.
func (r *Run) WarnIfTimeIsLeft(warning string) bool {
	if !r.hasTimeLeft() {
		return false
	}
	r.tally.spareTime = warning
	return true
}

func (r *Run) hasTimeLeft() bool {
	const wellUsed = 0.92
	return r.Timed() && r.Progress() < wellUsed
}

// Warnings returns the warnings of the run and all its phases.
func (r *Run) Warnings() []string {
	if r.tally.spareTime != "" && r.hasTimeLeft() {
		return append([]string{r.tally.spareTime}, r.tally.warnings...)
	}
	return r.tally.warnings
}
