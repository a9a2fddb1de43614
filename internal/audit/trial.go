package audit

import "github.com/yaki/yaki/solver"

// Trial stands in for a solver.Trial.
type Trial[S solver.Trial[S]] struct {
	witness[S]
	twin S
	// The last Try, for replay once it is undone.
	stream         solver.Rand
	claimed, floor float64
}

// NewTrial wraps a state.
func NewTrial[S solver.Trial[S]](run *solver.Run, state S) *Trial[S] {
	t := &Trial[S]{witness: newWitness(run, state), twin: solver.Clone(state)}
	if kinded, ok := any(state).(solver.KindedTrial); ok {
		t.kind = kinded.Kind
	}
	return t
}

// Try implements solver.Trial.
func (t *Trial[S]) Try(r *solver.Rand, floor float64) (float64, bool) {
	if !t.begin() {
		return 0, false
	}
	t.stream = *r
	gain, ok := t.state.Try(r, floor)
	t.claimed, t.floor = gain, floor
	if !ok {
		t.restored("Try alters the state although it returns false")
	} else if !(gain < floor) {
		t.confirm("Try", gain, true)
	}
	return gain, ok && !t.failed()
}

// replay repeats a rejected move on copies, once with no floor, to see what it
// was worth. That also shows whether copies are fit to search from.
func (t *Trial[S]) replay() {
	claimed, floor := t.claimed, t.floor
	try := func(floor float64) (float64, bool) {
		r := t.stream
		t.twin.CopyFrom(t.backup)
		return t.twin.Try(&r, floor)
	}
	again, ok := try(floor)
	if !ok {
		return
	}
	t.twin.Undo()
	exact, ok := try(noFloor)
	if !ok {
		return
	}
	if exact <= noFloor {
		t.twin.Undo()
		return
	}
	t.state, t.twin = t.twin, t.state
	t.confirm("Try", exact, false)
	// A state that keeps a cursor outside CopyFrom makes another move on a copy.
	if !t.failed() && again == claimed {
		t.confirmExit("Try", claimed, floor, exact)
	}
	t.state, t.twin = t.twin, t.state
}

// Undo implements solver.Trial.
func (t *Trial[S]) Undo() {
	t.state.Undo()
	if !t.failed() {
		t.restored("Undo is incomplete: the state is not what it was before Try")
	}
	if !t.failed() && t.claimed < t.floor {
		t.replay()
	}
}

func (t *Trial[S]) restored(problem string) {
	// Fresh copies leave out the scratch space that CopyFrom ignores. They are
	// slow to compare, and a forgotten field shows early.
	now := t.state.Score()
	if t.history == "" && t.number <= 2000 || !t.unchanged(t.before, now) {
		t.history = differingFields(solver.Clone(t.state), solver.Clone(t.backup))
	}
	if !t.unchanged(t.before, now) {
		t.fail(problem, figure("score before", t.before), figure("score after", now))
	} else if hash := hashOf(t.state); hash != t.hash {
		t.fail(problem, hashFigure("hash before", t.hash), hashFigure("hash after", hash))
	}
}
