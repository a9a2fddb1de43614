package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// This file measures a problem, to size a genetic search.

const (
	childrenPerMember, unimprovedPopulation = 15, 200
	// These shares of the budget go to trying annealing and tabu search, and to each parent on which the crossover is tried.
	methodTrial, crossoverTrial = 0.02, 0.004
	// A state has settled when the last third of its moves brought this share of its gain. Finding out takes at most settlingTime.
	settledGain, settlingTime = 0.02, 0.01
	// One state's time to settle varies severalfold, so the mean of some is taken.
	settlingSamples = 6
	// The pace of moves is the best of a few stretches, each a share of the budget. The process may be held up in one, and a poor state has more moves to list.
	paceStretches, paceTime = 4, 0.002

	// For tabu search, a budget of S settlings has tabuChildren √S children, and C children have tabuMembers √C members.
	tabuChildren, tabuMembers = 3.5, 0.2
	// For annealing it has annealedMembers √S members, whose founding takes foundingShare of the budget.
	annealedMembers, foundingShare = 1.0 / 30, 0.5
	// A single founder gets more, as only its own length can make it good.
	singleFounderShare = 0.7
	// An annealed child gets childShare of a founder's time, and at most longestChild of the budget.
	childShare, longestChild = 0.2, 0.015
	// Fewer members do not pay, unless children are backcrossed, and nor do fewer children of tabu search.
	leastMembers, leastTabuChildren = 3, 35
	// In each probationLength of its time, breeding must beat the best member, or payingSurvival of the children must survive.
	probationLength, payingSurvival = 0.25, 0.2
	// At first, members must be this share of the founders' distance apart.
	leastDistanceShare = 0.4
)

// breedingPlan is the size of a genetic search. Lengths are shares of the budget. With no population, there is no breeding.
type breedingPlan struct {
	population                 int
	founderLength, childLength float64
	// isMeasured says that the options have left the size to the search.
	isMeasured  bool
	backcrosses bool
}

// children is zero if they are not improved.
func (p breedingPlan) children() int {
	if p.childLength == 0 {
		return 0
	}
	return int(math.Round(1 / p.childLength))
}

// populationAt lets a measured population shrink evenly to two members.
func (p breedingPlan) populationAt(progress float64) int {
	if !p.isMeasured {
		return p.population
	}
	return 2 + int(float64(p.population-1)*(1-progress))
}

// probation is a stretch in which breeding must show that it pays. One follows another, as even a random child is lucky now and then.
type probation struct {
	until               float64
	toBeat              standing
	children, survivors int
}

func (p probation) isPassed(best standing) bool {
	return best.beats(p.toBeat) || float64(p.survivors) > payingSurvival*float64(p.children)
}

// chooseMethod tries both annealing and tabu search, if it may, and keeps to the better.
func (e *evolution[S]) chooseMethod() {
	n := e.nursery
	if n.tabu == nil || e.NoAnneal {
		return
	}
	n.method = byTabu
	searched := e.newStranger(methodTrial)
	n.method = byAnnealing
	annealed := e.newStranger(methodTrial)
	if searched.beats(annealed.standing) {
		n.method = byTabu
	}
	e.keepIfBest(&searched)
	e.keepIfBest(&annealed)
}

func (e *evolution[S]) keepIfBest(one *individual[S]) {
	if one.beats(e.given.standing) {
		e.given.copyFrom(one)
	}
}

func (e *evolution[S]) keepWalkersBest() {
	e.keepIfBest(&individual[S]{state: e.walker.Best(), standing: e.walker.bestStanding()})
}

func (e *evolution[S]) choosePlan() breedingPlan {
	n := e.nursery
	if n.method == unimproved {
		e.population.hasDistance = false // to measure each child against all members would cost far more than the child
		return breedingPlan{population: orDefault(e.Population, unimprovedPopulation)}
	}
	backcrosses := n.method == byAnnealing && e.picksBetterParts()
	if backcrosses {
		e.beforeAnneal.state, e.backcrossed.state = solver.Clone(e.given.state), solver.Clone(e.given.state)
	}
	e.population.drifts = n.method == byTabu
	switch {
	case e.Population > 0 || e.Children > 0:
		plan := planOfSize(e.Population, e.Children)
		plan.backcrosses = backcrosses
		return plan
	case n.method == byAnnealing:
		return planForAnnealing(e.countSettlings(), backcrosses)
	default:
		return planForTabu(e.countSettlings())
	}
}

// planOfSize lets either number be zero.
func planOfSize(members, children int) breedingPlan {
	members = orDefault(members, children/childrenPerMember+2)
	length := 1 / float64(orDefault(children, childrenPerMember*members))
	return breedingPlan{population: members, founderLength: length, childLength: length}
}

func planForTabu(settlings float64) breedingPlan {
	children := tabuChildren * math.Sqrt(settlings)
	if children < leastTabuChildren {
		return breedingPlan{}
	}
	members := max(leastMembers, int(math.Round(tabuMembers*math.Sqrt(children))))
	return breedingPlan{population: members, founderLength: 1 / children, childLength: 1 / children, isMeasured: true}
}

func planForAnnealing(settlings float64, backcrosses bool) breedingPlan {
	members := max(1, int(math.Round(annealedMembers*math.Sqrt(settlings))))
	if members < leastMembers && !backcrosses {
		return breedingPlan{}
	}
	length := foundingShare / float64(members)
	if members == 1 {
		length = singleFounderShare
	}
	return breedingPlan{
		population: members, founderLength: length, childLength: min(childShare*length, longestChild),
		isMeasured: true, backcrosses: backcrosses,
	}
}

// picksBetterParts holds for a crossover whose children beat both parents before any search.
func (e *evolution[S]) picksBetterParts() bool {
	if e.walker.run.Done() {
		return false
	}
	parents := [...]individual[S]{e.newVariant(crossoverTrial), e.newVariant(crossoverTrial)}
	fitter := fitterOf(&parents[0], &parents[1])
	e.keepIfBest(fitter)
	for i := range parents {
		child := &e.population.offspring[i]
		e.cross(child.state, parents[i].state, parents[1-i].state)
		e.rate(child)
		e.keepIfBest(child)
		if !child.beats(fitter.standing) {
			return false
		}
	}
	return true
}

// countSettlings measures how often the whole budget could take a random state to where gains become small.
// It counts moves, as the clock is too coarse for so short a time.
func (e *evolution[S]) countSettlings() float64 {
	w := e.walker
	w.course = nil // the profiler must not draw these descents
	allowed, settled, movesToSettle := w.share(settlingTime), 0, 0
	for settled < settlingSamples && !allowed.Done() {
		moves, hasSettled := e.settleRandomState(allowed)
		if hasSettled {
			settled++
			movesToSettle += moves
		}
		e.keepWalkersBest()
	}
	if settled == 0 {
		return 0
	}
	settlings := e.movesInBudget() * float64(settled) / float64(movesToSettle)
	e.keepWalkersBest()
	return settlings
}

func (e *evolution[S]) settleRandomState(allowed *solver.Run) (moves int, hasSettled bool) {
	const leastStretch = 100
	w := e.walker
	w.Change(e.randomize)
	random := w.level
	for !hasSettled && !allowed.Done() {
		before, stretch := w.bestStanding().level, moves/2+1
		e.descend(solver.NewRun(solver.Config{Iters: int64(stretch)}))
		w.run.Spend(stretch)
		moves += stretch
		now := w.bestStanding().level
		hasSettled = stretch >= leastStretch && now.minus(before) <= settledGain*now.minus(random)
	}
	return moves, hasSettled
}

// descend is the children's search with no heat.
func (e *evolution[S]) descend(phase *solver.Run) {
	if e.nursery.method == byAnnealing {
		e.walker.cool(phase, []float64{0})
	} else {
		e.nursery.tabu(phase)
	}
}

func (e *evolution[S]) movesInBudget() (moves float64) {
	w := e.walker
	for range paceStretches {
		before := w.counts.Moves
		e.descend(w.share(paceTime))
		moves = max(moves, float64(w.counts.Moves-before)/paceTime)
	}
	return moves
}
