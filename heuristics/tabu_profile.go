package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// countedListed stands in for a solver.Lister while `yaki profile` counts. A whole step is booked under the kind of the move that it made.
type countedListed[M any] struct {
	solver.Lister[M]
	tally *moveTally
	move  M
	name  func() string
	// labels keeps each kind's name in the report, as making it anew would count as the state's allocation.
	labels map[string]string
}

func countListed[M any, S solver.State[S]](w *Walker[S], lister solver.Lister[M]) (solver.Lister[M], *moveTally) {
	c := &countedListed[M]{Lister: lister, tally: newMoveTally(w.search), labels: map[string]string{}}
	c.name = kindNamer(w.state, &c.move, &recorder.Picks{}, "move")
	return c, c.tally
}

func (c *countedListed[M]) List(r *solver.Rand, out *solver.Moves[M]) {
	c.tally.startMove()
	c.Lister.List(r, out)
	c.tally.pause()
}

func (c *countedListed[M]) Apply(move M) {
	c.move = move
	name := c.name()
	if c.labels[name] == "" {
		c.labels[name] = "tabu: " + name
	}
	c.tally.proposed(c.labels[name])
	c.tally.resume()
	c.Lister.Apply(move)
	c.tally.pause()
}
