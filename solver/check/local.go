package check

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// noFloor asks for an exact gain, yet still lies above solver.Rejected.
const noFloor = -1e300

// LocalWrapper stands in for a solver.Local. It makes every move, the rejected ones
// too, compares the claim with a full rescoring, and goes back by CopyFrom.
type LocalWrapper[M any, S solver.Local[M, S]] struct {
	*witness[S]
	proposed M
	claimed  float64
	named    bool
}

// WrapLocal wraps a state.
func WrapLocal[M any, S solver.Local[M, S]](run *solver.Run, state S) *LocalWrapper[M, S] {
	l := &LocalWrapper[M, S]{witness: newWitness(run, state)}
	localAbilities(l.search, state)
	Ability[solver.Kinded[M]](l.search, state)
	l.sample = func(state S, r *solver.Rand) float64 {
		move, ok := state.Propose(r)
		if !ok {
			return solver.Rejected
		}
		return state.Delta(move, noFloor)
	}
	l.advance = func(state S, r *solver.Rand) {
		if move, ok := state.Propose(r); ok {
			state.Delta(move, noFloor)
			state.Apply(move)
		}
	}
	return l
}

// Propose implements solver.Local.
func (l *LocalWrapper[M, S]) Propose(r *solver.Rand) (move M, ok bool) {
	if !l.begin() {
		return move, false
	}
	l.proposed, ok = l.state.Propose(r)
	if ok && !l.named {
		l.named = true
		l.move = func() string { return describe(l.proposed) }
		if kinded, is := any(l.state).(solver.Kinded[M]); is {
			l.kind = func() string { return kinded.Kind(l.proposed) }
		}
	}
	return l.proposed, l.untouched("Propose") && ok
}

// Delta implements solver.Local.
func (l *LocalWrapper[M, S]) Delta(move M, floor float64) float64 {
	l.claimed = l.state.Delta(move, floor)
	if !l.untouched("Delta") {
		return solver.Rejected
	}
	exact := l.state.Delta(move, noFloor)
	switch {
	case !l.untouched("Delta"):
	case math.IsNaN(l.claimed):
		l.Apply(move)
	case l.claimed >= floor && !l.unchanged(l.before+l.claimed, l.before+exact):
		l.fail("Delta alters the state, or its early exit is not below floor: a second call gave another answer",
			figure("floor", floor), figure("claimed change", l.claimed), figure("second answer", exact))
	case l.claimed >= floor:
		return l.claimed
	case exact > noFloor: // otherwise the move is illegal, and must not be made
		l.state.Apply(move)
		l.confirm("Delta", exact, false)
		if !l.failed() {
			l.confirmExit("Delta", l.claimed, floor, exact)
		}
		l.verified()
		l.state.CopyFrom(l.backup)
	}
	return solver.Rejected
}

// Apply implements solver.Local.
func (l *LocalWrapper[M, S]) Apply(move M) {
	l.state.Apply(move)
	l.confirm("Delta", l.claimed, true)
	l.verified()
}
