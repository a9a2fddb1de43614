package heuristics

import "github.com/yaki/yaki/solver"

// generation is the states at one depth, in tree order. Each shares its first
// shared[i] moves with the one before it, and moves holds the rest, end to end.
// So the whole tree is two arrays, read front to back, and dead branches vanish
// as the next generation is written.
type generation[M, S any] struct {
	shared []int32
	moves  []M
	states []S // in the copying form
}

// lineage is a beam's history. It gives each state either by walking one state
// there or by copying the parent.
type lineage[M any, S solver.Builder[M, S]] struct {
	parents, children generation[M, S]
	// depth is the parents'. read and offset say how many of them, and of their
	// moves, have been passed.
	depth, read, offset int
	// path leads to the state at hand. Its first fixed moves have not changed
	// since the last child, and the walking state is after exactly those.
	path  []M
	fixed int

	state  S // the walking state, or else the root
	undoer solver.Undoer[M]
	spare  []S
}

func newLineage[M any, S solver.Builder[M, S]](state S, copying bool) *lineage[M, S] {
	l := &lineage[M, S]{state: solver.Clone(state)}
	if !copying {
		l.undoer, _ = any(l.state).(solver.Undoer[M])
	}
	return l
}

// start makes the root the only state, and returns it.
func (l *lineage[M, S]) start() S {
	l.rewind(0)
	l.spare = append(append(l.spare, l.parents.states[l.released():]...), l.children.states...)
	l.parents.states, l.read = l.parents.states[:0], 0
	l.children = generation[M, S]{append(l.children.shared[:0], 0), l.children.moves[:0], l.children.states[:0]}
	l.depth, l.path = -1, l.path[:0]
	if l.undoer == nil {
		l.children.states = append(l.children.states, l.copyOf(l.state))
	}
	return l.state
}

// released counts the parents whose states have been handed on.
func (l *lineage[M, S]) released() int {
	if l.undoer != nil {
		return 0
	}
	return l.read
}

// descend makes the children the parents.
func (l *lineage[M, S]) descend() {
	l.spare = append(l.spare, l.parents.states[l.released():]...)
	l.parents, l.children = l.children, generation[M, S]{l.parents.shared[:0], l.parents.moves[:0], l.parents.states[:0]}
	l.depth, l.read, l.offset = l.depth+1, 0, 0
	trunk := l.depth
	for _, shared := range l.parents.shared[1:] {
		trunk = min(trunk, int(shared))
	}
	// The trunk is in path already, so the first parent need not bring it.
	l.offset, l.parents.shared[0] = trunk-int(l.parents.shared[0]), int32(trunk)
	l.rewind(trunk)
	var next M
	l.path = append(l.path, next)
}

func (l *lineage[M, S]) rewind(to int) {
	if to >= l.fixed {
		return
	}
	if undoer, moves := l.undoer, l.path[to:l.fixed]; undoer != nil {
		for i := len(moves) - 1; i >= 0; i-- {
			undoer.Undo(moves[i])
		}
	}
	l.fixed = to
}

// child adds a child and returns its state, which is valid until the next call.
// Parents must come in order; last says that this one has no further child.
func (l *lineage[M, S]) child(parent int, move M, last bool) S {
	for ; l.read <= parent; l.read++ {
		shared := int(l.parents.shared[l.read])
		l.rewind(shared)
		l.offset += copy(l.path[shared:l.depth], l.parents.moves[l.offset:])
		if l.undoer == nil && l.read < parent {
			l.spare = append(l.spare, l.parents.states[l.read])
		}
	}
	l.rewind(l.depth)
	l.path[l.depth] = move
	own := l.path[l.fixed:]
	l.children.shared = append(l.children.shared, int32(l.fixed))
	l.children.moves = append(l.children.moves, own...)
	l.fixed = len(l.path)
	if l.undoer != nil {
		for _, move := range own {
			l.state.Apply(move)
		}
		return l.state
	}
	state := l.parents.states[parent]
	if !last { // the last child takes its parent's state over
		state = l.copyOf(state)
	}
	state.Apply(move)
	l.children.states = append(l.children.states, state)
	return state
}

func (l *lineage[M, S]) copyOf(state S) S {
	last := len(l.spare) - 1
	if last < 0 {
		return solver.Clone(state)
	}
	clone := l.spare[last]
	l.spare = l.spare[:last]
	clone.CopyFrom(state)
	return clone
}

// pathOf returns the moves that lead to a child.
func (l *lineage[M, S]) pathOf(child int) []M {
	path, offset := append([]M{}, l.path...), 0
	for _, shared := range l.children.shared[:child+1] {
		offset += copy(path[shared:], l.children.moves[offset:])
	}
	return path
}
