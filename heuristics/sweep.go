package heuristics

import (
	"math"
	"sync"

	"github.com/yaki/yaki/internal/audit"
	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

// noFloor asks for an exact gain, yet still lies above solver.Rejected.
const noFloor = -1e300

var (
	// logUniform is ln(u) for evenly spread u in (0, 1), shuffled. A gain of at
	// least temp × ln(u) is the Metropolis rule, with no Exp in the loop.
	logUniform     []float32
	logUniformOnce sync.Once
)

// newThresholds leaves room at the end, so that any part can be read as a whole batch.
func newThresholds(n int, value float32) []float32 {
	thresholds := make([]float32, n+solver.MaxBatch)
	for i := range thresholds {
		thresholds[i] = value
	}
	return thresholds[:n]
}

func metropolisThresholds() []float32 {
	logUniformOnce.Do(func() {
		logUniform = newThresholds(8*solver.MaxBatch, 0)
		for i := range logUniform {
			logUniform[i] = float32(math.Log((float64(i) + 0.5) / float64(len(logUniform))))
		}
		solver.Shuffle(solver.NewRand(1), logUniform)
	})
	return logUniform
}

type pricedMoves[M any] interface {
	Propose(r *solver.Rand) (M, bool)
	Delta(move M, floor float64) float64
	Apply(move M)
}

func newLocalWalk[M any, S solver.Local[M, S]](run *solver.Run, state S) *walk[S] {
	w := newWalk(run, state)
	if !solver.Submission && run.Checking() {
		useLocal[M](w, audit.NewLocal[M](run, state))
	} else if !solver.Submission && probe.On() {
		countLocal[M](w)
	} else {
		useLocal[M](w, state)
	}
	return w
}

func useLocal[M any, S solver.State[S], P pricedMoves[M]](w *walk[S], moves P) {
	w.sweep = func(thresholds []float32, temp float64) { sweepLocal[M](w, moves, thresholds, temp) }
	w.probe = func() float64 {
		if move, ok := moves.Propose(w.run.Rand); ok {
			return moves.Delta(move, noFloor)
		}
		return solver.Rejected
	}
}

func sweepLocal[M any, S solver.State[S], P pricedMoves[M]](w *walk[S], moves P, thresholds []float32, temp float64) {
	for i := 0; i < len(thresholds); i++ {
		var move M
		var gain float64
		var ok bool
		if i, move, gain, ok = skipRejected[M](moves, w.run.Rand, thresholds, i, temp); i == len(thresholds) {
			return
		}
		if !ok {
			w.illegal++
			continue
		}
		if !finite(gain) {
			w.run.Fail(notFinite("a move's gain", gain))
			return
		}
		if w.mustSave(gain) {
			w.leave()
		}
		moves.Apply(move)
		w.arrive(gain)
	}
}

// skipRejected is where the time goes. Every call makes Go reload all that the
// loop holds, so it holds as little as can be. It begins after a call, where
// nothing is in a register, and the array spares it a bounds check.
//
//go:noinline
func skipRejected[M any, P pricedMoves[M]](moves P, r *solver.Rand, thresholds []float32, i int, temp float64) (int, M, float64, bool) {
	var none M
	batch, last := (*[solver.MaxBatch]float32)(thresholds[:solver.MaxBatch]), len(thresholds)-1
	move, ok := moves.Propose(r)
	if !ok {
		return i, none, 0, false
	}
	for {
		floor := float64(batch[uint(i)%solver.MaxBatch]) * temp
		if gain := moves.Delta(move, floor); !(gain < floor) {
			return i, move, gain, true
		}
		if i == last {
			return i + 1, none, 0, false
		}
		move, ok = moves.Propose(r)
		if i++; !ok {
			return i, none, 0, false
		}
	}
}

type triedMoves interface {
	Try(r *solver.Rand, floor float64) (float64, bool)
	Undo()
}

func newTrialWalk[S solver.Trial[S]](run *solver.Run, state S) *walk[S] {
	w := newWalk(run, state)
	if !solver.Submission && run.Checking() {
		useTrial(w, audit.NewTrial(run, state))
	} else if !solver.Submission && probe.On() {
		countTrial(w)
	} else {
		useTrial(w, state)
	}
	return w
}

func useTrial[S solver.State[S], P triedMoves](w *walk[S], moves P) {
	w.sweep = func(thresholds []float32, temp float64) { sweepTrial(w, moves, thresholds, temp) }
	w.probe = func() float64 {
		if gain, ok := moves.Try(w.run.Rand, noFloor); ok {
			moves.Undo()
			return gain
		}
		return solver.Rejected
	}
}

func sweepTrial[S solver.State[S], P triedMoves](w *walk[S], moves P, thresholds []float32, temp float64) {
	r := w.run.Rand
	for i := 0; i < len(thresholds); i++ {
		stream, floor := *r, float64(thresholds[i])*temp
		gain, ok := moves.Try(r, floor)
		switch {
		case !ok:
			w.illegal++
		case gain < floor:
			moves.Undo()
		case !finite(gain):
			moves.Undo()
			w.run.Fail(notFinite("a move's gain", gain))
			return
		case w.mustSave(gain):
			// The best state is gone already: step back, save it, and draw the
			// same move again.
			moves.Undo()
			w.leave()
			*r = stream
			i--
		default:
			w.arrive(gain)
		}
	}
}
