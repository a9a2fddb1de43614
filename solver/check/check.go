// Package check verifies a state against its contract, from a test:
//
//	if err := check.Local(state, check.Options{}); err != nil {
//		t.Fatal(err)
//	}
//
// The error describes the first wrong move. The state is changed along the way.
//
// The other names here are for the searches, which lie in other packages. A wrapper stands in for a state,
// and Cross and Randomize for its methods, so that a search verifies it as it goes.
package check

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
)

// Options configures a check.
type Options struct {
	Seed uint64
	// Moves is how many moves or expansions are examined. Zero means 2,000.
	Moves int
}

func (o Options) start() *solver.Run {
	if o.Moves <= 0 {
		o.Moves = 2000
	}
	return solver.NewRun(solver.Config{Seed: o.Seed, Iters: int64(o.Moves)})
}

// Local compares Delta, its early exits and CopyFrom with full rescoring.
func Local[M any, S solver.Local[M, S]](state S, options Options) error {
	run := options.start()
	audited := WrapLocal(run, state)
	return wander(run, func(floor float64) (float64, bool) {
		move, ok := audited.Propose(run.Rand)
		if !ok {
			return 0, false
		}
		gain := audited.Delta(move, floor)
		if gain >= floor {
			audited.Apply(move)
		}
		return gain, true
	})
}

// Trial compares Try, its early exits, Undo and CopyFrom with full rescoring.
func Trial[S solver.Trial[S]](state S, options Options) error {
	run := options.start()
	audited := WrapTrial(run, state)
	return wander(run, func(floor float64) (float64, bool) {
		gain, ok := audited.Try(run.Rand, floor)
		if ok && gain < floor {
			audited.Undo()
		} else if ok {
			audited.Kept()
		}
		return gain, ok
	})
}

// Mixed is Local for a state's priced moves, and Trial for its tried ones.
func Mixed[M any, S solver.Mixed[M, S]](state S, options Options) error {
	run := options.start()
	audited := WrapMixed(run, state)
	return wander(run, func(floor float64) (float64, bool) {
		move, ok := audited.Propose(run.Rand)
		if !ok {
			return 0, false
		}
		if !audited.Tried(move) {
			gain := audited.Delta(move, floor)
			if gain >= floor {
				audited.Apply(move)
			}
			return gain, true
		}
		gain, ok := audited.Try(move, run.Rand, floor)
		if ok && gain < floor {
			audited.Undo()
		} else if ok {
			audited.Kept()
		}
		return gain, ok
	})
}

// wander makes moves under floors from none to zero, on the scale of the gains.
func wander(run *solver.Run, step func(floor float64) (gain float64, legal bool)) error {
	scale, legal := 0.0, 0
	for ; !run.Done(); run.Spend(1) {
		floor := -1e300
		if r := run.Rand; r.Intn(16) > 0 {
			floor = -scale * float64(r.Intn(3)) * r.Float64()
		}
		if gain, ok := step(floor); ok {
			legal++
			if gain >= floor {
				scale += (math.Abs(gain) - scale) / 4
			}
		}
	}
	if legal == 0 && run.Err() == nil {
		return fmt.Errorf("nothing was checked: %d draws gave no legal move", run.Iters())
	}
	return run.Err()
}

// Builder follows random paths, and verifies Expand, its early exits and
// CopyFrom. It also verifies evaluations, hashes and Undo for a state that is a
// solver.Evaluator, solver.Hasher or solver.Undoer.
func Builder[M any, S solver.Builder[M, S]](state S, options Options) error {
	run, start := options.start(), solver.Clone(state)
	audited, r := WrapBuilder[M, S](run), run.Rand
	var all solver.Candidates[M]
	for ; !run.Done(); run.Spend(1) {
		all.Reset(solver.Rejected, solver.Rejected)
		state.Expand(&all)
		audited.Verify(state, &all)
		if len(all.Open) == 0 {
			state.CopyFrom(start)
		} else {
			state.Apply(all.Open[r.Intn(len(all.Open))].Move)
		}
	}
	return run.Err()
}
