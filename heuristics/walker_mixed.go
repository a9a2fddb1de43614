package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// mixedMoves is a solver.Mixed, or what stands in for it to check or count its moves.
type mixedMoves[M any] interface {
	pricedMoves[M]
	Tried(move M) bool
	Try(move M, r *solver.Rand, floor float64) (float64, bool)
	Undo()
}

// NewMixedWalker is NewWalker for a state with both priced and tried moves.
func NewMixedWalker[M any, S solver.Mixed[M, S]](run *solver.Run, state S) *Walker[S] {
	return newWalker(run, state, func(w *Walker[S]) {
		if !solver.Submission && run.Checking() {
			useMixed(w, check.WrapMixed(w.run, w.state))
		} else if !solver.Submission && recorder.Counting() {
			countMixed(w)
		} else {
			useMixed(w, w.state)
		}
	})
}

func useMixed[M any, S solver.State[S], P mixedMoves[M]](w *Walker[S], moves P) {
	keeper, _ := any(moves).(solver.Keeper)
	w.sweep = func(thresholds []float64, temp float64) { sweepMixed(w, moves, keeper, thresholds, temp) }
	w.probe = func() float64 {
		move, ok := moves.Propose(w.run.Rand)
		if !ok {
			return solver.Rejected
		}
		if !moves.Tried(move) {
			return moves.Delta(move, noFloor)
		}
		w.beginMoves()
		gain, ok := moves.Try(move, w.run.Rand, noFloor)
		if !ok {
			return solver.Rejected
		}
		moves.Undo()
		return gain
	}
}

func sweepMixed[M any, S solver.State[S], P mixedMoves[M]](w *Walker[S], moves P, keeper solver.Keeper, thresholds []float64, temp float64) {
	for i := len(thresholds) - 1; i >= 0; i-- {
		floor := thresholds[i] * temp
		move, legal := moves.Propose(w.run.Rand)
		tried, gain := legal && moves.Tried(move), 0.0
		if tried {
			if w.ahead {
				w.saveBefore(floor)
			}
			gain, legal = moves.Try(move, w.run.Rand, floor)
		} else if legal {
			gain = moves.Delta(move, floor)
		}
		switch {
		case !legal:
			w.counts.Illegal++
		case gain < floor || !finite(gain):
			if tried {
				moves.Undo()
			}
			if !(gain < floor) {
				w.run.Fail(notFinite("a move's gain", gain))
				return
			}
		case tried:
			if keeper != nil {
				keeper.Kept()
			}
			w.arrive(gain)
		default:
			if w.ahead {
				w.saveBefore(gain)
			}
			moves.Apply(move)
			w.beginMoves()
			w.arrive(gain)
		}
	}
}
