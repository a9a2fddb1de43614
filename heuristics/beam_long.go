package heuristics

import (
	"fmt"

	"github.com/yaki/yaki/solver"
)

// longDescent is a beam whose steps may take several turns. Each turn to come has a selector, and
// a state is held in the tree until the last turn that one of its steps leads to.
type longDescent[M any, S solver.Builder[M, S]] struct {
	*beam[M, S]
	tree *tree[M, S]
	// visiting is the node being expanded, and touched the turns that its steps lead to.
	visiting int32
	touched  []*comingTurn[M]
	ahead    calendar[M]
	width    int
	level    []step[M]
	// expiring are the nodes that only the level at hand still needs.
	expiring []int32
	order    treeOrder
	// held counts the nodes that later turns need.
	held int
	// metLimit says that a step has led beyond the depth limit.
	metLimit bool
}

func newLongDescent[M any, S solver.Builder[M, S]](b *beam[M, S], start S) *longDescent[M, S] {
	return &longDescent[M, S]{beam: b, tree: newTree[M](start, b.Copy), ahead: calendar[M]{byTurn: map[int]*comingTurn[M]{}}}
}

func (l *longDescent[M, S]) atHand() ([]M, int) {
	return l.tree.pathTo(l.visiting), max(len(l.level), 1)
}

func (l *longDescent[M, S]) descend() ending {
	defer l.finishPass()
	l.level, l.metLimit = l.level[:0], false
	l.measure(l.root, l.root)
	for turn := l.trunk.depth; ; {
		before := l.clock.lastRead
		l.width = l.room.fit(l.pass.widthAt(turn, len(l.level), l.clock.spent()))
		if turn == l.trunk.depth {
			l.visit(turn, root, l.tree.start())
		} else {
			l.expandLevel(turn)
			l.advance()
		}
		l.closeLevel(turn, len(l.level), before)
		if l.held == 0 && l.metLimit {
			return l.endingAtLimit()
		} else if l.held == 0 {
			return ranOut
		}
		turn = l.selectLevel()
		if end := l.review(turn, l.level); end != goingOn {
			return end
		}
		markVisited(l.visited, l.level)
	}
}

// selectLevel takes the survivors of the next turn, and returns that turn.
func (l *longDescent[M, S]) selectLevel() int {
	turn, next := l.ahead.next()
	s := &next.selector
	s.fresh = 0 // a state may have been reached by a quicker way since its step was checked
	s.width = l.width
	l.selectSurvivors(s)
	l.level = inTreeOrder(&l.order, l.tree.nodes, s.steps, l.level[:0])
	l.expiring, next.expiring = next.expiring, l.expiring
	if len(l.level) > 0 {
		l.visiting = l.level[0].parent
		l.keepTimeForAnswer(int(l.tree.nodes[l.visiting].depth) + 2)
	}
	return turn
}

// advance lets go of the states whose last steps have now been taken.
func (l *longDescent[M, S]) advance() {
	for _, id := range l.expiring {
		l.tree.drop(id)
	}
	l.held -= len(l.expiring)
	l.expiring = l.expiring[:0]
}

func (l *longDescent[M, S]) finishPass() {
	if t := l.tree; !l.solutions.solved() && t.furthestDepth > 0 {
		l.keepFurthest(t.furthestDepth, t.furthestEval, t.pathTo(t.furthest))
	} else if !l.solutions.solved() && len(l.level) > 0 { // there was time only for the root
		best := l.level[bestOf(l.level)]
		l.keepFurthest(1, best.eval, []M{best.move})
	}
	l.advance()
	for l.ahead.order.Len() > 0 {
		_, t := l.ahead.next()
		l.expiring, t.expiring = t.expiring, l.expiring
		l.advance()
	}
}

func (l *longDescent[M, S]) expandLevel(turn int) {
	states, watch := len(l.level), l.watchLevel(turn)
	for i := 0; i < len(l.level); i++ {
		l.tree.hold(l.level[i].parent)
		id, state := l.tree.open(l.level[i].parent, l.level[i].move)
		l.tree.reach(id, turn, l.level[i].eval)
		l.visit(turn, id, state)
		if i == 0 && l.room.wantsMeasure(l.pass.levels, states) {
			l.measure(state, l.tree.cursor)
		}
		if l.clock.due() {
			l.level = l.fitLevel(l.level, i+1, &watch)
		}
	}
}

func (l *longDescent[M, S]) measure(state, other S) {
	const buffered, generations, ancestors = 2, 2, 32
	// A state is held for at most as many levels as there are turns to come.
	turns := l.ahead.order.Len()
	alive, stateBytes := generations+min(turns, l.held/max(len(l.level), 1)), 0
	if l.room.copies {
		stateBytes = alive * usedFootprint(state, other)
	}
	l.room.measure(stateBytes, (turns+generations)*buffered*sizeOf[step[M]]()+(alive+ancestors)*sizeOf[node[M]]())
}

// visit lists the steps of a state that is held once, and passes that hold on or drops it.
func (l *longDescent[M, S]) visit(turn int, id int32, state S) {
	// The turns that steps lead to have different floors, so none can be given.
	l.visiting = id
	l.expand(state, solver.Rejected, l.solutions.record(turn+1))
	lengthy, limit := any(state).(solver.Lengthy[M]), l.depthLimit()
	for i := range l.out.Finished {
		l.finish(id, &l.out.Finished[i], turn+l.turnsOf(lengthy, l.out.Finished[i].Move))
	}
	for i, c := range l.out.Open {
		reached := turn + l.turnsOf(lengthy, c.Move)
		switch {
		case reached >= l.horizon:
			l.finish(id, &l.out.Open[i], reached)
		case reached < limit:
			l.list(reached, c)
		default:
			l.metLimit = true
		}
	}
	if len(l.touched) == 0 {
		l.tree.drop(id)
		return
	}
	latest := l.touched[0]
	for _, t := range l.touched {
		t.selector.width = l.width
		l.offer(&t.selector, id, state, t.listed)
		t.listed = t.listed[:0]
		if t.turn > latest.turn {
			latest = t
		}
	}
	l.touched, latest.expiring = l.touched[:0], append(latest.expiring, id)
	l.held++
}

// list sorts a step of the state at hand by the turn that it leads to.
func (l *longDescent[M, S]) list(turn int, c solver.Candidate[M]) {
	t, isNew := l.ahead.at(turn)
	if isNew {
		t.selector.search, t.selector.perGroup = l.search, l.PerGroup
		t.selector.reset(l.width, l.visited)
	}
	if c.Eval <= t.selector.floor {
		return
	}
	if len(t.listed) == 0 {
		l.touched = append(l.touched, t)
	}
	t.listed = append(t.listed, c)
}

func (l *longDescent[M, S]) turnsOf(state solver.Lengthy[M], move M) int {
	turns := state.Turns(move)
	if turns < 1 {
		l.run.Fail(fmt.Errorf("the step %+v takes %d turns; it must take at least 1", move, turns))
		return 1
	}
	return turns
}

func (l *longDescent[M, S]) finish(id int32, last *solver.Candidate[M], depth int) {
	if depth <= l.MaxDepth && l.solutions.wants(last.Eval, depth) {
		l.keepSolution(last.Eval, depth, append(l.afterTrunk(l.tree.pathTo(id)), last.Move))
	}
}
