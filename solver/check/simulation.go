package check

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// WrapSimulation wraps a rollout so that each future is played twice.
func WrapSimulation[M any](run *solver.Run, simulate func(M, *solver.Rand) float64) func(M, *solver.Rand) float64 {
	search, number := recorder.Begin(run.Name(), nil), int64(0)
	return func(move M, future *solver.Rand) float64 {
		number++
		recorder.Verifying(number)
		same := *future
		first, second := simulate(move, future), simulate(move, &same)
		if first < second || first > second {
			report(run, search, &Fault{
				Problem: "a rollout alters the state, or draws from another generator: the same future gave another score",
				Number:  number, Move: describe(move), details: []detail{figure("first score", first), figure("second score", second)},
			})
		}
		search.Passed()
		return first
	}
}
