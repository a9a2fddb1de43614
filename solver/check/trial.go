package check

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// repeats is how often a suspicious move must come out the same before it is believed.
// A Try need not repeat itself: it may keep a cursor that copies share.
const repeats = 16

// trial verifies tried moves, for a solver.Trial or a solver.Mixed.
type trial[S undoable[S]] struct {
	*witness[S]
	twin S
	// retry draws a move and tries it, on any copy of the state.
	retry func(state S, r *solver.Rand, floor float64) (gain float64, ok bool)
	// The last Try, for replay once it is undone.
	stream         solver.Rand
	claimed, floor float64
}

type undoable[S any] interface {
	solver.State[S]
	Undo()
}

// TrialWrapper stands in for a solver.Trial.
type TrialWrapper[S solver.Trial[S]] struct{ trial[S] }

// WrapTrial wraps a state.
func WrapTrial[S solver.Trial[S]](run *solver.Run, state S) *TrialWrapper[S] {
	t := &TrialWrapper[S]{trial[S]{witness: newWitness(run, state), twin: solver.Clone(state)}}
	t.retry = func(state S, r *solver.Rand, floor float64) (float64, bool) { return state.Try(r, floor) }
	t.undoes = true
	localAbilities(t.search, state)
	Ability[solver.Keeper](t.search, state)
	Ability[solver.KindedTrial](t.search, state)
	t.sample = func(state S, r *solver.Rand) float64 {
		gain, ok := state.Try(r, noFloor)
		if !ok {
			return solver.Rejected
		}
		state.Undo()
		return gain
	}
	t.advance = func(state S, r *solver.Rand) {
		_, ok := state.Try(r, noFloor)
		if keeper, hears := any(state).(solver.Keeper); ok && hears {
			keeper.Kept()
		}
	}
	if kinded, ok := any(state).(solver.KindedTrial); ok {
		t.kind = kinded.Kind
	}
	return t
}

// Try implements solver.Trial.
func (t *TrialWrapper[S]) Try(r *solver.Rand, floor float64) (float64, bool) {
	if !t.begin() {
		return 0, false
	}
	t.stream = *r
	gain, ok := t.state.Try(r, floor)
	return gain, t.tried(gain, ok, floor)
}

// tried notes what Try has returned, and reports whether the search is to see a move.
func (t *trial[S]) tried(gain float64, ok bool, floor float64) bool {
	t.claimed, t.floor = gain, floor
	if !ok {
		t.restored("Try alters the state although it returns false")
	} else if math.IsNaN(gain) {
		t.Kept()
	}
	return ok && !t.failed()
}

func keep[S any](state S) {
	if keeper, ok := any(state).(solver.Keeper); ok {
		keeper.Kept()
	}
}

// Kept implements solver.Keeper.
func (t *trial[S]) Kept() {
	keep(t.state)
	t.confirm("Try", t.claimed, true)
	t.verified()
}

// tryOnTwin makes the last move again, if Try repeats itself, and else another one.
func (t *trial[S]) tryOnTwin(floor float64) (float64, bool) {
	r := t.stream
	t.twin.CopyFrom(t.backup)
	return t.retry(t.twin, &r, floor)
}

// repeatsWith reports whether the last move comes out the same again and again.
func (t *trial[S]) repeatsWith(floor, want float64) bool {
	for range repeats {
		gain, ok := t.tryOnTwin(floor)
		if ok {
			t.twin.Undo()
		}
		if !ok || gain != want {
			return false
		}
	}
	return true
}

// replay repeats a rejected move on a copy with no floor, to see what it was worth.
// That also shows whether copies are fit to search from.
func (t *trial[S]) replay() {
	exact, ok := t.tryOnTwin(noFloor)
	if !ok {
		return
	}
	if exact <= noFloor {
		t.twin.Undo()
		return
	}
	keep(t.twin)
	t.state, t.twin = t.twin, t.state
	t.confirm("Try", exact, false)
	t.state, t.twin = t.twin, t.state
	if !t.failed() && exact >= t.floor && t.repeatsWith(t.floor, t.claimed) && t.repeatsWith(noFloor, exact) {
		t.confirmExit("Try", t.claimed, t.floor, exact)
	}
}

// Undo implements solver.Trial.
func (t *trial[S]) Undo() {
	t.state.Undo()
	if !t.failed() {
		t.restored("Undo is incomplete: the state is not what it was before Try")
	}
	if !t.failed() && t.claimed < t.floor {
		t.replay()
	}
	t.verified()
}

func (t *trial[S]) restored(problem string) {
	// Fresh copies leave out the scratch space that CopyFrom ignores.
	changed := func() detail {
		return detail{"changed fields", differingFields(solver.Clone(t.state), solver.Clone(t.backup)).String()}
	}
	if now := t.state.Score(); !t.unchanged(t.before, now) {
		t.fail(problem, figure("score before", t.before), figure("score after", now), changed())
	} else if hash := hashOf(t.state); hash != t.hash {
		t.fail(problem, hashFigure("hash before", t.hash), hashFigure("hash after", hash), changed())
	} else if rule := brokenRule(t.state); rule != "" {
		t.fail(problem, detail{"rule", rule}, changed())
	}
}
