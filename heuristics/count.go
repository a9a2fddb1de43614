package heuristics

import (
	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

// countedLocal stands in for a state while `yaki profile` counts its moves.
type countedLocal[M any] struct {
	*probe.Tally
	moves pricedMoves[M]
	name  func() string
	move  M
	gain  float64
}

func countLocal[M any, S solver.Local[M, S]](w *walk[S]) {
	c := &countedLocal[M]{Tally: probe.NewTally(), moves: w.state}
	c.name = kindNamer(c.moves, &c.move, "move")
	useLocal[M](w, c)
	flushAfterSweeps(w, c.Tally)
}

func kindNamer[M, S any](state S, move *M, fallback string) func() string {
	if kinded, ok := any(state).(solver.Kinded[M]); ok {
		return func() string { return kinded.Kind(*move) }
	}
	return probe.Namer(move, fallback)
}

func flushAfterSweeps[S solver.State[S]](w *walk[S], tally *probe.Tally) {
	sweep := w.sweep
	w.sweep = func(thresholds []float32, temp float64) {
		sweep(thresholds, temp)
		tally.Flush()
	}
}

func (c *countedLocal[M]) Propose(r *solver.Rand) (move M, ok bool) {
	c.Draw()
	if c.move, ok = c.moves.Propose(r); !ok {
		c.Illegal()
	}
	return c.move, ok
}

func (c *countedLocal[M]) Delta(move M, floor float64) float64 {
	c.gain = c.moves.Delta(move, floor)
	c.Pause()
	c.Proposed(c.name())
	return c.gain
}

func (c *countedLocal[M]) Apply(move M) {
	c.Resume()
	c.moves.Apply(move)
	c.Pause()
	c.Accept(c.gain, 1)
}

// countedTrial counts a move as accepted until it is undone.
type countedTrial struct {
	*probe.Tally
	moves  triedMoves
	kinded solver.KindedTrial
	gain   float64
	kept   bool
}

func countTrial[S solver.Trial[S]](w *walk[S]) {
	c := &countedTrial{Tally: probe.NewTally(), moves: w.state}
	c.kinded, _ = c.moves.(solver.KindedTrial)
	useTrial(w, c)
	flushAfterSweeps(w, c.Tally)
}

func (c *countedTrial) Try(r *solver.Rand, floor float64) (gain float64, ok bool) {
	c.Draw()
	c.gain, ok = c.moves.Try(r, floor)
	switch c.Pause(); {
	case !ok:
		c.Illegal()
	case c.kinded != nil:
		c.Proposed(c.kinded.Kind())
	default:
		c.Proposed("move")
	}
	if c.kept = ok && c.gain >= floor && floor > noFloor && finite(c.gain); c.kept {
		c.Accept(c.gain, 1)
	}
	return c.gain, ok
}

func (c *countedTrial) Undo() {
	c.Resume()
	c.moves.Undo()
	if c.Pause(); c.kept {
		c.Accept(c.gain, -1)
	}
}

// traceCooling records an anneal's course until the returned function is called.
func traceCooling[S solver.State[S]](w *walk[S], phase *solver.Run) (stop func()) {
	sweep := w.sweep
	w.sweep = func(thresholds []float32, temp float64) {
		progress, accepted, worse := phase.Progress(), probe.Accepted(), w.worse
		sweep(thresholds, temp)
		probe.Cooled(progress, probe.Moment{
			Moves: int64(len(thresholds)), Accepted: probe.Accepted() - accepted, Worse: int64(w.worse - worse), Score: w.score, Temp: temp,
		})
	}
	return func() { w.sweep = sweep }
}

// countExpansions counts a builder's steps under one name: each state that is
// expanded came from a step that was accepted.
func countExpansions[M, S any]() func(S, *solver.Candidates[M]) {
	kinds := []probe.Kind{{Name: "step"}}
	return func(_ S, out *solver.Candidates[M]) {
		kinds[0].Proposed, kinds[0].Accepted = int64(len(out.Open)+len(out.Finished)), 1
		probe.Add(kinds, 0)
	}
}

// countBeam counts a beam's steps by kind, and returns the function that books
// the survivors of a depth.
func countBeam[M any, S solver.Builder[M, S]](b *beam[M, S], state S) func(depth int) {
	move, tally := new(M), probe.NewTally()
	name := kindNamer(state, move, "step")
	b.verify = func(_ S, out *solver.Candidates[M]) {
		for i := range out.Open {
			*move = out.Open[i].Move
			tally.Kind(name()).Proposed++
		}
	}
	return func(depth int) {
		steps, parents := b.selector.steps, 0
		for i := range steps {
			if i == 0 || steps[i].parent != steps[i-1].parent {
				parents++
			}
			*move = steps[i].move
			tally.Kind(name()).Accepted++
		}
		tally.Flush()
		probe.Descended(depth, len(steps), parents)
	}
}
