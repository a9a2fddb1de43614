package heuristics

import "github.com/yaki/yaki/solver"

// ChokudaiOptions configures Chokudai search.
type ChokudaiOptions struct {
	// Width is how many states a sweep takes from each depth. Zero means 1.
	Width int
	// Capacity is how many waiting steps a depth is sure to keep; it holds up to
	// twice as many. Zero means 256, or fewer past 2,000 depths, and a new start with more
	// whenever the queues run dry. The memory may allow fewer.
	Capacity int
	// Copy makes the search copy states even when they can undo.
	Copy bool
	// MaxDepth is the most steps in a solution. Zero means 2²⁰.
	MaxDepth int
}

// Chokudai keeps a queue of steps for each depth, and sweeps them from the top
// until the budget ends or all are empty. The first sweep ignores the budget, so
// that there is a result.
func Chokudai[M any, S solver.Builder[M, S]](run *solver.Run, state S, options ChokudaiOptions) (Path[M], error) {
	c := &chokudai[M, S]{
		expander: newExpander[M, S](run),
		tree:     newTree[M](state, options.Copy),
		options:  options,
		queued:   make([]queuedState, 1<<queuedBits),
		growth:   1,
	}
	c.memory = run.Memory()
	if !solver.Submission {
		filmBuilder(&c.expander, state, func() ([]M, int) { return c.tree.pathTo(c.visiting), 0 })
	}
	first, before := run.Iters(), run.Progress()
	c.visit(root, c.tree.start())
	moved := c.sweep(1, false)
	c.run = lessReplay(run, state, c.tree.bestPath(0).Moves, run.Progress()-before)
	for moved && !c.run.Done() && c.tree.bytes() < c.memory/treeShare {
		moved = c.sweep(orDefault(options.Width, 1), true) || c.startAgain()
	}
	path := c.tree.bestPath(run.Iters() - first)
	if moved && !c.run.Done() {
		path.warn(run, "Chokudai search ended early, as its history filled the memory")
	} else if c.dropped && leftTimeUnused(c.run) {
		path.warn(run, "Chokudai search ended early, as it had used up the steps that its capacity and the memory let it keep")
	}
	return deliver[M](run, state, path)
}

// The history may take one part in this many of the memory, and the states half.
const treeShare = 8

const queuedBits = 18

type chokudai[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	tree    *tree[M, S]
	options ChokudaiOptions
	// visiting is the node being expanded.
	visiting int32
	// queues are sorted, with the best step last.
	queues [][]step[M]
	// queued remembers the best evaluation of recent states, to drop duplicates.
	queued []queuedState
	// dropped says that a full queue has turned a step away.
	dropped bool
	// stateBytes is the most that a copy has been seen to take, and 0 in the walking form.
	memory, stateBytes int
	// growth multiplies the default capacity.
	growth int
}

type queuedState struct {
	key  uint64
	eval float64
}

// sweep reports whether it found any step to take.
func (c *chokudai[M, S]) sweep(width int, mayAbandon bool) (moved bool) {
	for depth := 0; depth < len(c.queues); depth++ {
		for taken := 0; taken < width && len(c.queues[depth]) > 0; {
			if c.run.Err() != nil || mayAbandon && c.run.Iters()%8 == 0 && c.run.Done() {
				return false
			}
			last := len(c.queues[depth]) - 1
			best := c.queues[depth][last]
			c.queues[depth], moved = c.queues[depth][:last], true
			if twin, key := c.twinOf(best.hash, depth); best.hash != 0 && twin.key == key && twin.eval > best.eval {
				c.tree.drop(best.parent)
				continue
			}
			c.visit(c.tree.open(best.parent, best.move))
			taken++
		}
	}
	return moved
}

func (c *chokudai[M, S]) twinOf(hash uint64, depth int) (*queuedState, uint64) {
	key := hash ^ scatter(scatter(uint64(depth+1)))
	return &c.queued[scatter(key)>>(64-queuedBits)], key
}

// startAgain refills queues that have run dry, if they could now keep steps that they dropped.
func (c *chokudai[M, S]) startAgain() bool {
	const factor = 8
	if !c.dropped || c.run.Done() {
		return false
	}
	before := c.capacity()
	c.growth *= factor
	if c.capacity() == before {
		return false
	}
	c.dropped, c.queued = false, make([]queuedState, 1<<queuedBits)
	c.visit(root, c.tree.start())
	return true
}

func (c *chokudai[M, S]) capacity() int {
	const usual, usualDepths = 256, 2000
	capacity := orDefault(c.options.Capacity, c.growth*min(usual, usual*usualDepths/len(c.queues)+1))
	// A queue holds up to twice its capacity, and each step may keep a state alive.
	fits := c.memory/4/len(c.queues)/(c.stateBytes+sizeOf[step[M]]()) + 1
	return min(capacity, fits)
}

func (c *chokudai[M, S]) visit(id int32, state S) {
	c.visiting = id
	depth := int(c.tree.nodes[id].depth)
	if depth == len(c.queues) {
		c.queues = append(c.queues, nil)
		if c.tree.undoer == nil && depth%measureEvery == 0 {
			c.stateBytes = max(c.stateBytes, footprint(state))
		}
	}
	floor := float64(solver.Rejected)
	if queue := c.queues[depth]; len(queue) >= c.capacity() {
		floor, c.dropped = queue[len(queue)-c.capacity()].eval, true
	}
	if finish := c.expand(state, floor, c.tree.bestScore); finish != nil {
		c.tree.record(id, finish)
	}
	if depth+1 < orDefault(c.options.MaxDepth, defaultMaxDepth) {
		for _, next := range c.out.Open {
			c.push(depth, step[M]{next.Eval, next.Hash, id, next.Move})
		}
	}
	c.tree.drop(id)
}

func (c *chokudai[M, S]) push(depth int, next step[M]) {
	if next.hash != 0 {
		twin, key := c.twinOf(next.hash, depth)
		if twin.key == key && twin.eval >= next.eval {
			return
		}
		*twin = queuedState{key, next.eval}
	}
	c.tree.hold(next.parent)
	queue := append(c.queues[depth], next)
	at, end := 0, len(queue)-1
	for at < end {
		if middle := (at + end) / 2; queue[middle].eval < next.eval {
			at = middle + 1
		} else {
			end = middle
		}
	}
	copy(queue[at+1:], queue[at:])
	queue[at] = next
	if excess := len(queue) - c.capacity(); excess >= c.capacity() {
		c.dropped = true
		for _, worst := range queue[:excess] {
			c.tree.drop(worst.parent)
		}
		queue = append(queue[:0], queue[excess:]...)
	}
	c.queues[depth] = queue
}
