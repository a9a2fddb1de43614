package audit

import (
	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

// Simulation wraps a rollout so that each future is played twice.
func Simulation[M any](run *solver.Run, simulate func(M, *solver.Rand) float64) func(M, *solver.Rand) float64 {
	number := int64(0)
	return func(move M, future *solver.Rand) float64 {
		number++
		probe.Verifying(number)
		same := *future
		first, second := simulate(move, future), simulate(move, &same)
		if first < second || first > second {
			report(run, &Fault{
				Problem: "a rollout alters the state, or draws from another generator: the same future gave another score",
				Number:  number, Move: describe(move), Figures: []Figure{figure("first score", first), figure("second score", second)},
			})
		}
		probe.Verified()
		return first
	}
}
