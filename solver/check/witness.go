package check

import (
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// witness is what the audits of both kinds of move share: a copy of the state
// and its score from before the move.
type witness[S solver.State[S]] struct {
	tolerance
	run           *solver.Run
	search        recorder.Search
	state, backup S
	before        float64
	hash          uint64
	number        int64
	// move and kind describe the move at hand. They are called only on a fault.
	move, kind func() string
	picks      *recorder.Picks
	// sample prices a random move on any copy. undoes says that it may do so by making it.
	sample sampler[S]
	// advance makes a random move on any copy, and keeps it.
	advance func(state S, r *solver.Rand)
	undoes  bool
	// nextReview is the number of the move before which the caches are next examined.
	nextReview int64
}

// Caches are examined ever more rarely. The slow test of a state that changes its order waits for thoroughFrom.
const reviewGrowth, thoroughFrom = 6, 1000

func newWitness[S solver.State[S]](run *solver.Run, state S) *witness[S] {
	picks := recorder.PicksOf(run.Rand)
	return &witness[S]{
		run: run, search: recorder.Begin(run.Name(), state), state: state, backup: solver.Clone(state),
		picks: picks, move: func() string { return "" }, kind: picks.Name,
	}
}

func (w *witness[S]) failed() bool { return w.run.Err() != nil }

func (w *witness[S]) fail(problem string, figures ...detail) {
	report(w.run, w.search, &Fault{Problem: problem, Number: w.number, Move: w.move(), Kind: w.kind(), details: figures})
}

// verified counts the move in hand, unless it was at fault.
func (w *witness[S]) verified() {
	if w.failed() {
		return
	}
	if kind := w.kind(); kind != "" && kind != w.picks.Name() {
		w.search.Passed(append([]string{kind}, w.picks.All...)...)
	} else {
		w.search.Passed(w.picks.All...)
	}
}

// reviewCaches finds a field that an Undo or a copy forgets.
func (w *witness[S]) reviewCaches(thorough bool) {
	problem, figures := w.forgotten(thorough)
	if problem != "" {
		report(w.run, w.search, &Fault{Problem: problem, Number: w.number, details: figures})
	}
}

func (w *witness[S]) forgotten(thorough bool) (problem string, figures []detail) {
	if w.undoes {
		if changed := forgottenByUndo(w.backup, w.sample, thorough); len(changed) > 0 {
			return "Undo is incomplete: it leaves " + changed.String() + " changed, so the state then makes other moves",
				[]detail{{"hint", `a field that is meant to outlive an Undo needs the tag yaki:"lasting"`}}
		}
	}
	if blank := forgottenByCopy(w.state, w.sample); len(blank) > 0 {
		return "CopyFrom does not copy " + blank.String() + ", so a copy makes other moves than the original", nil
	}
	return "", nil
}

// cacheHint names a field only if it has been seen to matter.
func (w *witness[S]) cacheHint() detail {
	move, kind := w.move(), w.kind() // looking makes further moves
	w.move, w.kind = func() string { return move }, func() string { return kind }
	problem, _ := w.forgotten(true)
	if problem == "" && disturbedByCopies(w.backup, w.sample, w.advance) {
		problem = "CopyFrom is a shallow copy: moves on a copy change the original's; " + sharingFigure(w.state).Value
	}
	return detail{"hint", problem}
}

func uncopiedFigure[S solver.Copier[S]](state S) detail {
	if missing := differingFields(state, solver.Clone(state)); len(missing) > 0 {
		return detail{"hint", "CopyFrom does not copy " + missing.String() + ", which is right only for scratch space"}
	}
	return detail{}
}

func sharingFigure[S solver.Copier[S]](state S) detail {
	if shared := sharedFields(state, solver.Clone(state)); len(shared) > 0 {
		return detail{"hint", "copies share the memory of " + shared.String()}
	}
	return detail{}
}

// begin notes the state before a move, and reports whether to go on.
func (w *witness[S]) begin() bool {
	if w.failed() {
		return false
	}
	w.number++
	recorder.Verifying(w.number)
	w.picks.Clear()
	w.before, w.hash = w.state.Score(), hashOf(w.state)
	w.backup.CopyFrom(w.state)
	if copied := w.backup.Score(); !sameScore(w.before, copied) {
		w.fail("a copy made by CopyFrom scores differently", figure("original", w.before), figure("copy", copied), uncopiedFigure(w.state))
	} else if hashOf(w.backup) != w.hash {
		w.fail("a copy made by CopyFrom has another hash", uncopiedFigure(w.state))
	} else if w.number == 1 && brokenRule(w.state) != "" {
		w.fail("the state breaks a rule before any move", detail{"rule", brokenRule(w.state)})
	} else if w.number > w.nextReview {
		w.nextReview = reviewGrowth * w.number
		w.reviewCaches(w.number >= thoroughFrom)
	}
	return !w.failed()
}

// untouched reports whether a method has left the state as it was before the move.
func (w *witness[S]) untouched(method string) bool {
	if now := w.state.Score(); !w.unchanged(w.before, now) {
		w.fail(method+" alters the state", figure("score before", w.before), figure("score after", now))
	} else if hash := hashOf(w.state); hash != w.hash {
		w.fail(method+" alters the state", hashFigure("hash before", w.hash), hashFigure("hash after", hash))
	}
	return !w.failed()
}

func hashOf[S any](state S) uint64 {
	if hasher, ok := any(state).(solver.Hasher); ok {
		return hasher.Hash()
	}
	return 0
}

func hashFigure(label string, hash uint64) detail { return detail{label, fmt.Sprintf("%#016x", hash)} }

// confirm checks the gain claimed for a move that is now made.
func (w *witness[S]) confirm(method string, claimed float64, kept bool) {
	after := w.state.Score()
	if copied := w.backup.Score(); !sameScore(w.before, copied) {
		w.fail("CopyFrom is a shallow copy: a move changed an earlier copy too", figure("copy before", w.before), figure("copy after", copied), sharingFigure(w.state))
	} else if !w.agrees(claimed, w.before, after) {
		w.fail(method+" returned a wrong change in score", figure("claimed change", claimed), figure("true change", after-w.before), w.cacheHint(), originHint(w.run))
	} else if kept && brokenRule(w.state) != "" {
		w.fail("the move breaks a rule", detail{"rule", brokenRule(w.state)}, w.cacheHint())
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
