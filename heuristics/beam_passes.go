package heuristics

import "github.com/yaki/yaki/solver"

const (
	// A pilot has measured enough if it took pilotShare of the budget and pilotRise times as long as the one before, or longPilotShare.
	pilotShare, pilotRise, longPilotShare = 0.003, 2.5, 0.06
	// After this share of the budget, no further pass begins once there is a solution.
	mostlySpent = 0.75
	// A pilot that has a solution wanders if it goes stallFactor times as deep at this cost, or at less in a circle.
	wanderShare, circleShare = 0.25, 0.02
	// Later passes go twice as deep as the solution, and this much more.
	depthSlack = 16
)

// fitBudget widens short passes until one has measured what each depth costs,
// and spends the rest of the budget on one more. Should that end far too soon,
// it has been the better measurement.
func (b *beam[M, S]) fitBudget() (last *pace, exhaustive bool) {
	limits := &widthLimits{least: orDefault(b.MinWidth, 1), most: orDefault(b.MaxWidth, maxAutoWidth), weights: b.Weights}
	limits.most = max(limits.most, limits.least)
	last, lastCost := &pace{width: 1, limits: limits}, 1.0
	for {
		before, wasSolved := b.run.Progress(), b.solutions.solved()
		exhaustive = b.passWithoutCircles(last)
		progress, solved := b.run.Progress(), b.solutions.solved()
		cost := progress - before
		atLimit := last.widest >= limits.most || b.room.binds
		isLastResort := b.stalled && !solved && progress > lastResortShare
		if exhaustive || progress > mostlySpent && solved || progress >= 1 || atLimit || isLastResort {
			return last, exhaustive
		}
		if solved && !wasSolved && b.delivers {
			b.run = lessReplay(b.run, b.root, b.solutions.found[0].Moves, cost)
		}
		if last.greedy.last() < 0 && !b.stalled {
			last.greedy = last.costs
		}
		// While fixed costs dominate, a wider pass hardly takes longer.
		measured := cost > pilotShare && cost > pilotRise*lastCost || cost > longPilotShare
		if measured && solved && !b.stalled {
			last = last.stretch(b.MaxDepth)
		} else {
			last = last.widen()
		}
		lastCost = cost
	}
}

// passWithoutCircles makes a pass. If that stalls in a circle, it and all later ones skip visited states.
func (b *beam[M, S]) passWithoutCircles(pace *pace) (exhaustive bool) {
	exhaustive = b.pass(pace)
	if b.stalled && b.way.circled && b.visited == nil && !b.solutions.solved() {
		b.visited, pace.costs = &visitedSet{}, costCurve{}
		exhaustive = b.pass(pace)
		// A solution may need to wait in one state, so nothing is proved.
		b.stalled = b.stalled || exhaustive && !b.solutions.solved()
	}
	return exhaustive
}

// pass searches from the root, and reports whether it has cut no state off.
func (b *beam[M, S]) pass(pace *pace) (exhaustive bool) {
	if b.visited != nil {
		b.visited.forget()
	}
	b.clock.lastRead = b.run.Progress()
	b.way, b.stalled = headway{began: b.clock.lastRead}, false
	if b.long != nil {
		exhaustive = b.long.descend(pace)
	} else {
		exhaustive = b.flat.descend(pace)
	}
	return exhaustive && !b.stalled
}

func (b *beam[M, S]) depthLimit() int { return b.solutions.deepestUseful(b.MaxDepth) }

// goesOn is asked after each depth of a pass, with the steps to the next, which has a greater depth.
func (b *beam[M, S]) goesOn(pace *pace, depth int, level []step[M]) bool {
	solved, progress := b.solutions.solved(), b.clock.lastRead
	if b.run.Err() != nil || progress+b.clock.slow >= 1 && (solved || b.optional || b.run.Overdue()) {
		return false
	}
	if depth >= b.depthLimit() || b.way.levels >= defaultMaxDepth {
		b.hitDepthLimit = b.hitDepthLimit || !solved || b.way.levels >= defaultMaxDepth
		return false
	}
	if len(level) == 0 || b.optional || solved && !pace.isPilot() {
		return true
	}
	best := bestOf(level)
	b.way.observe(level[best].eval, level[best].hash)
	if solved {
		b.stalled = b.wanders(depth, progress)
	} else {
		b.stalled = b.givesWay(pace, progress)
	}
	if !solved && !b.stalled && progress > lastResortShare && b.run.Timed() && !b.insured && (pace.widest > 1 || b.long != nil) {
		b.insure(pace)
	}
	return !b.stalled
}

// givesWay reports whether a pass with no solution should be left for a wider one, or one that avoids circles.
func (b *beam[M, S]) givesWay(pace *pace, progress float64) bool {
	if b.horizon > 0 {
		return false
	}
	if b.way.stalled(progress) {
		return pace.isPilot() || b.way.circled && b.visited == nil
	}
	// In a puzzle, an evaluation that counts the steps falls for ever.
	mayBeLost := b.solutions.shallowFirst && b.way.levels > stallDepth && progress-b.way.began > wanderShare
	canWiden := pace.isPilot() && pace.width == 1 && progress <= lastResortShare
	return mayBeLost && canWiden
}

// wanders reports whether a pilot has gone so far beyond its solution that it would never end. It then limits the depth.
func (b *beam[M, S]) wanders(depth int, progress float64) bool {
	solvedAt, cost := b.solutions.found[0].depth, progress-b.way.began
	if depth <= stallFactor*(solvedAt+1) || cost < circleShare || cost < wanderShare && !b.way.circled {
		return false
	}
	b.wandered, b.MaxDepth = true, 2*solvedAt+depthSlack
	return true
}

// insure gets an answer from Greedy while there is time, and learns what a finish at width 1 costs.
func (b *beam[M, S]) insure(pace *pace) {
	const share = 0.5
	b.insured = true
	before := b.run.Progress()
	b.askGreedy(b.run.Phase(share), true)
	b.clock.lastRead = b.run.Progress()
	if b.solutions.solved() {
		pace.greedy = costCurve{}
		pace.greedy.add(0, 0)
		pace.greedy.add(b.solutions.found[0].depth, b.clock.lastRead-before)
	}
}

func (b *beam[M, S]) askGreedy(run *solver.Run, optional bool) {
	if b.horizon > 0 {
		return
	}
	g := newGreedy(newExpander[M, S](run), b.root, GreedyOptions{MaxDepth: min(b.MaxDepth, defaultMaxDepth)})
	g.optional = optional
	g.build(0)
	if g.best.Unfinished {
		return
	}
	depth := len(g.best.Moves)
	if b.long != nil {
		_, depth = b.follow(g.best.Moves)
	}
	if depth <= b.MaxDepth {
		b.solutions.add(g.best.Score, depth, g.best.Moves)
	}
}

// follow returns the state that some moves lead to, and its depth.
func (b *beam[M, S]) follow(moves []M) (state S, depth int) {
	state = solver.Clone(b.root)
	lengthy, _ := any(state).(solver.Lengthy[M])
	for _, move := range moves {
		if lengthy != nil {
			depth += lengthy.Turns(move)
		} else {
			depth++
		}
		state.Apply(move)
	}
	return state, depth
}

// keepFurthest hears where a pass with no solution has ended.
func (b *beam[M, S]) keepFurthest(depth int, eval float64, moves []M) {
	if depth > b.furthest.depth || depth == b.furthest.depth && eval > b.furthest.Score {
		b.furthest.depth, b.furthest.Score, b.furthest.Moves = depth, eval, moves
	}
}

func bestOf[M any](level []step[M]) (best int) {
	for i := range level {
		if level[i].eval > level[best].eval {
			best = i
		}
	}
	return best
}
