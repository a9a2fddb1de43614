package heuristics

import "math"

// This file chooses temperatures by what pilots show. It compares only ratios of
// differences of scores, so the score's zero and unit do not matter.

const (
	// Annealing starts where heating has released this share of the state's entropy, and spareEntropy more,
	// as a small state is measured roughly and suffers more from cold than from heat. It never starts above hottestShare.
	meltedShare, spareEntropy, hottestShare = 0.43, 8, 0.85
	// The hottestShare gets a trial of its own if its temperature is this many times the start.
	broadMelting = 6
	// A trial has rebuilt the state if it lost at most this share of its dip, and so many times its temperature by chance.
	rebuiltShare, chanceLoss = 0.1, 3
	// Annealing ends where the flux and the acceptance have both fallen to these shares of those at the start.
	// The acceptance tells of small costs beneath a penalty, which the flux does not see.
	endFlux, endAcceptance = 4e-3, 0.1
	// It cools by a ratio between these. Gaps between two scales of losses do not count.
	leastCooling, mostCooling = 4, 150

	// A scale of losses with less entropy than this holds too little of the problem to be annealed.
	leastEntropy = 5
	// One whose melting costs less than this share of the score holds only rounding errors.
	roundingShare = 1e-9
	// Losses this far above those that have led to gains are prohibitions, and are never tried.
	prohibitive = 1e6

	// With fewer moves than this, pilots would tell nothing. The start then keeps blindAcceptance of the
	// losing moves, unless steadyClimb of all moves still gain.
	fewMoves, blindAcceptance, steadyClimb = 5000, 0.15, 0.1

	// frozen stands for a temperature of zero.
	frozen = 1e-300
)

// calibration is a choice of temperatures.
type calibration struct {
	start, end float64
	// gentle is a temperature that does a good state no harm.
	gentle float64
	// fragile says that the budget cannot rebuild the state once it has melted.
	fragile bool
}

// climbing is the choice where there is no time for anything else.
var climbing = calibration{start: frozen, end: frozen, gentle: frozen, fragile: true}

// pilots are the experiments that a choice can ask for. Each begins at the best state so far, which is called the origin.
type pilots interface {
	// heat goes up through some temperatures, in a share of the time for all heating.
	heat(temps []float64, share float64) melting
	// try makes a short anneal.
	try(temp float64) trial
	// climbBelow climbs until a move gains little beside a flux of losses, and returns the share of the budget that is left.
	climbBelow(flux float64) (left float64)
}

// trial is the outcome of a short anneal.
type trial struct {
	temp float64
	// dip is how far the score sank at first, and gain how far it ended above the origin.
	dip, gain float64
	// beatsGiven says that it ended above the state that the search was given.
	beatsGiven bool
}

func (t trial) hasRebuilt() bool { return -t.gain <= rebuiltShare*t.dip+chanceLoss*t.temp }

// hasPaid reports a gain of a size that takes this much heat to find.
func (t trial) hasPaid() bool { return t.gain > t.temp }

// survey is what is known once the first climb has slowed down.
type survey struct {
	// score is the origin's, and hasGained says that the climb has raised it.
	score     float64
	hasGained bool
	// moves is how many the whole budget holds, and gaining the share of them that still gained.
	moves, gaining float64
	losses         losses
}

// choose starts where the state melts, if a trial shows that the budget can rebuild it. Otherwise it starts colder.
func choose(s survey, p pilots) calibration {
	if len(s.losses.sizes) == 0 || s.moves < fewMoves {
		return chooseBlindly(s)
	}
	melt := meltingThatCounts(s, p)
	hottest := hottestShare * melt.entropy()
	start := melt.tempAt(min(meltedShare*melt.entropy()+spareEntropy, hottest))
	end := s.losses.endFor(start)
	c := calibration{start: start, end: end, gentle: end}
	first := p.try(start)
	if first.hasRebuilt() {
		if hotter := melt.tempAt(hottest); hotter > broadMelting*start {
			second := p.try(hotter)
			if second.hasPaid() {
				c.start = hotter
			}
		}
		return c
	}
	c.fragile = true
	// A state that the search has made itself may be half melted. One that it was given may hold more than short trials can see.
	if first.beatsGiven {
		c.start = Geometric(start, c.gentle, 0.5)
		c.end = s.losses.endFor(c.start)
		left := p.climbBelow(s.losses.flux(c.start))
		if left > 0 {
			second := p.try(c.start)
			if second.hasRebuilt() {
				return c
			}
		}
	}
	// The longer the climb has taken, the fewer losses can be won back in the rest.
	left := p.climbBelow(s.losses.flux(c.gentle))
	if left == 0 {
		return climbing
	}
	c.gentle *= left * left
	c.start, c.end = c.gentle, c.gentle/leastCooling
	return c
}

func chooseBlindly(s survey) calibration {
	if len(s.losses.sizes) == 0 || s.gaining > steadyClimb {
		return climbing
	}
	start := s.losses.coolestWith(s.losses.acceptance, blindAcceptance*s.losses.losing())
	return calibration{start: start, end: start / leastCooling, gentle: frozen, fragile: true}
}

// meltingThatCounts heats the state through each scale of its losses. A hotter scale may be that of
// the real score above a tie-break, or that of a penalty, so it counts only if a trial gains there.
func meltingThatCounts(s survey, p pilots) (chosen melting) {
	scales, rungs := s.losses.scales(s.moves), 0
	for _, temps := range scales {
		rungs += len(temps)
	}
	for _, temps := range scales {
		isReal := chosen.dip > roundingShare*math.Abs(s.score)
		if isReal && s.hasGained && temps[0] > prohibitive*chosen.temps[len(chosen.temps)-1] {
			break
		}
		melt := p.heat(temps, float64(len(temps))/float64(rungs))
		if !isReal || chosen.entropy() < leastEntropy {
			chosen = melt
			continue
		}
		hotter := p.try(melt.tempAt(melt.entropy() * meltedShare / 2))
		if hotter.hasPaid() {
			chosen = melt
		}
	}
	return chosen
}
