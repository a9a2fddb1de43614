package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// inlinesMoves says that the searches have lost their type parameters. The bundler takes it for true.
const inlinesMoves = solver.Submission

// pricedMoves is a solver.Local, or what stands in for it to check or count its moves.
type pricedMoves[M any] interface {
	Propose(r *solver.Rand) (M, bool)
	Delta(move M, floor float64) float64
	Apply(move M)
}

// NewWalker returns a walker on a state whose moves are priced before they are made.
// The walker changes that state, within the budget that the run has left.
func NewWalker[M any, S solver.Local[M, S]](run *solver.Run, state S) *Walker[S] {
	return newWalker(run, state, func(w *Walker[S]) {
		if !solver.Submission && run.Checking() {
			usePriced(w, check.WrapLocal(w.run, w.state))
		} else if !solver.Submission && recorder.Counting() {
			countPriced(w)
		} else {
			usePriced(w, w.state)
		}
	})
}

// lastDraw is where the inner loop leaves what it does not need, to spare its registers.
type lastDraw[M any] struct {
	move    M
	illegal int64
}

func usePriced[M any, S solver.State[S], P pricedMoves[M]](w *Walker[S], moves P) {
	last := &lastDraw[M]{}
	w.sweep = func(thresholds []float64, temp float64) { sweepPriced(w, moves, last, thresholds, temp) }
	w.probe = func() float64 {
		move, ok := moves.Propose(w.run.Rand)
		if !ok {
			return solver.Rejected
		}
		return moves.Delta(move, noFloor)
	}
}

func sweepPriced[M any, S solver.State[S], P pricedMoves[M]](w *Walker[S], moves P, last *lastDraw[M], thresholds []float64, temp float64) {
	for len(thresholds) > 0 {
		var left int
		var gain float64
		if inlinesMoves {
			left, gain = skipRejected(0, w.run.Rand, thresholds, moves, temp, last)
		} else {
			left, gain = skipRejectedByCalls(w.run.Rand, thresholds, moves, temp, last)
		}
		if left < 0 {
			break
		}
		if !finite(gain) {
			w.run.Fail(notFinite("a move's gain", gain))
			break
		}
		if w.ahead {
			w.saveBefore(gain)
		}
		moves.Apply(last.move)
		w.arrive(gain)
		thresholds = thresholds[:left]
	}
	w.counts.Illegal += last.illegal
	last.illegal = 0
}

// skipRejected draws moves until one is accepted, and returns how many thresholds are
// left, or -1 if none was accepted. This is where the time goes. It is a function of its
// own, and counts down, so that all it holds stays in registers. The unused argument takes
// the register that each random draw overwrites on amd64. An inlined call on a line of its
// own would leave a no-op.
//
//go:noinline
func skipRejected[M any, P pricedMoves[M]](_ int, r *solver.Rand, thresholds []float64, moves P, temp float64, last *lastDraw[M]) (left int, gain float64) {
	for i := len(thresholds); i > 0; i-- {
		if move, ok := moves.Propose(r); ok {
			last.move = move
			floor := thresholds[i-1] * temp
			if gain := moves.Delta(move, floor); !(gain < floor) {
				return i - 1, gain
			}
		} else {
			last.illegal++
		}
	}
	return -1, 0
}

// skipRejectedByCalls is skipRejected outside a bundle, where Go cannot inline the moves.
// Each call makes it reload all that the loop holds, so the loop begins just after one.
//
//go:noinline
func skipRejectedByCalls[M any, P pricedMoves[M]](r *solver.Rand, thresholds []float64, moves P, temp float64, last *lastDraw[M]) (left int, gain float64) {
	move, ok := moves.Propose(r)
	for i := len(thresholds) - 1; i >= 0; i-- {
		if ok {
			floor := thresholds[i] * temp
			gain := moves.Delta(move, floor)
			if !(gain < floor) {
				last.move = move
				return i, gain
			}
		} else {
			last.illegal++
		}
		if i == 0 {
			break
		}
		move, ok = moves.Propose(r)
	}
	return -1, 0
}
