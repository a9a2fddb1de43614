package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// A pilot takes this share of the budget. For ampleMoves it may take up to amplePilot, and for
	// leastMoves whatever they need. Beyond longestPilot there is no time for any.
	pilotLength, amplePilot, longestPilot = 0.005, 0.015, 0.06
	ampleMoves, leastMoves                = 3000, 60
	// It holds its temperature for this share of its length, and then cools by this factor and is quenched.
	pilotHold, pilotCooling = 0.3, 10
	// Each pilot is this much hotter than the last. There are about mostRungs at most, and
	// none after lastPilot of the budget.
	rungFactor, mostRungs, lastPilot = 3, 14, 0.45
	// Fewer accepted losses than this say nothing of whether a state can recover.
	enoughLosses = 30
	// A descent is steep if climbing gains this share of what a damaging pilot loses.
	steep = 0.1
	// With fewer gaining moves than this in a pilot's time, a descent is over, however much each gains.
	steadyClimb = 15
	// A pilot has not recovered if it ends below climbing by this share of its losses.
	staysLost = 0.6
)

// pilot is the outcome of a short anneal.
type pilot struct {
	temp float64
	// dip is how far the score sank at first, and gain how far it ended above its origin.
	// climb is what climbing would have gained meanwhile.
	dip, gain, climb float64
	// lost adds up the losses that were accepted, and losses counts them.
	lost   float64
	losses int64
}

// damages reports whether most of what the pilot lost stayed lost.
func (p pilot) damages() bool {
	const belowOrigin = 0.25
	return p.losses >= enoughLosses && -p.gain > belowOrigin*p.lost && p.climb-p.gain > staysLost*p.lost
}

// melted reports whether a hot pilot had the time to shake the state loose and settle it again.
func (p pilot) melted() bool {
	const mostLoss = 0.3
	return p.losses >= 2*enoughLosses && !p.damages() || -p.gain < mostLoss*p.dip
}

// pilots are in order of temperature.
type pilots []pilot

func (ladder pilots) hottestGain() (temp float64) {
	for _, p := range ladder {
		if p.gain > 0 {
			temp = p.temp
		}
	}
	return temp
}

// meltedBy returns the temperature at which the dip reaches a share of the deepest.
func (ladder pilots) meltedBy(share float64) float64 {
	depth := 0.0
	for _, p := range ladder {
		depth = max(depth, share*p.dip)
	}
	for i := 1; i < len(ladder) && ladder[0].dip < depth; i++ {
		if cold, hot := ladder[i-1], ladder[i]; hot.dip >= depth {
			return between(cold.temp, hot.temp, (depth-cold.dip)/(hot.dip-cold.dip))
		}
	}
	return ladder[0].temp
}

// at interpolates a figure of the pilots.
func (ladder pilots) at(temp float64, figure func(pilot) float64) float64 {
	for i := 1; i < len(ladder); i++ {
		if cold, hot := ladder[i-1], ladder[i]; temp <= hot.temp {
			return Linear(figure(cold), figure(hot), max(0, (temp-cold.temp)/(hot.temp-cold.temp)))
		}
	}
	return figure(ladder[len(ladder)-1])
}

// calibrator runs pilots from the best state that any of them has ended on.
type calibrator[S solver.State[S]] struct {
	*Walker[S]
	origin         S
	originStanding standing
	// length is a pilot's share of the budget, and moves what that comes to.
	length, moves float64
	// climbGain is what climbing gained in that time, in climbSteps moves, at the progress descendedAt.
	climbGain, climbSteps, descendedAt float64
	// resumedUntil is the progress at which a resumed descent ended, or zero.
	resumedUntil float64
	temps        [64]float64
}

// share returns a phase that is a share of the walker's whole budget.
func (w *Walker[S]) share(share float64) *solver.Run {
	return w.run.Phase(share / max(1-w.run.Progress(), share))
}

// left returns the budget that is left before a share of it is spent. A descent that was resumed does not count.
func (c *calibrator[S]) left(share float64) float64 {
	return Linear(c.resumedUntil, 1, share) - c.run.Progress()
}

// coldestUseful is the temperature at which a pilot would accept a few losses.
func (c *calibrator[S]) coldestUseful(l losses) float64 {
	const few = 3
	return l.coolest(func(temp float64) bool { return c.moves*l.acceptance(temp) >= few })
}

// rungs lists the temperatures worth a pilot, a factor apart. It passes over those that accept
// nearly the same moves as the one before, as in the gap between real losses and huge penalties.
func (c *calibrator[S]) rungs(l losses, factor float64) []float64 {
	// Losses that are a tenth of what climbing gains would not show.
	const unseen, sameFlux = 0.1, 0.75
	rungs := []float64{max(c.coldestUseful(l), l.whereFluxIs(unseen*c.climbGain/c.moves))}
	for temp := factor * rungs[0]; temp/(factor+1) <= l.largest(); temp *= factor {
		if l.flux(temp/factor) < sameFlux*l.flux(temp) {
			rungs = append(rungs, temp)
		}
	}
	return rungs
}

// climbLadder runs ever hotter pilots, and reports whether it got as far as melting the state.
// Where gaps split the losses into scales, it returns the pilots of the hottest scale that
// gained, or else of the coldest. It returns none if they prove premature.
func (c *calibrator[S]) climbLadder(l losses) (ladder pilots, melts bool) {
	affordable := max(2, min(mostRungs, c.left(lastPilot)/2/c.length))
	factor := math.Pow(rungFactor, max(1, float64(len(c.rungs(l, rungFactor)))/affordable))
	rungs := c.rungs(l, factor)
	if c.paysOffPenalties(l, rungs[0]) {
		return nil, false
	}
	var scale pilots
	for i, temp := range rungs {
		p := c.runPilot(temp, 1)
		if c.climbSteps >= steadyClimb && p.isPremature() {
			return nil, false
		}
		scale = append(scale, p)
		// One pilot may have been unlucky, but while climbing still gains much, a second costs too much.
		confirmed := len(scale) > 1 && scale[len(scale)-2].damages() || p.climb > steep*p.lost
		fragile := ladder == nil && p.damages() && confirmed
		stopped := fragile || c.left(lastPilot) < 0
		if stopped || i+1 == len(rungs) || rungs[i+1] > 2*factor*temp {
			if ladder == nil || scale.hottestGain() > 0 {
				ladder, melts = scale, !stopped && p.melted()
			}
			scale = nil
		}
		if stopped {
			break
		}
	}
	return ladder, melts
}

// runPilot anneals the origin for a multiple of a pilot's length.
func (c *calibrator[S]) runPilot(temp, length float64) pilot {
	// Climbing gains fall off with about this power of the time.
	const climbDecay = 1.5
	cooling := len(c.temps) * 3 / 4
	tabulate(c.temps[:cooling], Geometric, temp, temp/pilotCooling)
	quench(c.temps[cooling:], temp/pilotCooling)

	counts, lost, phase := c.counts, c.lost, c.share(length*c.length)
	c.cool(phase.Phase(pilotHold/length), c.temps[:1])
	p := pilot{temp: temp, dip: max(0, c.originStanding.level.minus(c.level))}
	c.cool(phase.Phase(1), c.temps[:])
	p.gain = c.level.minus(c.originStanding.level)
	p.climb = length * c.climbGain * math.Pow(c.descendedAt/c.run.Progress(), climbDecay)
	p.lost, p.losses = c.lost-lost, c.counts.Worse-counts.Worse

	if p.gain >= 0 {
		c.origin.CopyFrom(c.state)
		c.originStanding = c.standing
	} else {
		c.save()
		c.state.CopyFrom(c.origin)
		c.standing = c.originStanding
	}
	return p
}
