package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// triedMoves is a solver.Trial, or what stands in for it to check or count its moves.
type triedMoves interface {
	Try(r *solver.Rand, floor float64) (float64, bool)
	Undo()
}

// NewTrialWalker is NewWalker for moves that are made, scored and perhaps undone.
func NewTrialWalker[S solver.Trial[S]](run *solver.Run, state S) *Walker[S] {
	return newWalker(run, state, func(w *Walker[S]) {
		if !solver.Submission && run.Checking() {
			useTried(w, check.WrapTrial(w.run, w.state))
		} else if !solver.Submission && recorder.Counting() {
			countTried(w)
		} else {
			useTried(w, w.state)
		}
	})
}

func useTried[S solver.State[S], P triedMoves](w *Walker[S], moves P) {
	keeper, _ := any(moves).(solver.Keeper)
	w.sweep = func(thresholds []float64, temp float64) { sweepTried(w, moves, keeper, thresholds, temp) }
	w.probe = func() float64 {
		w.beginMoves()
		gain, ok := moves.Try(w.run.Rand, noFloor)
		if !ok {
			return solver.Rejected
		}
		moves.Undo()
		return gain
	}
}

func sweepTried[S solver.State[S], P triedMoves](w *Walker[S], moves P, keeper solver.Keeper, thresholds []float64, temp float64) {
	for i := len(thresholds) - 1; i >= 0; i-- {
		floor := thresholds[i] * temp
		if w.ahead {
			w.saveBefore(floor) // afterwards would be too late
		}
		gain, legal := moves.Try(w.run.Rand, floor)
		switch {
		case !legal:
			w.counts.Illegal++
		case gain < floor:
			moves.Undo()
		case !finite(gain):
			moves.Undo()
			w.run.Fail(notFinite("a move's gain", gain))
			return
		default:
			if keeper != nil {
				keeper.Kept()
			}
			w.arrive(gain)
		}
	}
}
