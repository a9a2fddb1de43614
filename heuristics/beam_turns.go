package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/container"
)

// comingTurn is a turn that some step leads to.
type comingTurn[M any] struct {
	turn     int
	selector selector[M]
	// listed holds the steps of the state at hand.
	listed []solver.Candidate[M]
	// expiring are the nodes that no later turn needs.
	expiring []int32
}

// calendar holds only the turns that steps lead to, so a long step costs no more than a short one.
type calendar[M any] struct {
	byTurn map[int]*comingTurn[M]
	// recent spares most look-ups in the map.
	recent [64]*comingTurn[M]
	order  container.Heap[int, bool]
	spare  []*comingTurn[M]
}

// at returns a turn, and reports whether it is new.
func (c *calendar[M]) at(turn int) (t *comingTurn[M], isNew bool) {
	cached := &c.recent[uint(turn)%uint(len(c.recent))]
	if t = *cached; t != nil && t.turn == turn {
		return t, false
	}
	if t = c.byTurn[turn]; t == nil {
		t, isNew = c.open(turn), true
	}
	*cached = t
	return t, isNew
}

func (c *calendar[M]) open(turn int) (t *comingTurn[M]) {
	if last := len(c.spare) - 1; last >= 0 {
		t, c.spare = c.spare[last], c.spare[:last]
	} else {
		t = &comingTurn[M]{}
	}
	t.turn, c.byTurn[turn] = turn, t
	c.order.Push(turn, true)
	return t
}

// next removes the earliest turn. What it holds is valid until another is opened.
func (c *calendar[M]) next() (turn int, t *comingTurn[M]) {
	turn, _ = c.order.Pop()
	t = c.byTurn[turn]
	delete(c.byTurn, turn)
	t.turn, c.spare = -1, append(c.spare, t)
	return turn, t
}
