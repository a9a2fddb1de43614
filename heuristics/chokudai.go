package heuristics

import "github.com/yaki/yaki/solver"

// ChokudaiOptions configures Chokudai search.
type ChokudaiOptions struct {
	// Width is how many states a sweep takes from each depth. Zero means 1.
	Width int
	// Capacity is how many waiting steps a depth is sure to keep; it holds up to
	// twice as many. Zero means 256, or fewer past 2,000 depths.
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
	}
	first := run.Iters()
	c.visit(root, c.tree.start())
	for moved := c.sweep(1, false); moved && !run.Done(); {
		moved = c.sweep(orDefault(options.Width, 1), true)
	}
	return deliver[M](run, state, c.tree.bestPath(run.Iters()-first))
}

const queuedBits = 18

type chokudai[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	tree    *tree[M, S]
	options ChokudaiOptions
	// queues are sorted, with the best step last.
	queues [][]step[M]
	// queued remembers the best evaluation of recent states, to drop duplicates.
	queued []queuedState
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

func (c *chokudai[M, S]) capacity() int {
	if c.options.Capacity > 0 {
		return c.options.Capacity
	}
	if len(c.queues) > 2000 {
		return 512_000/len(c.queues) + 1
	}
	return 256
}

func (c *chokudai[M, S]) visit(id int32, state S) {
	depth := int(c.tree.nodes[id].depth)
	if depth == len(c.queues) {
		c.queues = append(c.queues, nil)
	}
	floor := float64(solver.Rejected)
	if queue := c.queues[depth]; len(queue) >= c.capacity() {
		floor = queue[len(queue)-c.capacity()].eval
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
		for _, worst := range queue[:excess] {
			c.tree.drop(worst.parent)
		}
		queue = append(queue[:0], queue[excess:]...)
	}
	c.queues[depth] = queue
}
