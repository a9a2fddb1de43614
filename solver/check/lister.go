package check

import (
	"fmt"
	"reflect"

	"github.com/yaki/yaki/solver"
)

// Lister compares the gains that List gives, its early exits and CopyFrom with full rescoring, and examines Attributes.
func Lister[M any, S interface {
	solver.State[S]
	solver.Lister[M]
}](state S, options Options) error {
	run := options.start()
	audited, hasMoved := WrapLister[M](run, state, state), false
	for ; !run.Done(); run.Spend(1) {
		audited.List(run.Rand, &solver.Moves[M]{Floor: noFloor, Take: func(M, float64) {}})
		if len(audited.all) > 0 && !audited.failed() {
			audited.Apply(audited.all[run.Rand.Intn(len(audited.all))].move)
			hasMoved = true
		}
	}
	if !hasMoved && run.Err() == nil {
		return fmt.Errorf("nothing was checked: %d lists had no move", run.Iters())
	}
	return run.Err()
}

// ListerWrapper stands in for a solver.Lister. At each step it makes a listed move at random and goes
// back by CopyFrom, so that it also verifies moves which the search would never choose.
type ListerWrapper[M any, S solver.State[S]] struct {
	solver.Lister[M]
	*witness[S]
	// all is the whole of the last list.
	all    []listedMove[M]
	inHand M
	// lots is a stream of its own, so that a checked search takes the steps of a plain one.
	lots *solver.Rand
}

type listedMove[M any] struct {
	move M
	gain float64
}

// WrapLister wraps a state, which is also given as the lister.
func WrapLister[M any, S solver.State[S]](run *solver.Run, state S, lister solver.Lister[M]) *ListerWrapper[M, S] {
	l := &ListerWrapper[M, S]{Lister: lister, witness: newWitness(run, state), lots: solver.NewRand(0)}
	localAbilities(l.search, state)
	Ability[solver.Estimator](l.search, state)
	Ability[solver.Kinded[M]](l.search, state)
	l.sample = func(state S, r *solver.Rand) float64 {
		all := listFrom(any(state).(solver.Lister[M]), *r, noFloor)
		if len(all) == 0 {
			return solver.Rejected
		}
		return all[r.Intn(len(all))].gain
	}
	l.advance = func(state S, r *solver.Rand) {
		lister := any(state).(solver.Lister[M])
		if all := listFrom(lister, *r, noFloor); len(all) > 0 {
			lister.Apply(all[r.Intn(len(all))].move)
		}
	}
	return l
}

// listFrom returns the moves that reach a floor. It takes the stream by value, so that a sample can be drawn again.
func listFrom[M any](lister solver.Lister[M], r solver.Rand, floor float64) (all []listedMove[M]) {
	lister.List(&r, &solver.Moves[M]{Floor: floor, Take: func(move M, gain float64) { all = append(all, listedMove[M]{move, gain}) }})
	return all
}

// List implements solver.Lister.
func (l *ListerWrapper[M, S]) List(r *solver.Rand, out *solver.Moves[M]) {
	l.all, l.move, l.kind = nil, func() string { return "" }, func() string { return "" }
	if !l.begin() {
		return
	}
	l.all = listFrom(l.Lister, *r, noFloor)
	if !l.untouched("List") || len(l.all) == 0 {
		l.Lister.List(r, out)
		return
	}
	sampled := l.all[l.lots.Intn(len(l.all))]
	l.confirmFloor(*r, sampled.gain)
	if !l.failed() {
		l.makeVerified(sampled, false)
		l.state.CopyFrom(l.backup)
	}
	if !l.failed() {
		l.all = listFrom(l.Lister, *r, noFloor)
		for _, listed := range l.all {
			out.Add(listed.move, listed.gain)
		}
		r.Uint64() // the next list must draw another sample
	}
}

// confirmFloor checks that List skips no move which reaches the floor.
func (l *ListerWrapper[M, S]) confirmFloor(r solver.Rand, floor float64) {
	due := 0
	for _, listed := range l.all {
		if !(listed.gain < floor) {
			due++
		}
	}
	if got := len(listFrom(l.Lister, r, floor)); got < due {
		l.fail("List skips a move that reaches the floor", figure("floor", floor), figure("moves due", float64(due)), figure("moves listed", float64(got)))
	}
}

// Apply implements solver.Lister.
func (l *ListerWrapper[M, S]) Apply(move M) {
	for _, listed := range l.all {
		if reflect.DeepEqual(listed.move, move) {
			l.makeVerified(listed, true)
			return
		}
	}
	l.fail("a listed move has changed since; it must not share memory with other moves")
}

func (l *ListerWrapper[M, S]) makeVerified(listed listedMove[M], kept bool) {
	l.inHand, l.move = listed.move, func() string { return describe(l.inHand) }
	if kinded, ok := l.Lister.(solver.Kinded[M]); ok {
		kind := kinded.Kind(listed.move)
		l.kind = func() string { return kind }
	}
	var replaced solver.Attributes
	l.Attributes(listed.move, &replaced)
	if len(replaced) == 0 {
		l.fail("Attributes replaces nothing, so the next step could take the move back")
	}
	if !l.untouched("Attributes") {
		return
	}
	l.Lister.Apply(listed.move)
	if estimator, ok := l.Lister.(solver.Estimator); ok {
		l.confirm("Gained", estimator.Gained(), kept)
	} else {
		l.confirm("List", listed.gain, kept)
	}
	l.verified()
}
