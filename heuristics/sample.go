package heuristics

import (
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
	temps := []float64{options.Temp}
	w.cool(run.Phase(max(options.BurnIn, 0)), temps)
	for left := orDefault(options.Draws, defaultDraws); left > 0 && run.Err() == nil; left-- {
		w.cool(run.Phase(1/float64(left)), temps)
		visit(w.state)
	}
	return run.Err()
}
