package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// moveCounter is what the stand-ins for a state share while `yaki profile` counts its moves.
type moveCounter struct {
	*moveTally
	picks  *recorder.Picks
	name   func() string
	keeper solver.Keeper
	gain   float64
	// noise is the walker's bound on rounding error.
	noise *float64
}

func newMoveCounter[S solver.State[S]](w *Walker[S]) moveCounter {
	keeper, _ := any(w.state).(solver.Keeper)
	return moveCounter{moveTally: newMoveTally(w.search), picks: recorder.PicksOf(w.run.Rand), keeper: keeper, noise: &w.noise}
}

func (c *moveCounter) draw() {
	c.picks.Clear()
	c.startMove()
}

// priced books a move whose gain is now known.
func (c *moveCounter) priced(gain float64, legal bool) {
	c.pause()
	c.gain = gain
	if legal {
		c.proposed(c.name())
	} else {
		c.Illegal++
	}
}

func (c *moveCounter) accept() {
	c.pause()
	if math.Abs(c.gain) <= *c.noise {
		c.accepted(0)
	} else {
		c.accepted(c.gain)
	}
}

func (c *moveCounter) Kept() {
	c.resume()
	if c.keeper != nil {
		c.keeper.Kept()
	}
	c.accept()
}

// kindNamer names a move by the state's own Kind, else by what Kinds picked, else by a field.
func kindNamer[M, S any](state S, move *M, picks *recorder.Picks, fallback string) func() string {
	if kinded, ok := any(state).(solver.Kinded[M]); ok {
		return func() string { return kinded.Kind(*move) }
	}
	byField := fieldNamer(move, fallback)
	return func() string {
		if name := picks.Name(); name != "" {
			return name
		}
		return byField()
	}
}

func flushAfterSweeps[S solver.State[S]](w *Walker[S], tally *moveTally) {
	sweep := w.sweep
	w.sweep = func(thresholds []float64, temp float64) {
		sweep(thresholds, temp)
		tally.flush()
	}
}

type countedPriced[M any] struct {
	moveCounter
	moves pricedMoves[M]
	move  M
}

func newCountedPriced[M any, S solver.Local[M, S]](w *Walker[S]) *countedPriced[M] {
	c := &countedPriced[M]{moveCounter: newMoveCounter(w), moves: w.state}
	c.name = kindNamer(w.state, &c.move, c.picks, "move")
	return c
}

func countPriced[M any, S solver.Local[M, S]](w *Walker[S]) {
	c := newCountedPriced(w)
	usePriced(w, c)
	flushAfterSweeps(w, c.moveTally)
}

func (c *countedPriced[M]) Propose(r *solver.Rand) (move M, ok bool) {
	c.draw()
	c.move, ok = c.moves.Propose(r)
	if !ok {
		c.Illegal++
	}
	return c.move, ok
}

func (c *countedPriced[M]) Delta(move M, floor float64) float64 {
	c.priced(c.moves.Delta(move, floor), true)
	return c.gain
}

func (c *countedPriced[M]) Apply(move M) {
	c.resume()
	c.moves.Apply(move)
	c.accept()
}

type countedTried struct {
	moveCounter
	moves triedMoves
}

func countTried[S solver.Trial[S]](w *Walker[S]) {
	c := &countedTried{newMoveCounter(w), w.state}
	c.name = kindNamer(w.state, &struct{}{}, c.picks, "move")
	if kinded, ok := c.moves.(solver.KindedTrial); ok {
		c.name = kinded.Kind
	}
	useTried(w, c)
	flushAfterSweeps(w, c.moveTally)
}

func (c *countedTried) Try(r *solver.Rand, floor float64) (float64, bool) {
	c.draw()
	gain, ok := c.moves.Try(r, floor)
	c.priced(gain, ok)
	return gain, ok
}

func (c *countedTried) Undo() {
	c.resume()
	c.moves.Undo()
	c.pause()
}

type countedMixed[M any] struct {
	*countedPriced[M]
	mixed mixedMoves[M]
}

func countMixed[M any, S solver.Mixed[M, S]](w *Walker[S]) {
	c := &countedMixed[M]{newCountedPriced(w), w.state}
	useMixed(w, c)
	flushAfterSweeps(w, c.moveTally)
}

func (c *countedMixed[M]) Tried(move M) bool { return c.mixed.Tried(move) }

func (c *countedMixed[M]) Try(move M, r *solver.Rand, floor float64) (float64, bool) {
	gain, ok := c.mixed.Try(move, r, floor)
	c.priced(gain, ok)
	return gain, ok
}

func (c *countedMixed[M]) Undo() {
	c.resume()
	c.mixed.Undo()
	c.pause()
}

// traceCooling books a batch that has just been made, if it is part of a course.
func traceCooling[S solver.State[S]](w *Walker[S], before Counts, temp float64) {
	if w.course == nil {
		return
	}
	now := w.counts
	w.search.Cooled(w.course.Glance(), trace.Moment{
		Batches: 1, Moves: now.Moves - before.Moves, Worse: now.Worse - before.Worse, Score: w.Score(), Temp: temp,
		Accepted: now.Better + now.Equal + now.Worse - before.Better - before.Equal - before.Worse,
	})
}
