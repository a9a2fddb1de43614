package heuristics

import "github.com/yaki/yaki/solver"

// flatDescent is a beam in which every step takes one turn. Its states come in the order of the
// tree, so its history is two arrays.
type flatDescent[M any, S solver.Builder[M, S]] struct {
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

func newFlatDescent[M any, S solver.Builder[M, S]](b *beam[M, S], start S) *flatDescent[M, S] {
	return &flatDescent[M, S]{beam: b, lineage: newLineage(start, b.Copy), selector: selector[M]{search: b.search, perGroup: b.PerGroup}}
}

func (f *flatDescent[M, S]) atHand() ([]M, int) { return f.lineage.path, max(len(f.level), 1) }

func (f *flatDescent[M, S]) descend() ending {
	f.level, f.bestShared = f.level[:0], 0
	f.special = f.shake != nil || f.horizon != noLimit || f.PerParent > 0 || f.PerGroup > 0
	f.measure(f.root, f.root)
	for depth := f.trunk.depth; ; depth++ {
		before := f.clock.lastRead
		f.selector.reset(f.room.fit(f.pass.widthAt(depth, len(f.level), f.clock.spent())), f.visited)
		if depth == f.trunk.depth {
			f.visit(depth, 0, f.lineage.start())
		} else {
			f.expandLevel(depth)
		}
		f.selectSurvivors(&f.selector)
		states := len(f.lineage.children.shared)
		f.closeLevel(depth, states, before)
		f.keepTimeForAnswer(len(f.lineage.path) + 1)

		f.level, f.selector.steps = f.selector.steps, f.level
		end := ranOut
		if len(f.level) > 0 {
			end = f.review(depth+1, f.level)
		}
		if end != goingOn {
			f.noteFurthest(depth)
			return end
		}
		f.movesPerState = len(f.lineage.children.moves) / states
		f.lineage.descend()
		markVisited(f.visited, f.level)
	}
}

// noteFurthest keeps the best step out of a depth, or else the best state at it, if the pass has ended with no solution.
func (f *flatDescent[M, S]) noteFurthest(depth int) {
	expanded := f.selector.steps
	switch {
	case f.solutions.solved():
	case len(f.level) > 0:
		best := f.level[bestOf(f.level)]
		f.keepFurthest(depth+1, best.eval, append(f.lineage.pathOf(int(best.parent)), best.move))
	case depth > 0:
		best := bestOf(expanded)
		f.keepFurthest(depth, expanded[best].eval, f.lineage.pathOf(best))
	}
}

// measure works out the memory for each unit of width.
func (f *flatDescent[M, S]) measure(state, other S) {
	// Parents and children are alive together, and each selector's buffer holds twice the width.
	const generations, buffered, leastMoves = 2, 4, 16
	stateBytes := 0
	if f.room.copies {
		stateBytes = generations * usedFootprint(state, other)
	}
	f.room.measure(stateBytes, buffered*sizeOf[step[M]]()+generations*max(2*f.movesPerState, leastMoves)*sizeOf[M]())
}

// expandLevel turns the surviving steps into states and lists their own steps.
// If that proves too slow or too large, it gives up the worst of the remaining steps.
func (f *flatDescent[M, S]) expandLevel(depth int) {
	states, watch := len(f.level), f.watchLevel(depth)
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
}

// visit lists the steps of the state with an index among those at its depth.
func (f *flatDescent[M, S]) visit(depth int, id int32, state S) {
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

func (f *flatDescent[M, S]) finishAll(steps []solver.Candidate[M], depth int) {
	for i := range steps {
		f.finish(&steps[i], depth)
	}
}

func (f *flatDescent[M, S]) finish(last *solver.Candidate[M], depth int) {
	if !f.solutions.wants(last.Eval, depth) {
		return
	}
	var moves []M
	if f.solutions.most == 1 && f.solutions.solved() {
		// A lone solution keeps the moves that it shares with the new one, which may be very many.
		shared := f.solutions.found[0].Moves[:len(f.trunk.Moves)+f.bestShared]
		moves = append(shared, f.lineage.path[f.bestShared:]...)
	} else {
		moves = f.afterTrunk(f.lineage.path)
	}
	f.keepSolution(last.Eval, depth, append(moves, last.Move))
	f.bestShared = int(f.lineage.children.shared[0])
}
