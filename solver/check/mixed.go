package check

import "github.com/yaki/yaki/solver"

// MixedWrapper stands in for a solver.Mixed.
type MixedWrapper[M any, S solver.Mixed[M, S]] struct {
	*LocalWrapper[M, S]
	trial trial[S]
}

// WrapMixed wraps a state.
func WrapMixed[M any, S solver.Mixed[M, S]](run *solver.Run, state S) *MixedWrapper[M, S] {
	local := WrapLocal(run, state)
	m := &MixedWrapper[M, S]{local, trial[S]{witness: local.witness, twin: solver.Clone(state)}}
	// A move may lean on scratch space that Propose filled, so a copy proposes it too.
	m.trial.retry = func(state S, r *solver.Rand, floor float64) (float64, bool) {
		move, ok := state.Propose(r)
		if !ok || !state.Tried(move) {
			return 0, false
		}
		return state.Try(move, r, floor)
	}
	local.undoes = true
	Ability[solver.Keeper](local.search, state)
	local.sample = func(state S, r *solver.Rand) float64 {
		move, ok := state.Propose(r)
		if ok && !state.Tried(move) {
			return state.Delta(move, noFloor)
		}
		if ok {
			if gain, ok := state.Try(move, r, noFloor); ok {
				state.Undo()
				return gain
			}
		}
		return solver.Rejected
	}
	local.advance = func(state S, r *solver.Rand) {
		if move, ok := state.Propose(r); ok && !state.Tried(move) {
			state.Delta(move, noFloor)
			state.Apply(move)
		}
	}
	return m
}

// Propose implements solver.Mixed.
func (m *MixedWrapper[M, S]) Propose(r *solver.Rand) (M, bool) {
	m.trial.stream = *r
	return m.LocalWrapper.Propose(r)
}

// Tried implements solver.Mixed.
func (m *MixedWrapper[M, S]) Tried(move M) bool { return m.trial.state.Tried(move) }

// Try implements solver.Mixed.
func (m *MixedWrapper[M, S]) Try(move M, r *solver.Rand, floor float64) (float64, bool) {
	gain, ok := m.trial.state.Try(move, r, floor)
	return gain, m.trial.tried(gain, ok, floor)
}

// Kept implements solver.Keeper.
func (m *MixedWrapper[M, S]) Kept() { m.trial.Kept() }

// Undo implements solver.Mixed.
func (m *MixedWrapper[M, S]) Undo() { m.trial.Undo() }
