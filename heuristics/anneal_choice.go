package heuristics

import "math"

// This file decides from the pilots' results, and runs nothing. It sees only differences of
// scores and compares only their ratios, so the score's zero and unit cannot matter.

const (
	// Each pilot is this much hotter than the last.
	rungFactor = 3
	// Losses that lie this far apart are of different scales, as penalties and costs are. The hotter is tried only if the colder gains nothing.
	vastGap = 1e6
	// With fewer gaining moves than this in a pilot's time, a descent is over, however much each gains.
	steadyClimb = 15
	// Annealing starts where the score sinks by this share of what melting takes off it.
	meltedShare = 0.25
	// Temperatures within this factor need no trial to decide between them.
	nearFactor = 1.5
	// A trial shows that the budget can rebuild the state if its loss is down to these shares of a pilot's loss or of its own dip.
	lossOfPilot, lossOfDip = 0.15, 0.03
	// Annealing ends where moves lose this share of what they lose at the start, within these ratios.
	endFlux, leastCooling, mostCooling = 5e-4, 3, 150
	// A state that must not melt gains only just below the temperature that harms it.
	gentleCooling = 6
	// With nothing better to go by, annealing starts where this share of the losing moves is kept.
	blindAcceptance = 0.15
	// frozen stands for a temperature of zero, where there was no time to find a better one.
	frozen = 1e-300
)

// evidence is all that is known of a problem when its temperatures are chosen.
type evidence struct {
	// losses come from the state before the pilots, and laterLosses from that after them.
	losses, laterLosses losses
	// A pilot makes this many moves. In that time, climbing last gained climbGain in climbSteps moves.
	moves, climbGain, climbSteps float64
	// affordable is the time for all pilots and trials, and spent what they have taken, in lengths of a pilot.
	affordable, spent float64
	ladder            ladder
	trials            []pilot
}

// experiment is what to do next: to climb on, to run a pilot, or with neither to stop.
type experiment struct {
	climbs       bool
	temp, length float64
}

// calibration is the choice that evidence leads to.
type calibration struct {
	start, end float64
	// gentle is the hottest temperature that is known to do no harm.
	gentle float64
	// fragile says that the budget cannot rebuild the state once it has melted.
	fragile bool
}

// climbing is the choice where there is no time for anything else.
var climbing = calibration{start: frozen, end: frozen, gentle: frozen, fragile: true}

func (e *evidence) add(p pilot) {
	e.spent += p.length
	if p.length == trialLength {
		e.trials = append(e.trials, p)
	} else {
		e.ladder = append(e.ladder, p)
	}
}

// next climbs the ladder of pilots, and then narrows the start down by trials.
func (e *evidence) next() experiment {
	if len(e.losses.sizes) == 0 {
		return experiment{}
	}
	rungs := e.rungs()
	if e.isPremature(rungs[0]) {
		return experiment{climbs: true}
	}
	if done := len(e.ladder); done < len(rungs) && e.spent+1 <= e.affordable && !e.endsLadder(rungs[done]) {
		return experiment{temp: rungs[done], length: 1}
	}
	if len(e.ladder) == 0 || e.spent+trialLength > e.affordable {
		return experiment{}
	}
	return experiment{temp: e.bracket().untried, length: trialLength}
}

// isPremature reports whether climbing still hides what pilots would show. That is so too while it pays off huge penalties.
func (e *evidence) isPremature(coldestRung float64) bool {
	const outOfReach, sameFlux = 1000, 0.5
	if n := len(e.ladder); n > 0 {
		return e.climbSteps >= steadyClimb && e.ladder[n-1].isPremature()
	}
	aboveGap := e.losses.flux(coldestRung/outOfReach) > sameFlux*e.losses.flux(coldestRung/mostCooling)
	return aboveGap && coldestRung > outOfReach*e.coldestUseful()
}

// coldestUseful is the temperature at which a pilot would accept a few losses.
func (e *evidence) coldestUseful() float64 {
	const few = 3
	return e.losses.coolestWith(e.losses.acceptance, few/e.moves)
}

// rungs lists the temperatures worth a pilot. It passes over those that accept nearly the same moves as the one before, as in the gap between two scales.
func (e *evidence) rungs() []float64 {
	// Losses that are a tenth of what climbing gains would not show.
	const unseen, sameFlux = 0.1, 0.75
	l := e.losses
	rungs := []float64{max(e.coldestUseful(), l.coolestWith(l.flux, unseen*e.climbGain/e.moves))}
	for temp := rungFactor * rungs[0]; temp/(rungFactor+1) <= l.largest(); temp *= rungFactor {
		if l.flux(temp/rungFactor) < sameFlux*l.flux(temp) {
			rungs = append(rungs, temp)
		}
	}
	return rungs
}

func (e *evidence) endsLadder(rung float64) bool {
	gained := e.ladder.hottestGain() > 0 || e.climbGain > 0
	return e.ladder.breaks() || len(e.ladder) > 0 && rung > vastGap*e.ladder[len(e.ladder)-1].temp && gained
}

// bracket is what the pilots and the trials so far say of the start.
type bracket struct {
	// untried is the temperature for the next trial, or zero if none is needed.
	start, gentle, untried float64
	// cooling is the most by which the end may lie below the start.
	cooling float64
}

func (e *evidence) bracket() bracket {
	if len(e.ladder) == 0 {
		return e.bracketBlindly(0)
	}
	hottest := e.ladder[len(e.ladder)-1]
	if hottest.melted() && !e.ladder.breaks() {
		return e.bracketMelt()
	}
	if hottest.losses < 2*enoughLosses && e.climbSteps < steadyClimb {
		// The pilots were too short to tell, and climbing has little left to give.
		return e.bracketBlindly(e.ladder[0].temp / rungFactor)
	}
	return e.bracketGentle()
}

func (e *evidence) bracketBlindly(gentle float64) bracket {
	start := e.losses.coolestWith(e.losses.acceptance, blindAcceptance*e.losses.acceptance(math.Inf(1)))
	return bracket{start: start, gentle: max(gentle, frozen), cooling: leastCooling}
}

// bracketMelt starts where the state begins to melt, unless trials show that the budget could not rebuild it.
func (e *evidence) bracketMelt() bracket {
	b := bracket{start: e.ladder.meltedBy(meltedShare), gentle: max(e.ladder.hottestGain(), e.ladder[0].temp), cooling: mostCooling}
	if b.start <= nearFactor*b.gentle {
		// A pilot that gained did its work below its start.
		b.start = max(b.start, min(b.gentle/nearFactor, e.ladder.meltedBy(2*meltedShare)))
		return b
	}
	for _, trial := range e.trials {
		if trial.gain >= min(lossOfPilot*e.ladder.gainAt(trial.temp), -lossOfDip*trial.dip) {
			return b
		}
		b.start = math.Sqrt(b.gentle) * math.Sqrt(b.start)
	}
	if b.start > nearFactor*b.gentle {
		b.untried = b.start
	}
	return b
}

// bracketGentle starts at the hottest pilot that gained before any did harm, or hotter while trials gain there too.
func (e *evidence) bracketGentle() bracket {
	temp, gained := e.ladder[0].temp/rungFactor, 0.0
	for _, p := range e.ladder {
		if p.beatsClimbing() {
			temp = p.temp
			gained += p.gain
		} else if p.gain < -gained-p.climb {
			break
		}
	}
	for _, trial := range e.trials {
		if !trial.beatsClimbing() {
			return bracket{start: temp, gentle: temp, cooling: gentleCooling}
		}
		temp = trial.temp
	}
	return bracket{start: temp, gentle: temp, untried: 2 * temp, cooling: gentleCooling}
}

// choose returns the temperatures. A start that is not zero is the user's.
func (e *evidence) choose(start float64) calibration {
	c, deepest := calibration{start: start, gentle: start}, float64(mostCooling)
	if start == 0 {
		if len(e.ladder) == 0 && (len(e.losses.sizes) == 0 || e.climbSteps >= steadyClimb) {
			return climbing
		}
		b := e.bracket()
		c.start, c.gentle = b.start, min(b.gentle, b.start)
		c.fragile = b.cooling < mostCooling || b.start < e.ladder.meltedBy(meltedShare)
		deepest = b.cooling
	}
	for _, l := range []losses{e.losses, e.laterLosses} {
		c.end = max(c.end, l.coolestWith(l.flux, endFlux*l.flux(c.start)))
	}
	c.end = min(max(c.end, c.start/deepest), c.start/leastCooling)
	return c
}
