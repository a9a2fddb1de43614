package heuristics

import "github.com/yaki/yaki/solver"

const root = 0

type node[M any] struct {
	parent, depth int32
	// refs counts children and holders. At zero the node is reused, so the tree
	// keeps only the ancestors of what is still wanted.
	refs int32
	move M
}

// tree is the history of a search whose states come in no order: Chokudai search, or a beam with
// long steps. It gives the state
// at a node either by walking one state there or by copying the parent's.
type tree[M any, S solver.Builder[M, S]] struct {
	nodes []node[M]
	free  []int32

	// The walking form: cursor is the state at node at.
	undoer solver.Undoer[M]
	cursor S
	at     int32
	route  []M

	// The copying form: copies is indexed like nodes.
	copies []heldState[S]
	spare  []S

	// The best finished solution is the path to bestNode and then bestMove.
	bestScore float64
	bestNode  int32
	bestMove  M
	// furthest is the node that has come furthest, for want of a solution. It has reached a depth with an evaluation.
	furthest      int32
	furthestDepth int
	furthestEval  float64
}

type heldState[S any] struct {
	state S
	holds int32
}

func newTree[M any, S solver.Builder[M, S]](state S, copying bool) *tree[M, S] {
	t := &tree[M, S]{cursor: solver.Clone(state), bestScore: solver.Rejected, bestNode: -1}
	t.nodes = []node[M]{{refs: 3}} // one keeps the root for good, one is the cursor's and one that of furthest
	if undoer, ok := any(t.cursor).(solver.Undoer[M]); ok && !copying {
		t.undoer = undoer
	} else {
		t.copies = []heldState[S]{{t.cursor, 1}}
	}
	return t
}

// start returns the state at the root, which is then held once.
func (t *tree[M, S]) start() S {
	t.hold(root)
	if t.undoer != nil {
		t.walkTo(root)
	}
	return t.cursor
}

// hold promises one later open or drop of a node that is held already.
func (t *tree[M, S]) hold(id int32) {
	t.nodes[id].refs++
	if t.undoer == nil {
		t.copies[id].holds++
	}
}

// drop gives up one hold.
func (t *tree[M, S]) drop(id int32) {
	if t.undoer == nil {
		held := &t.copies[id]
		held.holds--
		if held.holds == 0 {
			t.spare = append(t.spare, held.state)
		}
	}
	t.release(id)
}

func (t *tree[M, S]) release(id int32) {
	for {
		n := &t.nodes[id]
		n.refs--
		if n.refs > 0 {
			return
		}
		t.free = append(t.free, id)
		id = n.parent
	}
}

// open turns one hold on parent into a hold on a new child, and returns the
// child with its state, which is valid until the next open.
func (t *tree[M, S]) open(parent int32, move M) (int32, S) {
	child := node[M]{parent, t.nodes[parent].depth + 1, 1, move}
	id := int32(len(t.nodes))
	if last := len(t.free) - 1; last >= 0 {
		id, t.free = t.free[last], t.free[:last]
		t.nodes[id] = child
	} else {
		t.nodes = append(t.nodes, child)
	}
	if t.undoer != nil {
		t.walkTo(id)
		return id, t.cursor
	}
	state := t.inherit(&t.copies[parent])
	state.Apply(move)
	if int(id) == len(t.copies) {
		t.copies = append(t.copies, heldState[S]{})
	}
	t.copies[id] = heldState[S]{state, 1}
	return id, state
}

// inherit returns a state equal to the parent's. The last child takes it over.
func (t *tree[M, S]) inherit(parent *heldState[S]) S {
	parent.holds--
	if parent.holds == 0 {
		return parent.state
	}
	last := len(t.spare) - 1
	if last < 0 {
		return solver.Clone(parent.state)
	}
	state := t.spare[last]
	t.spare = t.spare[:last]
	state.CopyFrom(parent.state)
	return state
}

// walkTo undoes up to the common ancestor and applies down from there.
func (t *tree[M, S]) walkTo(target int32) {
	nodes, route, up, down := t.nodes, t.route[:0], t.at, target
	for gap := nodes[up].depth - nodes[down].depth; gap != 0; {
		if gap > 0 {
			t.undoer.Undo(nodes[up].move)
			up, gap = nodes[up].parent, gap-1
		} else {
			route, down, gap = append(route, nodes[down].move), nodes[down].parent, gap+1
		}
	}
	for up != down {
		from, to := &nodes[up], &nodes[down]
		route, up, down = append(route, to.move), from.parent, to.parent
		t.undoer.Undo(from.move)
	}
	for i := len(route) - 1; i >= 0; i-- {
		t.cursor.Apply(route[i])
	}
	nodes[target].refs++
	t.release(t.at)
	t.at, t.route = target, route
}

// record makes a finishing step from a node the best solution.
func (t *tree[M, S]) record(id int32, finish *solver.Candidate[M]) {
	t.nodes[id].refs++
	if t.solved() {
		t.release(t.bestNode)
	}
	t.bestScore, t.bestNode, t.bestMove = finish.Eval, id, finish.Move
}

func (t *tree[M, S]) solved() bool { return t.bestNode >= 0 }

// bestLength returns the number of moves in the best solution, or zero.
func (t *tree[M, S]) bestLength() int {
	if !t.solved() {
		return 0
	}
	return int(t.nodes[t.bestNode].depth) + 1
}

// reach hears of a node that has been opened.
func (t *tree[M, S]) reach(id int32, depth int, eval float64) {
	if depth > t.furthestDepth || depth == t.furthestDepth && eval > t.furthestEval {
		t.nodes[id].refs++
		t.release(t.furthest)
		t.furthest, t.furthestDepth, t.furthestEval = id, depth, eval
	}
}

func (t *tree[M, S]) bestPath(iters int64) Path[M] {
	result := Result{Score: t.bestScore, Iters: iters}
	if !t.solved() {
		return unfinished(result, t.pathTo(t.furthest))
	}
	return Path[M]{Result: result, Moves: append(t.pathTo(t.bestNode), t.bestMove)}
}

// pathTo leaves room for one more move.
func (t *tree[M, S]) pathTo(id int32) []M {
	moves := make([]M, t.nodes[id].depth, t.nodes[id].depth+1)
	for ; id != root; id = t.nodes[id].parent {
		moves[t.nodes[id].depth-1] = t.nodes[id].move
	}
	return moves
}

func (t *tree[M, S]) bytes() int { return len(t.nodes) * (sizeOf[node[M]]() + sizeOf[heldState[S]]()) }
