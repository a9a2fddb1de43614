package heuristics

import "github.com/yaki/yaki/solver"

const (
	// An anneal has gone wrong if it has shown no life from earlyShare of its course to alarmShare.
	earlyShare, alarmShare = 0.2, 0.8
	// It then gets this share of what is left to finish its cooling, in case the alarm is false.
	lastChance = 0.5
)

// courseWatch notices an anneal that has stayed behind its own pilots, or has never been feasible again.
type courseWatch[S solver.State[S]] struct {
	*Walker[S]
	// piloted says that the best state at the start is what pilots reached, and toBeat is its standing.
	piloted bool
	toBeat  standing
	// earlyVisits is the count of feasible visits at the end of the early part, and wasFeasible says that it ended on one.
	earlyVisits int64
	wasFeasible bool
}

func (w *Walker[S]) watchCourse(piloted bool) *courseWatch[S] {
	// The score of an Adaptive state changes, so earlier ones say nothing.
	return &courseWatch[S]{Walker: w, piloted: piloted && w.adaptive == nil, toBeat: w.bestStanding()}
}

func (w *courseWatch[S]) hasGoneWrong(progress float64) bool {
	if progress <= earlyShare {
		w.earlyVisits, w.wasFeasible = w.feasibleVisits, w.feasible
	}
	return progress > alarmShare && (w.isStranded() || w.isBehind())
}

func (w *courseWatch[S]) isStranded() bool {
	cameBack := w.wasFeasible || w.feasibleVisits > w.earlyVisits
	return !cameBack && w.record.feasible && w.adaptive == nil
}

func (w *courseWatch[S]) isBehind() bool { return w.piloted && !w.bestStanding().beats(w.toBeat) }

// recover spends the rest of the budget.
func (w *courseWatch[S]) recover(c *cooling, progress float64) {
	rest := c.temps[c.indexAt(progress):]
	w.cool(w.run.Phase(lastChance), rest)
	if mayJudge && w.isStranded() {
		w.recoverFeasibly(c)
	} else if w.isBehind() {
		w.ReturnToBest()
		c.start, c.end = c.gentle, min(c.end, c.gentle/leastCooling)
		c.fill()
		w.cool(w.run.Phase(1), c.temps)
	} else {
		w.cool(w.run.Phase(1), rest[len(rest)/2:])
	}
}

// recoverFeasibly warns if it is in vain.
func (w *courseWatch[S]) recoverFeasibly(c *cooling) {
	w.toBeat = w.bestStanding()
	w.coolFeasibly(c.temps)
	if !w.bestStanding().beats(w.toBeat) {
		w.shortfalls.warn(w.run, "the anneal left the feasible states early and never came back; raise the penalty, or let SteeredWeight steer it")
	}
}

// coolFeasibly anneals the best state, and takes back each move that leaves the feasible states.
func (w *Walker[S]) coolFeasibly(temps []float64) {
	w.ReturnToBest()
	last, lastStanding := solver.Clone(w.state), w.standing
	meter := w.run.Phase(1).Meter()
	for meter.NextUpTo(1) > 0 && w.step(1, temps[int(meter.Progress*float64(len(temps)))]) {
		if !w.feasible {
			w.state.CopyFrom(last)
			w.standing = lastStanding
		} else if w.standing != lastStanding {
			last.CopyFrom(w.state)
			lastStanding = w.standing
		}
	}
}
