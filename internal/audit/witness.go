package audit

import (
	"fmt"

	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

// witness is what the audits of both kinds of move share: a copy of the state
// and its score from before the move.
type witness[S solver.State[S]] struct {
	tolerance
	run           *solver.Run
	state, backup S
	before        float64
	hash          uint64
	number        int64
	// move and kind describe the move at hand. They are called only on a fault.
	move, kind func() string
	picks      *probe.Picks
	// history names the fields that an Undo left changed.
	history string
}

func newWitness[S solver.State[S]](run *solver.Run, state S) *witness[S] {
	picks := probe.PicksOf(run.Rand)
	return &witness[S]{run: run, state: state, backup: solver.Clone(state), picks: picks, move: func() string { return "" }, kind: picks.Name}
}

func (w *witness[S]) failed() bool { return w.run.Err() != nil }

func (w *witness[S]) fail(problem string, figures ...Figure) {
	fault := &Fault{Problem: problem, Number: w.number, Move: w.move(), Kind: w.kind(), Figures: figures}
	fault.Hints = copyHints(w.state)
	if w.history != "" {
		fault.Hints = append(fault.Hints, "an Undo left these fields changed, so it may be incomplete: "+w.history)
	}
	w.run.Fail(fault)
}

// copyHints points at what CopyFrom may have got wrong.
func copyHints[S solver.Copier[S]](state S) (hints []string) {
	clone := solver.Clone(state)
	if shared := sharedFields(state, clone); shared != "" {
		hints = append(hints, "copies share the memory of "+shared+"; if moves change that, CopyFrom is a shallow copy")
	}
	if missing := differingFields(state, clone); missing != "" {
		hints = append(hints, "CopyFrom does not copy "+missing+", which is right only for scratch space")
	}
	return hints
}

// begin notes the state before a move, and reports whether to go on.
func (w *witness[S]) begin() bool {
	if w.failed() {
		return false
	}
	w.number++
	w.picks.Clear()
	w.before, w.hash = w.state.Score(), hashOf(w.state)
	w.backup.CopyFrom(w.state)
	if copied := w.backup.Score(); !sameScore(w.before, copied) {
		w.fail("a copy made by CopyFrom scores differently", figure("original", w.before), figure("copy", copied))
	} else if hashOf(w.backup) != w.hash {
		w.fail("a copy made by CopyFrom has another hash")
	}
	return !w.failed()
}

func hashOf[S any](state S) uint64 {
	if hasher, ok := any(state).(solver.Hasher); ok {
		return hasher.Hash()
	}
	return 0
}

func hashFigure(label string, hash uint64) Figure { return Figure{label, fmt.Sprintf("%#016x", hash)} }

// confirm checks the gain claimed for a move that is now made.
func (w *witness[S]) confirm(method string, claimed float64, kept bool) {
	after := w.state.Score()
	if copied := w.backup.Score(); !sameScore(w.before, copied) {
		w.fail("CopyFrom is a shallow copy: a move changed an earlier copy too", figure("copy before", w.before), figure("copy after", copied))
	} else if !w.agrees(claimed, w.before, after) {
		w.fail(method+" returned a wrong change in score", figure("claimed change", claimed), figure("true change", after-w.before))
	} else if kept && w.drifts(claimed, w.before, after) {
		w.fail(method+" drifts: its small errors add up instead of cancelling",
			figure("claimed change", claimed), figure("true change", after-w.before),
			figure("total error", w.bias), figure("moves kept", float64(w.moves)))
	}
}

// confirmExit checks that a move given up below floor was truly below it.
func (w *witness[S]) confirmExit(method string, claimed, floor, exact float64) {
	if exact >= floor+w.slack(w.before, w.before+exact) || exact >= floor && !w.fractional {
		w.fail(method+" made an early exit that wrongly rejects a move",
			figure("floor", floor), figure("claimed change", claimed), figure("true change", exact))
	}
}
