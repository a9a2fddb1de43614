package heuristics

import "math"

const (
	// Annealing starts where the score sinks by this share of what melting takes off it.
	meltedShare = 0.25
	// It ends where moves lose this share of what they lose at the start, within these ratios.
	endFlux, leastCooling, mostCooling = 5e-4, 3, 150
	// A state that must not melt gains only just below the temperature that harms it.
	gentleCooling = 6
	// With nothing better to go by, annealing starts where this share of the losing moves is kept.
	blindAcceptance = 0.02
	// A trial anneal is as long as this many pilots. Its start is affordable if its loss is
	// down to these shares of a pilot's loss or of its own dip.
	trialLength, lossOfPilot, lossOfDip = 8, 0.15, 0.03
	// If gentle pilots gained under littleGain of what the trial lost, one of longTrial of the budget
	// decides. Its loss must be down to lossOfTrial of the first one's.
	littleGain, longTrial, lossOfTrial = 0.1, 0.15, 0.25
	// No trial begins that would end after this share of the budget.
	lastTrial = 0.35
	// frozen stands for a temperature of zero, where there was no time to find a better one.
	frozen = 1e-300
)

// calibration is what short anneals from one state have shown.
type calibration struct {
	start, end float64
	// fragile says that the budget cannot rebuild the state once it has melted.
	fragile bool
}

// calibrate finds the temperatures to anneal between, or only the end if start is not zero.
// It climbs first, and then runs pilots: short anneals from the best state so far, each
// hotter than the last. The walker keeps what they gain.
func (w *Walker[S]) calibrate(start float64) calibration {
	// Pilots can be compared only while the score stays the same.
	adaptive := w.adaptive
	w.adaptive = nil
	defer func() { w.adaptive = adaptive }()

	return newCalibrator(w).findTemperatures(start)
}

func (c *calibrator[S]) findTemperatures(start float64) (found calibration) {
	var losses losses
	if start > 0 || c.length <= longestPilot && c.length < c.left(lastPilot) {
		losses = c.sampleLosses()
	}
	if len(losses.sizes) == 0 {
		start = max(start, frozen)
		return calibration{start: start, end: start / mostCooling}
	}
	found.start = start
	mostCooling := float64(mostCooling)
	if start == 0 {
		ladder, melts := c.climbLadder(losses)
		if ladder == nil {
			if !c.resumeDescent() {
				return calibration{start: frozen, end: frozen, fragile: true}
			}
			return c.findTemperatures(0)
		}
		switch {
		case melts:
			found.start = c.affordableMelt(ladder)
		case min(c.climbGain, ladder[0].gain) <= 0 && ladder[len(ladder)-1].losses < 2*enoughLosses:
			// The pilots were too short to tell, and climbing has nothing left to give.
			found.start = losses.coolest(func(temp float64) bool {
				return losses.acceptance(temp) >= blindAcceptance*losses.acceptance(math.Inf(1))
			})
		default:
			found.start, mostCooling = c.harmless(ladder), gentleCooling
		}
		found.fragile = !melts || found.start < ladder.meltedBy(meltedShare)
	}
	// A state may happen to have a tiny loss that few others have, so ask a second one.
	found.end = max(endFor(found.start, losses), endFor(found.start, c.sampleLosses()))
	found.end = min(max(found.end, found.start/mostCooling), found.start/leastCooling)
	return found
}

func endFor(start float64, l losses) float64 {
	if len(l.sizes) == 0 {
		return 0
	}
	return l.whereFluxIs(endFlux * l.flux(start))
}

// affordableMelt returns the temperature at which the state begins to melt, unless longer
// trials show that the budget could not rebuild what melting destroys.
func (c *calibrator[S]) affordableMelt(ladder pilots) float64 {
	const near = 1.5
	hot, safe := ladder.meltedBy(meltedShare), max(ladder.hottestGain(), ladder[0].temp)
	if near*safe >= hot {
		// A pilot that gained did its work below its start.
		return max(hot, min(safe/rungFactor, ladder.meltedBy(2*meltedShare)))
	}
	for trials := 0; trials < 2 && hot > near*safe && c.hasTimeForTrial(); trials++ {
		pilotGain := ladder.at(hot, func(p pilot) float64 { return p.gain })
		trial := c.runPilot(hot, trialLength)
		if trial.gain >= min(lossOfPilot*pilotGain, -lossOfDip*trial.dip) {
			return hot
		}
		if hotter := ladder.meltedBy(2 * meltedShare); trials == 0 && c.recoversInTime(hotter, trial, ladder) {
			return between(hot, hotter, 0.5)
		}
		hot = between(safe, hot, 0.5)
	}
	return between(safe, hot, 0.5)
}

// recoversInTime follows a trial that lost with a much longer one, if gentle annealing gains too little to miss
// the time. A start that looks worth keeping may only be a deep local optimum, which the whole budget beats by far.
func (c *calibrator[S]) recoversInTime(temp float64, trial pilot, ladder pilots) bool {
	gentleGain := trial.climb
	for _, p := range ladder {
		gentleGain += max(0, p.gain)
	}
	length := longTrial / c.length
	if length < 2*trialLength || gentleGain > -littleGain*trial.gain {
		return false
	}
	return c.runPilot(temp, length).gain >= lossOfTrial*trial.gain
}

// harmless returns the hottest temperature whose pilot gained, before any did harm, or a hotter
// one if longer trials gain there too.
func (c *calibrator[S]) harmless(ladder pilots) float64 {
	temp, gained := ladder[0].temp/rungFactor, 0.0
	for _, p := range ladder {
		if p.gain > 0 {
			temp = p.temp
			gained += p.gain
		} else if p.gain < -gained-p.climb {
			break
		}
	}
	// Where even the first pilot's many losses vanish beside the descent, the time is better spent on climbing.
	if last := ladder[len(ladder)-1]; ladder[0].losses >= enoughLosses && last.damages() && last.climb > steep*last.lost {
		return min(temp, ladder[0].temp)
	}
	for trials := 0; trials < 3 && c.hasTimeForTrial(); trials++ {
		trial := c.runPilot(2*temp, trialLength)
		// Much of a gain may be what any temperature would have brought.
		if trial.gain <= trial.climb/2 {
			break
		}
		temp *= 2
	}
	return temp
}

func (c *calibrator[S]) hasTimeForTrial() bool {
	return trialLength*c.length < c.left(lastTrial)
}

// between goes a share of the way from one temperature to another, on a logarithmic scale.
func between(from, to, share float64) float64 { return Geometric(from, to, share) }
