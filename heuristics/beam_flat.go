package heuristics

import "github.com/yaki/yaki/solver"

// flatPass is a beam in which every step takes one turn. Its states come in the order of the
// tree, so its history is two arrays.
type flatPass[M any, S solver.Builder[M, S]] struct {
	*beam[M, S]
	lineage  *lineage[M, S]
	selector selector[M]
	level    []step[M]
	// bestShared is how many of the best solution's moves all living states share.
	bestShared int
	// movesPerState is the size of the history.
	movesPerState int
	// special says that listed steps need more than to be offered.
	special bool
}

func newFlatPass[M any, S solver.Builder[M, S]](b *beam[M, S]) *flatPass[M, S] {
	return &flatPass[M, S]{beam: b, lineage: newLineage(b.root, b.Copy), selector: selector[M]{search: b.search, perGroup: b.PerGroup}}
}

func (f *flatPass[M, S]) descend(pace *pace) (exhaustive bool) {
	exhaustive = true
	before := f.clock.lastRead
	f.level, f.bestShared = f.level[:0], 0
	f.special = f.visited != nil || f.shake != nil || f.horizon > 0 || f.PerParent > 0 || f.PerGroup > 0
	for depth := 0; ; depth++ {
		f.selector.reset(f.room.fit(pace.widthAt(depth, len(f.level), before)), f.selector.steps)
		if depth == 0 {
			f.measure(f.root, f.root)
			f.selector.width = f.room.fit(f.selector.width)
			f.visit(0, 0, f.lineage.start())
		} else if !f.expandLevel(depth, before, pace.deadline(depth)) {
			exhaustive = false
		}
		f.selector.thin()
		if !solver.Submission && f.onDepth != nil {
			f.onDepth(depth, f.selector.steps)
		}
		exhaustive = exhaustive && f.selector.floor == solver.Rejected
		f.clock.read(f.run)
		states := len(f.lineage.children.shared)
		f.room.observe(states)
		pace.observe(depth, states, f.clock.lastRead-before)

		f.level, f.selector.steps = f.selector.steps, f.level
		if len(f.level) == 0 || !f.goesOn(pace, depth+1, f.level) {
			f.noteFurthest(depth)
			return exhaustive
		}
		before, f.movesPerState = f.clock.lastRead, len(f.lineage.children.moves)/states
		f.lineage.descend()
		f.markVisited(f.level)
	}
}

// noteFurthest keeps the best step out of a depth, or else the best state at it, if the pass has ended with no solution.
func (f *flatPass[M, S]) noteFurthest(depth int) {
	expanded := f.selector.steps
	switch {
	case f.solutions.solved() || f.optional:
	case len(f.level) > 0:
		best := f.level[bestOf(f.level)]
		f.keepFurthest(depth+1, best.eval, append(f.lineage.pathOf(int(best.parent)), best.move))
	case depth > 0:
		best := bestOf(expanded)
		f.keepFurthest(depth, expanded[best].eval, f.lineage.pathOf(best))
	}
}

// measure works out the memory for each unit of width.
func (f *flatPass[M, S]) measure(state, other S) {
	// Parents and children are alive together, and each selector's buffer holds twice the width.
	const generations, buffered, leastMoves = 2, 4, 16
	stateBytes := 0
	if f.room.copies {
		stateBytes = generations * usedFootprint(state, other)
	}
	f.room.measure(stateBytes, buffered*sizeOf[step[M]]()+generations*max(2*f.movesPerState, leastMoves)*sizeOf[M]())
}

// expandLevel turns the surviving steps into states and lists their own steps.
// If that proves too slow or too large, it gives up the worst of the remaining steps and reports false.
func (f *flatPass[M, S]) expandLevel(depth int, start, deadline float64) (whole bool) {
	states, watch := len(f.level), newLevelWatch(start, deadline)
	for i := 0; i < len(f.level); i++ {
		s := &f.level[i]
		lastChild := i+1 == len(f.level) || f.level[i+1].parent != s.parent
		state := f.lineage.child(int(s.parent), s.move, lastChild)
		f.visit(depth, int32(i), state)
		if i == 0 && f.room.wantsMeasure(depth, states) {
			f.measure(state, f.lineage.state)
			f.selector.width = f.room.fit(f.selector.width)
		}
		if f.clock.due() {
			f.level = f.fitLevel(f.level, i+1, &watch)
		}
	}
	return len(f.level) == states
}

// visit lists the steps of the state with an index among those at its depth.
func (f *flatPass[M, S]) visit(depth int, id int32, state S) {
	best := f.expand(state, f.selector.floor, f.solutions.record(depth+1))
	if best != nil && f.solutions.most == 1 {
		f.finish(best, depth+1)
	} else if best != nil {
		f.finishAll(f.out.Finished, depth+1)
	}
	if !f.special {
		f.selector.offer(id, f.out.Open)
	} else if depth+1 == f.horizon {
		f.finishAll(f.out.Open, depth+1)
	} else {
		f.offer(&f.selector, id, state, f.out.Open)
	}
}

func (f *flatPass[M, S]) finishAll(steps []solver.Candidate[M], depth int) {
	for i := range steps {
		f.finish(&steps[i], depth)
	}
}

func (f *flatPass[M, S]) finish(last *solver.Candidate[M], depth int) {
	if !f.solutions.wants(last.Eval, depth) {
		return
	}
	// A lone solution keeps the moves that it shares with the new one, which may be very many.
	var moves []M
	if f.solutions.most == 1 && f.solutions.solved() {
		moves = f.solutions.found[0].Moves[:f.bestShared]
	}
	moves = append(append(moves, f.lineage.path[len(moves):]...), last.Move)
	f.solutions.add(last.Eval, depth, moves)
	f.bestShared = int(f.lineage.children.shared[0])
}
