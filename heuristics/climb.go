package heuristics

import "github.com/yaki/yaki/solver"

// ClimbOptions configures hill climbing.
type ClimbOptions struct {
	// Strict refuses sideways moves, which leave the score as it is.
	Strict bool
	// Stall is the number of moves without a gain after which the climb
	// restarts. Zero means never.
	Stall int64
	// Kick makes a restart this many random moves away from the best state.
	// Zero means a random state for a solver.Randomizer, and else 10 moves.
	Kick int
}

// Climb takes random moves that lose nothing until the budget ends.
func Climb[M any, S solver.Local[M, S]](run *solver.Run, state S, options ClimbOptions) (Result, error) {
	return climb(newLocalWalk[M](run.Phase(1), state), options)
}

// ClimbTrial is Climb for moves that are made, scored and undone.
func ClimbTrial[S solver.Trial[S]](run *solver.Run, state S, options ClimbOptions) (Result, error) {
	return climb(newTrialWalk(run.Phase(1), state), options)
}

func climb[S solver.State[S]](w *walk[S], options ClimbOptions) (Result, error) {
	ones := newThresholds(solver.MaxBatch, 1)
	meter, idle := w.run.Meter(), int64(0)
	for n := meter.Next(); n > 0; n = meter.Next() {
		floor, before := 0.0, w.score
		if options.Strict {
			floor = w.noise + 1e-300
		}
		moving := w.advance(n, floor, ones)
		if idle += int64(n); w.score > before+w.noise {
			idle = 0
		}
		if options.Stall > 0 && idle >= options.Stall {
			idle = 0
			w.restart(options.Kick)
		} else if !moving {
			break
		}
	}
	return w.finish()
}

func (w *walk[S]) restart(kick int) {
	w.save()
	if randomizer, ok := any(w.state).(solver.Randomizer); ok && kick <= 0 {
		randomizer.Randomize(w.run.Rand)
		w.rescore()
		return
	}
	if finite(w.saved) {
		w.restore(w.best)
	}
	if kick <= 0 {
		kick = 10
	}
	w.kick(kick)
}

var kickThreshold = newThresholds(1, -1)

// kick makes random moves whatever they lose. Draws may be illegal, so it
// allows several for each move.
func (w *walk[S]) kick(moves int) {
	for draws := 20 * moves; moves > 0 && draws > 0 && !w.run.Done(); draws-- {
		before := w.score
		w.run.Spend(1)
		if w.sweep(kickThreshold, -noFloor); w.score != before {
			moves--
		}
	}
}
