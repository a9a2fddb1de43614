package heuristics

import (
	"fmt"

	"github.com/yaki/yaki/solver"
)

// longPass is a beam whose steps may take several turns. Each turn to come has a selector, and
// a state is held in the tree until the last turn that one of its steps leads to.
type longPass[M any, S solver.Builder[M, S]] struct {
	*beam[M, S]
	tree *tree[M, S]
	// visiting is the node being expanded.
	visiting int32
	// ahead[i] is the turn i+1 after the present one.
	ahead   []*comingTurn[M]
	waiting int
	width   int
	// byTurns sorts one state's steps by the turns that they take.
	byTurns [][]solver.Candidate[M]
	level   []step[M]
	// expiring are the nodes that only the level at hand still needs.
	expiring []int32
	order    treeOrder
	// spans adds up how long the states so far were held, and held counts them.
	spans, held int
}

type comingTurn[M any] struct {
	selector selector[M]
	// expiring are the nodes that no later turn needs.
	expiring []int32
}

func newLongPass[M any, S solver.Builder[M, S]](b *beam[M, S]) *longPass[M, S] {
	l := &longPass[M, S]{beam: b, tree: newTree[M](b.root, b.Copy)}
	if !solver.Submission {
		filmBuilder(&b.expander, b.root, func() ([]M, int) { return l.tree.pathTo(l.visiting), max(len(l.level), 1) })
	}
	return l
}

func (l *longPass[M, S]) descend(pace *pace) (exhaustive bool) {
	exhaustive = true
	run := l.run
	before := run.Progress()
	defer l.clear()
	l.level = l.level[:0]
	l.measure(l.root)
	for turn := 0; ; turn++ {
		l.setWidth(l.room.fit(pace.widthAt(turn, len(l.level), before)))
		if turn == 0 {
			l.visit(0, root, l.tree.start())
		} else {
			exhaustive = l.expandLevel(turn, before, pace.deadline(turn)) && exhaustive
			l.advance()
		}
		states, now := len(l.level), run.Progress()
		l.room.observe(states)
		pace.observe(turn, states, now-before)
		before = now
		if l.waiting == 0 {
			return exhaustive
		}
		exhaustive = l.selectLevel(turn) && exhaustive
		hash := uint64(0)
		if len(l.level) > 0 {
			hash = l.level[0].hash
		}
		if !l.goesOn(pace, turn, hash, now) {
			return exhaustive
		}
		markVisited(&l.visited, l.level)
		l.ahead = append(l.ahead, l.ahead[0])[1:]
	}
}

func (l *longPass[M, S]) setWidth(width int) {
	l.width = width
	for _, t := range l.ahead {
		t.selector.width = width
	}
}

// selectLevel takes the survivors of the next turn, and reports whether the width cut none off.
func (l *longPass[M, S]) selectLevel(turn int) (whole bool) {
	next := l.ahead[0]
	s := &next.selector
	if l.visited.slots != nil {
		for i := range s.steps {
			if l.visited.has(s.steps[i].hash) { // reached by a quicker way since it was listed
				s.steps[i].eval = solver.Rejected
			}
		}
	}
	s.thin()
	if !solver.Submission && l.onDepth != nil {
		l.onDepth(turn, s.steps)
	}
	whole = s.floor == solver.Rejected
	l.level = inTreeOrder(&l.order, l.tree.nodes, s.steps, l.level[:0])
	s.reset(l.width, s.steps)
	l.expiring, next.expiring = next.expiring, l.expiring
	return whole
}

// advance lets go of the states whose last steps have now been taken.
func (l *longPass[M, S]) advance() {
	for _, id := range l.expiring {
		l.tree.drop(id)
	}
	l.waiting -= len(l.expiring)
	l.expiring = l.expiring[:0]
}

func (l *longPass[M, S]) clear() {
	l.advance()
	for _, t := range l.ahead {
		t.selector.reset(1, t.selector.steps)
		l.expiring, t.expiring = t.expiring, l.expiring
		l.advance()
	}
}

func (l *longPass[M, S]) expandLevel(turn int, start, deadline float64) (whole bool) {
	whole = true
	watch := newLevelWatch(len(l.level), start, deadline)
	for i := 0; i < len(l.level); i++ {
		l.tree.hold(l.level[i].parent)
		id, state := l.tree.open(l.level[i].parent, l.level[i].move)
		if i == 0 && turn%measureEvery <= 1 {
			l.measure(state)
		}
		l.visit(turn, id, state)
		if watch.due() {
			if affordable := watch.affordable(l.run, i+1); affordable < len(l.level)-i-1 {
				l.level, whole = l.trim(l.level, i+1, affordable), false
			}
		}
	}
	return whole
}

func (l *longPass[M, S]) measure(state S) {
	const buffered, ancestors = 2, 32
	alive, stateBytes := 2+l.spans/max(l.held, 1), 0
	if l.room.copies {
		stateBytes = alive * footprint(state)
	}
	l.room.measure(stateBytes, (len(l.ahead)+2)*buffered*sizeOf[step[M]]()+(alive+ancestors)*sizeOf[node[M]]())
}

// visit lists the steps of a state that is held once, and passes that hold on or drops it.
func (l *longPass[M, S]) visit(turn int, id int32, state S) {
	// The turns that steps lead to have different floors, so none can be given.
	l.visiting = id
	l.expand(state, solver.Rejected, l.solutions.record(turn+1))
	lengthy, longest := any(state).(solver.Lengthy[M]), 0
	for i := range l.out.Finished {
		l.finish(id, &l.out.Finished[i], turn+l.turnsOf(lengthy, l.out.Finished[i].Move))
	}
	for i, c := range l.out.Open {
		turns := l.turnsOf(lengthy, c.Move)
		if l.horizon > 0 && turn+turns >= l.horizon {
			l.finish(id, &l.out.Open[i], turn+turns)
		} else if turn+turns < l.depthLimit() && c.Eval > l.coming(turns).selector.floor {
			l.byTurns[turns-1] = append(l.byTurns[turns-1], c)
			longest = max(longest, turns)
		}
	}
	for i, open := range l.byTurns[:longest] {
		l.offer(&l.ahead[i].selector, id, state, open)
		l.byTurns[i] = open[:0]
	}
	if longest == 0 {
		l.tree.drop(id)
		return
	}
	l.ahead[longest-1].expiring = append(l.ahead[longest-1].expiring, id)
	l.waiting++
	l.spans += longest
	l.held++
}

func (l *longPass[M, S]) turnsOf(state solver.Lengthy[M], move M) int {
	turns := state.Turns(move)
	if turns < 1 {
		l.run.Fail(fmt.Errorf("the step %+v takes %d turns; it must take at least 1", move, turns))
		return 1
	}
	return turns
}

func (l *longPass[M, S]) coming(turns int) *comingTurn[M] {
	for len(l.ahead) < turns {
		t := &comingTurn[M]{selector: selector[M]{search: l.search, perGroup: l.PerGroup}}
		t.selector.reset(l.width, nil)
		l.ahead, l.byTurns = append(l.ahead, t), append(l.byTurns, nil)
	}
	return l.ahead[turns-1]
}

func (l *longPass[M, S]) finish(id int32, last *solver.Candidate[M], depth int) {
	if depth <= l.MaxDepth && l.solutions.wants(last.Eval, depth) {
		l.solutions.add(last.Eval, depth, append(l.tree.pathTo(id), last.Move))
	}
}
