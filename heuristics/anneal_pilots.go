package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// This file runs the pilots. What to run next, and what to make of the results, is in anneal_choice.go.

const (
	// All pilots and trials together take at most this share of the budget.
	pilotsShare = 0.2
	// A pilot takes this share of the budget. For ampleMoves it may take up to amplePilot, and for leastMoves whatever they need.
	pilotLength, amplePilot = 0.005, 0.012
	ampleMoves, leastMoves  = 3000, 60
	// A trial is as long as this many pilots.
	trialLength = 8
	// A pilot holds its temperature for this share of a pilot's length, and then cools by this factor and is quenched.
	pilotHold, pilotCooling = 0.3, 10
	// A first descent that lasts beyond this share of the budget gets all of it.
	longestDescent = 0.6
)

// pilotRunner runs pilots from the best state that any of them has ended on.
type pilotRunner[S solver.State[S]] struct {
	*Walker[S]
	evidence
	origin         S
	originStanding standing
	// length is a pilot's share of the budget, and descendedAt the progress at which climbing stopped.
	length, descendedAt float64
}

// calibrate finds the temperatures to anneal between, or only the end if start is not zero. The walker keeps what it gains meanwhile.
func (w *Walker[S]) calibrate(start float64) calibration {
	if !solver.Submission {
		w.search.Calibrates(true)
		defer w.search.Calibrates(false)
	}
	if maySteer {
		if w.steering != nil {
			w.settleWeight()
			defer func() { w.steering.held = false }()
		}
	}
	p := &pilotRunner[S]{Walker: w, origin: solver.Clone(w.state), length: pilotLength}
	p.descend()
	p.affordable = pilotsShare / p.length
	p.losses = w.sampleLosses()
	for start == 0 && !w.run.Done() {
		next := p.next()
		if next.climbs {
			p.descendFurther()
			if p.run.Progress() >= longestDescent {
				return climbing
			}
			p.losses, p.ladder = w.sampleLosses(), nil
		} else if next.temp > 0 {
			p.add(p.runPilot(next.temp, next.length))
		} else {
			break
		}
	}
	// A state may happen to have a tiny loss that few others have, so ask a second one.
	p.laterLosses = w.sampleLosses()
	return p.choose(start)
}

// share returns a phase that is a share of the walker's whole budget.
func (w *Walker[S]) share(share float64) *solver.Run {
	return w.run.Phase(share / max(1-w.run.Progress(), share))
}

// descend climbs in ever longer stretches until gains are rare or small, as pilots say nothing before.
func (p *pilotRunner[S]) descend() {
	// Gains are rare at a tenth of their first rate, and small when a stretch adds this share of all so far.
	const growth, rare, small, leastTime = 1.5, 0.1, 0.02, 0.03
	metropolisThresholds() // made now, so that it does not count as a slow move
	gained, mostGains := 0.0, 0.0
	for stretch := pilotLength / 2; !p.run.Done() && stretch < 1; stretch *= growth {
		gain := p.climbFor(stretch)
		if gain > 0 && p.largestGain < math.Abs(p.level.value())*scoreRounding {
			p.sampleLosses() // which shows whether such gains are rounding errors
		}
		gains := p.climbSteps / p.length
		gained += gain
		mostGains = max(mostGains, gains)
		settled := gains <= rare*mostGains || p.run.Progress() > leastTime && gain <= small*gained
		if stretch >= min(p.length, leastTime) && settled {
			return
		}
	}
}

// descendFurther climbs until the gains have fallen well off.
func (p *pilotRunner[S]) descendFurther() {
	const stretchShare, fall = 0.15, 0.1
	enough := fall * p.climbGain
	for p.run.Progress() < longestDescent {
		p.keepUp()
		p.climbFor(max(p.length, stretchShare*p.run.Progress()))
		if p.climbGain <= enough {
			return
		}
	}
}

// climbFor climbs for a share of the budget, and measures the pace. It ends on the pilots' new origin.
func (p *pilotRunner[S]) climbFor(stretch float64) (gain float64) {
	before, level := p.counts, p.level
	p.coolUnadapted(p.share(stretch), []float64{0})
	gain = p.level.minus(level)
	allMoves := max(1, float64(p.counts.Moves-before.Moves)) / stretch
	p.length = max(pilotLength, min(ampleMoves/allMoves, amplePilot), leastMoves/allMoves)
	p.moves = allMoves * p.length
	p.climbGain = gain / stretch * p.length
	p.climbSteps = float64(p.counts.Better-before.Better) / stretch * p.length
	p.descendedAt = p.run.Progress()
	p.keepAsOrigin()
	return gain
}

// coolUnadapted hides the progress from an Adaptive state, since pilots compare only while the score stays the same.
func (w *Walker[S]) coolUnadapted(phase *solver.Run, temps []float64) {
	adaptive := w.adaptive
	w.adaptive = nil
	w.cool(phase, temps)
	w.adaptive = adaptive
}

func (p *pilotRunner[S]) keepAsOrigin() {
	p.origin.CopyFrom(p.state)
	p.originStanding = p.standing
}

// runPilot anneals the origin for a multiple of a pilot's length.
func (p *pilotRunner[S]) runPilot(temp, length float64) pilot {
	// Climbing gains fall off with about this power of the time.
	const climbDecay = 1.5
	const cooling, quenching = 48, 16
	var temps [cooling + quenching]float64
	tabulate(temps[:cooling], Geometric, temp, temp/pilotCooling)
	quench(temps[cooling:], temp/pilotCooling)

	counts, lost, phase := p.counts, p.lost, p.share(length*p.length)
	p.coolUnadapted(phase.Phase(pilotHold/length), temps[:1])
	result := pilot{temp: temp, length: length, dip: max(0, p.originStanding.level.minus(p.level))}
	p.coolUnadapted(phase.Phase(1), temps[:])
	result.gain = p.level.minus(p.originStanding.level)
	result.climb = length * p.climbGain * math.Pow(p.descendedAt/p.run.Progress(), climbDecay)
	result.lost, result.losses = p.lost-lost, p.counts.Worse-counts.Worse
	if result.gain >= 0 {
		p.keepAsOrigin()
	} else {
		p.save()
		p.state.CopyFrom(p.origin)
		p.standing = p.originStanding
	}
	return result
}
