package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// SampleOptions configures sampling.
type SampleOptions struct {
	// Draws is how many states are drawn, evenly over the budget. Zero means 100.
	Draws int
	// BurnIn is the share of the budget before the first draw. Zero means 0.2, and
	// a negative value none.
	BurnIn float64
	// Temp is the temperature. Zero means 1, which suits a score that is a log-probability.
	Temp float64
}

// Sample spends a run walking at a fixed temperature, and hands draws of the state to visit,
// which must not change it. A state is drawn in proportion to exp(score/Temp), provided that
// each move is as likely to be proposed as its reverse. The walker stays on the last draw,
// so it can go on after Change has added an observation. There are always Draws draws, however
// small the budget. run is a Phase or Turn of the walker's own.
func Sample[S solver.State[S]](run *solver.Run, w *Walker[S], options SampleOptions, visit func(state S)) error {
	const defaultDraws, defaultBurnIn = 100, 0.2
	if options.BurnIn == 0 {
		options.BurnIn = defaultBurnIn
	}
	if options.Temp == 0 {
		options.Temp = 1
	}
	if !(options.Temp > 0 && finite(options.Temp)) {
		run.Fail(badTemperature(options.Temp))
	}
	thresholds := make([]float64, solver.MaxBatch)
	w.walkExactly(run.Phase(max(options.BurnIn, 0)), thresholds, options.Temp)
	for left := orDefault(options.Draws, defaultDraws); left > 0 && run.Err() == nil; left-- {
		w.walkExactly(run.Phase(1/float64(left)), thresholds, options.Temp)
		visit(w.state)
	}
	return run.Err()
}

// walkExactly draws each threshold afresh. The table that annealing uses has no large losses, and only a sampler needs them.
func (w *Walker[S]) walkExactly(phase *solver.Run, thresholds []float64, temp float64) {
	w.resume()
	meter := phase.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		for i := range thresholds[:n] {
			thresholds[i] = math.Log(1 - w.run.Rand.Float64())
		}
		if !w.batch(thresholds[:n], temp) {
			return
		}
	}
}
