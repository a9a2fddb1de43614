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
	// Name is what the tools call the search. Empty means by its place.
	Name string
}

// Chokudai keeps a queue of steps for each depth, and sweeps them from the top until the budget ends or all are empty.
func Chokudai[M any, S solver.Builder[M, S]](run *solver.Run, state S, options ChokudaiOptions) (Path[M], error) {
	if !solver.Submission {
		run = run.Named(options.Name)
	}
	c := &chokudai[M, S]{expander: newExpander[M](run, state), tree: newTree[M](state, options.Copy), options: options, growth: 1}
	c.memory = run.Memory()
	if !solver.Submission {
		filmBuilder(&c.expander, func() ([]M, int) { return c.tree.pathTo(c.visiting), 0 })
	}
	c.expectReplay(func() []M { return c.tree.pathTo(c.visiting) })
	first := run.Iters()
	c.start()
	moved := c.sweep(1)
	for moved && !c.isOver() && c.tree.bytes() < c.memory/treeShare {
		moved = c.sweep(orDefault(options.Width, 1)) || c.reachFurther() || c.startAgain()
	}
	path := c.tree.bestPath(run.Iters() - first)
	if moved && !c.isOver() {
		path.warn(run, "Chokudai search ended early, as its history filled the memory")
	} else if c.dropped {
		path.warnIfTimeIsLeft(run, "time was left unused, as Chokudai search had used up the steps that its capacity and the memory let it keep")
	}
	return deliver[M](run, state, path)
}

// The history may take one part in this many of the memory, and the states half.
const treeShare = 8

// The table of queued states starts small, and is replaced by the full one when it has seen this share of its size.
const firstQueuedBits, queuedBits, queuedLoad = 12, 18, 8

type chokudai[M any, S solver.Builder[M, S]] struct {
	expander[M, S]
	tree    *tree[M, S]
	options ChokudaiOptions
	// visiting is the node being expanded.
	visiting int32
	// queues are sorted, with the best step last.
	queues [][]step[M]
	// queued remembers the best evaluation of recent states, to drop duplicates.
	queued      []queuedState
	queuedShift uint
	pushes      int
	// dropped says that a full queue has turned a step away.
	dropped bool
	// stateBytes is the most that a copy has been seen to take, and 0 in the walking form.
	memory, stateBytes int
	// growth multiplies the default capacity.
	growth int
	// way follows the steps that open a new depth. Once it has stalled, sweeps end at the depth reach.
	way   headway
	reach int
	// avoidsCircles says that a state is a duplicate at any depth, and swept that a sweep has come to its end.
	avoidsCircles, swept bool
	// waits says that avoiding circles has left no solution.
	waits bool
}

type queuedState struct {
	key  uint64
	eval float64
}

// start empties the queues, and lists the steps of the root.
func (c *chokudai[M, S]) start() {
	for _, queue := range c.queues {
		for _, waiting := range queue {
			c.tree.drop(waiting.parent)
		}
	}
	c.queues, c.dropped, c.pushes = c.queues[:0], false, 0
	c.queued, c.queuedShift = make([]queuedState, 1<<firstQueuedBits), 64-firstQueuedBits
	c.way, c.reach = headway{began: c.clock.lastRead}, defaultMaxDepth
	c.visit(root, c.tree.start())
}

func (c *chokudai[M, S]) isOver() bool {
	return c.clock.read(c.run) >= 1 && (c.tree.solved() || c.swept || c.run.Overdue())
}

// sweep reports whether it found any step to take.
func (c *chokudai[M, S]) sweep(width int) (moved bool) {
	if c.isLastResort() {
		c.reach = defaultMaxDepth
	}
	for depth := 0; depth < min(len(c.queues), c.reach); depth++ {
		for taken := 0; taken < width && len(c.queues[depth]) > 0; {
			last := len(c.queues[depth]) - 1
			best := c.queues[depth][last]
			c.queues[depth], moved = c.queues[depth][:last], true
			if twin, key := c.twinOf(best.hash, depth); best.hash != 0 && twin.key == key && twin.eval > best.eval {
				c.tree.drop(best.parent)
				continue
			}
			isNewDepth := depth+1 == len(c.queues)
			id, state := c.tree.open(best.parent, best.move)
			c.tree.reach(id, depth+1, best.eval)
			c.visit(id, state)
			if c.run.Err() != nil || c.clock.mustStop(c.run, c.tree.solved() || c.swept) {
				return false
			}
			if isNewDepth && c.givesWay(best) {
				return true
			}
			taken++
		}
	}
	c.swept = c.swept || c.reach == defaultMaxDepth
	return moved
}

// givesWay hears of the step that opened a new depth, and reports whether the sweep leads nowhere.
func (c *chokudai[M, S]) givesWay(opening step[M]) bool {
	c.way.observe(opening.eval, opening.hash)
	if !c.way.stalled(c.clock.lastRead) || c.isLastResort() {
		return false
	}
	if c.way.circled && !c.avoidsCircles && !c.waits {
		c.avoidsCircles = true
		c.start()
	} else if c.reach == defaultMaxDepth {
		c.reach = c.way.reach()
	}
	return true
}

func (c *chokudai[M, S]) isLastResort() bool {
	return c.clock.lastRead > lastResortShare && !c.tree.solved()
}

// reachFurther lets sweeps go deeper, once there is nothing left above.
func (c *chokudai[M, S]) reachFurther() bool {
	if c.reach >= len(c.queues) {
		return false
	}
	c.reach *= 2
	return true
}

func (c *chokudai[M, S]) twinOf(hash uint64, depth int) (*queuedState, uint64) {
	key := hash
	if !c.avoidsCircles {
		key ^= scatter(scatter(uint64(depth + 1)))
	}
	return &c.queued[scatter(key)>>(c.queuedShift&63)], key
}

func (c *chokudai[M, S]) growQueued() {
	old := c.queued
	c.queued, c.queuedShift = make([]queuedState, 1<<queuedBits), 64-queuedBits
	for _, state := range old {
		c.queued[scatter(state.key)>>c.queuedShift] = state
	}
}

// startAgain refills queues that have run dry, if they could now keep steps that they dropped.
func (c *chokudai[M, S]) startAgain() bool {
	const factor = 8
	if c.avoidsCircles && !c.tree.solved() && !c.isOver() { // the circle was a wait that a solution needs
		c.avoidsCircles, c.waits = false, true
		c.start()
		return true
	}
	if !c.dropped || c.isOver() {
		return false
	}
	before := c.capacity()
	c.growth *= factor
	if c.capacity() == before {
		return false
	}
	c.start()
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
	isNewDepth := depth == len(c.queues)
	if isNewDepth {
		c.queues = append(c.queues, nil)
	}
	floor := float64(solver.Rejected)
	if queue := c.queues[depth]; len(queue) >= c.capacity() {
		floor, c.dropped = queue[len(queue)-c.capacity()].eval, true
	}
	if finish := c.expand(state, floor, c.tree.bestScore); finish != nil {
		c.tree.record(id, finish)
		if tellsScores {
			found(c.run, c.search, finish.Eval)
		}
		c.way.advance()
	}
	if isNewDepth {
		c.keepReplayTime(max(depth+1, c.tree.bestLength()))
	}
	if isNewDepth && c.tree.undoer == nil && depth%measureEvery <= 1 {
		c.stateBytes = max(c.stateBytes, usedFootprint(state, c.tree.cursor))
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
		c.pushes++
		if c.pushes == 1<<firstQueuedBits/queuedLoad {
			c.growQueued()
		}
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
