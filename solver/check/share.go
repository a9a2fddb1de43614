package check

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// FairShare returns the run, or under `yaki check` a small budget of its own for a search that earlier ones have left none.
func FairShare(run *solver.Run, search recorder.Search) *solver.Run {
	const moves = 500
	if run.Checking() && !run.Timed() && run.Err() == nil && run.Done() && search.IsUnverified(moves) {
		return solver.NewRun(solver.Config{Seed: run.Rand.Uint64(), Iters: moves, Check: true}).Named(run.Name())
	}
	return run
}
