package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// This file runs the pilots. Which to run, and what to make of them, is in anneal_choice.go.

const (
	// These are the shares of the budget for all heating, and for one trial.
	heatingLength, trialLength = 0.025, 0.02
	// In a budget of fewer than ampleMoves they are longer, by at most this factor.
	ampleMoves, mostLengthening = 1e5, 2.5
	// A trial holds its temperature for this share of its time, and then cools by this factor and is quenched.
	trialHold, trialCooling = 0.1, 10
	// Each stretch of a climb is this much longer than the last.
	stretchGrowth = 1.5
)

// pilotRunner runs pilots from its origin, the best state that any of them has ended on.
type pilotRunner[S solver.State[S]] struct {
	*Walker[S]
	survey
	origin         S
	originStanding standing
	given          exactSum
	// climbGain is what a move gained in the last stretch of climbing.
	climbGain float64
}

func newPilotRunner[S solver.State[S]](w *Walker[S]) *pilotRunner[S] {
	return &pilotRunner[S]{Walker: w, origin: solver.Clone(w.state), originStanding: w.standing, given: w.level}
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
	p := newPilotRunner(w)
	p.descend()
	p.findLosses()
	if start > 0 {
		return calibration{start: start, end: p.losses.endFor(start), gentle: start}
	}
	return choose(p.survey, p)
}

// share returns a phase that is a share of the walker's whole budget.
func (w *Walker[S]) share(share float64) *solver.Run {
	return w.run.Phase(share / max(1-w.run.Progress(), share))
}

// descend climbs in ever longer stretches until gains are rare or small, as pilots say nothing before.
func (p *pilotRunner[S]) descend() {
	// Gains are rare at a tenth of their highest rate. After longEnough, they are small when a stretch adds this share of all so far.
	const firstStretch, leastMoves, rare, longEnough, small = 0.0025, 60, 0.1, 0.03, 0.02
	metropolisThresholds() // made now, so that it does not count as a slow move
	mostGaining := 0.0
	for stretch := firstStretch; !p.run.Done(); stretch *= stretchGrowth {
		gain := p.climbFor(stretch)
		if gain > 0 && p.largestGain < math.Abs(p.level.value())*scoreRounding {
			p.sampleLosses() // which shows whether such gains are rounding errors
		}
		gained := p.level.minus(p.given)
		p.hasGained, mostGaining = gained > 0, max(mostGaining, p.gaining)
		hasSlowed := p.gaining <= rare*mostGaining || p.run.Progress() > longEnough && gain <= small*gained
		if hasSlowed && stretch > firstStretch && stretch >= min(leastMoves/p.moves, longEnough) {
			return
		}
	}
}

// findLosses climbs on while no move loses, as at a start from which few moves are legal.
func (p *pilotRunner[S]) findLosses() {
	const firstStretch, lastStretch = 0.02, 0.16
	p.losses = p.sampleLosses()
	for stretch := firstStretch; len(p.losses.sizes) == 0 && stretch <= lastStretch && p.illegalInARow < stuckAfter; stretch *= 2 {
		p.climbFor(stretch)
		p.losses = p.sampleLosses()
	}
	p.score = p.level.value()
}

func (p *pilotRunner[S]) climbBelow(flux float64) (left float64) {
	const little = 0.15
	for p.climbGain > little*flux && !p.run.Done() {
		p.keepUp()
		p.climbFor(p.run.Progress() * (1 - 1/stretchGrowth))
	}
	return max(0, 1-p.run.Progress())
}

// climbFor climbs for a share of the budget, and measures the pace. It ends on the new origin.
func (p *pilotRunner[S]) climbFor(stretch float64) (gain float64) {
	before, level := p.counts, p.level
	p.coolUnadapted(p.share(stretch), []float64{0})
	gain = p.level.minus(level)
	made := max(1, float64(p.counts.Moves-before.Moves))
	p.moves, p.gaining, p.climbGain = made/stretch, float64(p.counts.Better-before.Better)/made, gain/made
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

func (p *pilotRunner[S]) heat(temps []float64, share float64) (m melting) {
	phase := p.pilotPhase(share * heatingLength)
	for i, temp := range temps {
		p.coolUnadapted(phase.Phase(1/float64(len(temps)-i)), []float64{temp})
		if p.lead() > 0 { // a state that still gains has not begun to melt
			p.keepAsOrigin()
			m = melting{}
		}
		m.add(temp, -p.lead())
	}
	p.returnToOrigin()
	return m
}

func (p *pilotRunner[S]) try(temp float64) trial {
	const cooling, quenching = 48, 16
	phase := p.pilotPhase(trialLength)
	var temps [cooling + quenching]float64
	tabulate(temps[:cooling], Geometric, temp, temp/trialCooling)
	quench(temps[cooling:], temp/trialCooling)

	p.coolUnadapted(phase.Phase(trialHold), temps[:1])
	t := trial{temp: temp, dip: max(0, -p.lead())}
	p.coolUnadapted(phase.Phase(1), temps[:])
	t.gain, t.beatsGiven = p.lead(), p.level.minus(p.given) > 0
	if t.gain >= 0 {
		p.keepAsOrigin()
	} else {
		p.returnToOrigin()
	}
	return t
}

func (p *pilotRunner[S]) pilotPhase(length float64) *solver.Run {
	return p.share(length * min(max(1, ampleMoves/p.moves), mostLengthening))
}

// lead is how far the state is above the origin.
func (p *pilotRunner[S]) lead() float64 { return p.level.minus(p.originStanding.level) }

func (p *pilotRunner[S]) keepAsOrigin() {
	p.origin.CopyFrom(p.state)
	p.originStanding = p.standing
}

func (p *pilotRunner[S]) returnToOrigin() {
	p.save()
	p.state.CopyFrom(p.origin)
	p.standing = p.originStanding
}
