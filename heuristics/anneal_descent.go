package heuristics

import (
	"github.com/yaki/yaki/solver"
)

// Pilots say nothing until the first descent is nearly over, so calibration climbs until then.

// newCalibrator climbs in ever longer stretches, until gains have become rare or small.
func newCalibrator[S solver.State[S]](w *Walker[S]) *calibrator[S] {
	// Gains are rare at a tenth of their first rate, and small when a stretch adds this share of all so far.
	const growth, rare, small, leastTime = 1.5, 0.1, 0.02, 0.03
	c := &calibrator[S]{Walker: w, length: pilotLength}
	metropolisThresholds() // made now, so that it does not count as a slow move
	first, mostGains := w.level, 0.0
	for stretch := pilotLength / 2; !w.run.Done(); stretch *= growth {
		before, level := w.counts, w.level
		w.cool(w.share(stretch), []float64{0})
		gain := w.level.minus(level)
		// These are for the whole budget.
		moves, gains := max(1, float64(w.counts.Moves-before.Moves))/stretch, float64(w.counts.Better-before.Better)/stretch
		c.length = max(max(pilotLength, min(ampleMoves/moves, amplePilot)), leastMoves/moves)
		c.moves, c.climbGain, c.climbSteps = moves*c.length, gain/stretch*c.length, gains*c.length
		mostGains = max(mostGains, gains)
		settled := gains <= rare*mostGains || w.run.Progress() > leastTime && gain <= small*w.level.minus(first)
		if stretch >= c.length && settled || stretch >= 1 {
			break
		}
	}
	c.origin, c.originStanding, c.descendedAt = solver.Clone(w.state), w.standing, w.run.Progress()
	return c
}

// isPremature reports whether the first descent is far from over: climbing would have gained about as much
// as the pilot lost, and those losses did not come back. Any anneal then beats the origin, but not climbing.
func (p pilot) isPremature() bool {
	const visible = 0.5
	shows := p.lost > visible*p.climb || p.gain < 0
	return p.losses >= enoughLosses && shows && p.climb > steep*p.lost && p.climb-p.gain > staysLost*p.lost
}

// paysOffPenalties reports whether climbing's gains have put the coldest pilot above a wide gap in the losses.
// An anneal from there would never cool to the scale of the real objective.
func (c *calibrator[S]) paysOffPenalties(l losses, coldest float64) bool {
	const outOfReach, sameFlux = 1000, 0.5
	isGap := l.flux(coldest/outOfReach) > sameFlux*l.flux(coldest/mostCooling)
	return isGap && coldest > outOfReach*c.coldestUseful(l)
}

// resumeDescent climbs until its gains have fallen well off, and reports whether time is left for pilots.
func (c *calibrator[S]) resumeDescent() bool {
	const stretchShare, fall, latest = 0.15, 0.1, 0.6
	for enough := fall * c.climbGain; c.climbGain > enough && c.run.Progress() < latest; {
		c.letAdapt()
		level, steps, stretch := c.level, c.counts.Better, max(c.length, stretchShare*c.run.Progress())
		c.cool(c.share(stretch), []float64{0})
		c.climbGain = c.level.minus(level) / stretch * c.length
		c.climbSteps = float64(c.counts.Better-steps) / stretch * c.length
	}
	c.origin.CopyFrom(c.state)
	c.originStanding, c.descendedAt = c.standing, c.run.Progress()
	c.resumedUntil = c.descendedAt
	return c.descendedAt < latest
}

// letAdapt tells an Adaptive state of the progress, which it does not hear of during pilots.
func (c *calibrator[S]) letAdapt() {
	c.adaptive, _ = any(c.state).(solver.Adaptive)
	c.keepUp()
	c.adaptive = nil
}
