package check

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// freshFrom is the key under which a run remembers which method has made the state that is being walked.
type freshFrom struct{}

// Genome breeds random states, and verifies Cross and, for a solver.Distanced, Distance. Options.Moves counts children. Zero means 100.
func Genome[S interface {
	solver.State[S]
	solver.Genome[S]
}](state S, options Options) error {
	if options.Moves <= 0 {
		options.Moves = 100
	}
	run := options.start()
	a, b := solver.Clone(state), solver.Clone(state)
	for ; !run.Done(); run.Spend(1) {
		a.CopyFrom(state)
		b.Randomize(run.Rand)
		Cross(run, 0, state, a, b)
	}
	return run.Err()
}

// Randomize makes a random state for a search.
func Randomize(run *solver.Run, state solver.Randomizer) {
	state.Randomize(run.Rand)
	run.Lessons()[freshFrom{}] = "Randomize"
}

// Cross makes a child for a search, and verifies the crossover and the parents' distance.
func Cross[S interface {
	solver.State[S]
	solver.Genome[S]
}](run *solver.Run, search recorder.Search, child, a, b S) {
	fail := func(problem string, details ...detail) {
		report(run, search, &Fault{Problem: problem, Number: run.Iters(), details: details})
	}
	parents := [2]S{a, b}
	before := [2]S{solver.Clone(a), solver.Clone(b)}
	areIntact := func() bool { return isSame(a, before[0]) && isSame(b, before[1]) }

	verifyDistance(a, b, fail)
	if !areIntact() {
		fail("Distance alters a state")
	}
	child.Cross(a, b, run.Rand)
	run.Lessons()[freshFrom{}] = "Cross"
	if !areIntact() {
		fail("Cross alters a parent")
	}
	if rule := brokenRule(child); rule != "" {
		fail("the child that Cross makes breaks a rule", detail{"rule", rule})
	}
	if score := child.Score(); math.IsNaN(score) || math.IsInf(score, 0) {
		fail("the child that Cross makes has no finite score", figure("score", score))
	}
	for i, parent := range parents {
		// What copies share is not the state's own.
		common := sharedFields(before[i], parent)
		shared := sharedFields(child, parent).where(func(f field) bool { return !common.has(f.name) })
		if len(shared) > 0 {
			fail("Cross makes the child share memory with a parent", detail{"shared", shared.String()})
		}
	}
}

func isSame[S solver.State[S]](a, b S) bool {
	return sameScore(a.Score(), b.Score()) && hashOf(a) == hashOf(b)
}

func verifyDistance[S solver.State[S]](a, b S, fail func(string, ...detail)) {
	from, ok := any(a).(solver.Distanced[S])
	if !ok {
		return
	}
	there, back := from.Distance(b), any(b).(solver.Distanced[S]).Distance(a)
	toCopy := from.Distance(solver.Clone(a))
	_, hasOwnWeight := any(a).(solver.Steered)
	switch {
	case !(there >= 0) || math.IsInf(there, 0):
		fail("Distance is negative or not finite", figure("distance", there))
	case toCopy != 0:
		fail("Distance is not zero between a state and its copy", figure("distance", toCopy))
	case !sameScore(there, back):
		fail("Distance is not the same in both directions", figure("one way", there), figure("the other", back))
	case there == 0 && !sameScore(a.Score(), b.Score()) && !hasOwnWeight:
		fail("Distance is zero between states that score differently", figure("one score", a.Score()), figure("the other", b.Score()))
	}
}

// originHint points to Cross or Randomize, as a value that it leaves stale shows only in a later move.
func originHint(run *solver.Run) detail {
	if method, ok := run.Lessons()[freshFrom{}].(string); ok {
		return detail{"note", "the state was made by " + method + ", which must rebuild every value that the moves keep up"}
	}
	return detail{}
}
