package heuristics

import "github.com/yaki/yaki/solver"

const (
	// A pilot has measured enough if it took pilotShare of the budget and pilotRise times as long as the one before, or longPilotShare.
	pilotShare, pilotRise, longPilotShare = 0.003, 2.5, 0.06
	// Once there is a solution, no further pass begins after this share of the time for passes.
	mostlySpent = 0.75
	// A pilot that has a solution wanders if it goes stallFactor times as deep at this cost, or at less in a circle.
	wanderShare, circleShare = 0.25, 0.02
	// Passes that might wander go twice as deep as the solution, and this much more.
	depthSlack = 16
)

// pass is one descent of a beam.
type pass struct {
	pace
	way    headway
	levels int
	// hurriedAt is the level at which Greedy last tried to finish the pass.
	hurriedAt int
	ending    ending
	// cost is the share of the budget that the pass took.
	cost float64
	// narrowed says that the width, the deadline or the memory cut a step off, and rationed that a quota did.
	narrowed, rationed bool
}

// makePasses returns the last pass. With a Width there is one, unless it goes in a circle. With none, ever wider
// pilots measure what each depth costs, and one more pass fills the budget. Should that end far too soon,
// it has been the better measurement.
func (b *beam[M, S]) makePasses() *pass {
	previous, p := &pass{cost: 1}, b.makePass(b.firstPace())
	for {
		var next pace
		switch {
		case p.ending == inCircle:
			b.visited = &visitedSet{}
			next = p.repeat()
		case b.isLast(p):
			return p
		case b.solutions.solved() && p.hasMeasured(previous):
			next = p.stretch(b.depthLimit(), b.passesTarget())
		case p.hasMeasured(previous) && b.clock.spent()+pilotGrowth*p.cost > paceTarget: // a wider pilot would not fit
			next = p.stretch(b.depthLimit(), paceTarget)
		default:
			next = p.widen()
		}
		previous, p = p, b.makePass(next)
	}
}

func (b *beam[M, S]) firstPace() pace {
	if b.Width > 0 {
		return pace{width: b.Width}
	}
	plan := &widthPlan{least: orDefault(b.MinWidth, 1), weights: b.Weights}
	plan.most = max(orDefault(b.MaxWidth, maxAutoWidth), plan.least)

	return pace{width: 1, plan: plan}
}

func (b *beam[M, S]) makePass(pace pace) *pass {
	if b.visited != nil {
		b.visited.forget()
	}
	b.clock.lastRead = b.run.Progress()
	p := &pass{pace: pace, way: headway{began: b.clock.lastRead}}
	b.pass = p
	p.ending = b.descent.descend()
	p.cost = b.clock.lastRead - p.way.began
	if b.solutions.solved() && b.first.depth == 0 {
		b.first = firstSolution{b.solutions.found[0].depth, b.clock.lastRead}
	}
	if p.greedy.isEmpty() && p.ending != astray && p.ending != inCircle {
		p.greedy = p.costs
	}
	return p
}

// isLast reports whether a wider pass is ruled out, or would find nothing new.
func (b *beam[M, S]) isLast(p *pass) bool {
	if p.plan == nil || !p.narrowed || max(p.width, p.widest) >= p.plan.most || b.room.binds {
		return true
	}
	progress := b.clock.spent()
	switch {
	case b.solutions.solved():
		return progress > mostlySpent*b.passesTarget()
	case p.ending == astray:
		return progress > lastResortShare
	default:
		return progress >= 1
	}
}

// hasMeasured reports whether a pass's costs can be scaled up. While fixed costs dominate, a wider pass hardly takes longer.
func (p *pass) hasMeasured(previous *pass) bool {
	return p.ending != astray && (p.cost > pilotShare && p.cost > pilotRise*previous.cost || p.cost > longPilotShare)
}

// depthLimit returns the greatest depth at which a solution is sought.
func (b *beam[M, S]) depthLimit() int { return min(b.solutions.deepestUseful(b.MaxDepth), b.reach) }

// endingAtLimit tells a limit of the problem from one that the search has set itself.
func (b *beam[M, S]) endingAtLimit() ending {
	if b.reach < b.solutions.deepestUseful(b.MaxDepth) {
		return cutShort
	}
	return atMaxDepth
}

// review is asked after each level of a pass, with the steps to the next, which has a greater depth.
func (b *beam[M, S]) review(depth int, level []step[M]) ending {
	p, solved := b.pass, b.solutions.solved()
	p.levels++
	switch {
	case depth >= b.depthLimit():
		return b.endingAtLimit()
	case b.run.Err() != nil || b.clock.isUp() && (solved || b.run.Overdue()):
		return outOfTime
	case p.levels >= defaultMaxDepth && b.MaxDepth == noLimit:
		return cutShort
	case len(level) == 0 || solved && !p.isPilot():
		return goingOn
	}
	best := level[bestOf(level)]
	p.way.observe(best.eval, best.hash)
	if solved {
		return b.reviewBeyondSolution(depth)
	}
	return b.reviewWithoutSolution(len(level))
}

// reviewBeyondSolution ends a pilot that would go on for ever, and limits the depth of later passes.
func (b *beam[M, S]) reviewBeyondSolution(depth int) ending {
	way, solvedAt := &b.pass.way, b.solutions.found[0].depth
	cost := b.clock.lastRead - way.began
	isCostly := cost > wanderShare || cost > circleShare && way.circled
	if depth <= stallFactor*(solvedAt+1) || !isCostly {
		return goingOn
	}
	b.reach = 2*solvedAt + depthSlack
	return astray
}

// reviewWithoutSolution ends a pass that should be left for a wider one, or for one that avoids circles.
// The next level has so many states.
func (b *beam[M, S]) reviewWithoutSolution(states int) ending {
	if b.horizon != noLimit {
		return goingOn
	}
	p, progress := b.pass, b.clock.lastRead
	stalled := p.way.stalled(progress)
	afterNextLevel := progress + float64(states)*p.lastStateCost
	switch {
	case stalled && p.way.circled && b.visited == nil:
		return inCircle
	case (stalled || b.mayBeLost()) && p.isPilot() && p.narrowed:
		return astray
	case afterNextLevel > b.insureAt && (max(p.widest, states) > 1 || b.isLengthy()):
		b.insure()
	case b.clock.isUp() && b.isLengthy() && p.levels >= 2*p.hurriedAt:
		b.hurry()
	}
	return goingOn
}

// mayBeLost reports whether a puzzle's first pilot has gone on for too long. An evaluation that counts the steps falls for ever, and so never stalls.
func (b *beam[M, S]) mayBeLost() bool {
	p, progress := b.pass, b.clock.lastRead
	isLong := p.levels > stallDepth && progress-p.way.began > wanderShare
	return b.StopAtFirst && p.width == 1 && isLong && progress <= lastResortShare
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
