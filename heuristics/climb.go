package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	defaultKick = 10
	// Draws may be illegal or change nothing, so a kick allows this many for each move.
	drawsPerKick = 20
)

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
	// Observer comes from Observe. Nil means none.
	Observer Observer
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Climb takes random moves that lose nothing until the budget ends.
func Climb[M any, S solver.Local[M, S]](run *solver.Run, state S, options ClimbOptions) (Result, error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	return climb(NewWalker(run, state), options)
}

// ClimbTrial is Climb for moves that are made, scored and undone.
func ClimbTrial[S solver.Trial[S]](run *solver.Run, state S, options ClimbOptions) (Result, error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	return climb(NewTrialWalker(run, state), options)
}

// ClimbMixed is Climb for a state with both priced and tried moves.
func ClimbMixed[M any, S solver.Mixed[M, S]](run *solver.Run, state S, options ClimbOptions) (Result, error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	return climb(NewMixedWalker(run, state), options)
}

func climb[S solver.State[S]](w *Walker[S], options ClimbOptions) (Result, error) {
	w.observedBy(options.Observer)
	w.resume()
	meter, idle := w.run.Meter(), int64(0)
	for moves := meter.Next(); moves > 0; moves = meter.Next() {
		leastGain, improvements := 0.0, w.counts.Better
		if options.Strict {
			leastGain = w.noise + math.SmallestNonzeroFloat64
		}
		moving := w.batch(unitThresholds[:moves], leastGain)
		idle += int64(moves)
		if w.counts.Better > improvements {
			idle = 0
		}
		if options.Stall > 0 && idle >= options.Stall {
			idle = 0
			w.restart(options.Kick)
		} else if !moving {
			break
		}
	}
	return w.conclude()
}

// With these thresholds, what is passed as the temperature is the floor itself.
var unitThresholds = newThresholds(solver.MaxBatch, 1)

func (w *Walker[S]) restart(kick int) {
	randomizer, ok := any(w.state).(solver.Randomizer)
	if ok && kick <= 0 {
		w.Restart(func(S) { randomizer.Randomize(w.run.Rand) })
		return
	}
	w.ReturnToBest()
	w.save()
	w.kick(orDefault(kick, defaultKick))
}

// kick makes random moves that change the score, whatever they lose.
func (w *Walker[S]) kick(moves int) {
	goal := w.counts.Better + w.counts.Worse + int64(moves)
	for draws := drawsPerKick * moves; draws > 0 && w.counts.Better+w.counts.Worse < goal && !w.run.Done(); draws-- {
		w.run.Spend(1)
		w.counts.Moves++
		w.sweep(unitThresholds[:1], noFloor)
	}
}
