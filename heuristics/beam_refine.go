package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// One search from a point of the path takes up to this share of that time, and down to retryRange times less.
	retryShare = 0.4
	retryRange = 30
	// Evaluations are shaken by up to this many times the usual gap between one state's steps.
	mostShake = 1.5
)

// refine searches again from random points of the best path until the budget ends, and keeps what gains.
// Problems differ in where and how hard to look, so both are drawn over a wide range.
func (b *beam[M, S]) refine() {
	if b.horizon > 0 {
		return
	}
	e := b.expander
	e.run, e.clock = b.run.Phase(1), stepClock{}
	// affordable is the number of states that take retryShare. It rises only gradually.
	affordable := retryRange * float64(len(b.solutions.found[0].Moves))
	for e.clock.lastRead+e.clock.slow < 1 {
		before, firstIter := e.clock.lastRead, e.run.Iters()
		e.clock = b.retry(e, Geometric(affordable/retryRange, affordable, e.run.Rand.Float64()))
		e.clock.lastRead = e.run.Progress()
		pace := float64(e.run.Iters()-firstIter) / (e.clock.lastRead - before + tinyCost)
		affordable = min(retryShare*pace+1, pilotGrowth*affordable, maxAutoWidth*maxAutoWidth)
	}
}

// retry makes one such search of about a number of states, and returns its clock.
func (b *beam[M, S]) retry(e expander[M, S], work float64) stepClock {
	best := b.solutions.found[0]
	// Points near the end are drawn more often, since a beam is weakest there.
	cut := int(float64(len(best.Moves)) * math.Sqrt(e.run.Rand.Float64()))
	state, depth := b.follow(best.Moves[:cut])
	options := b.BeamOptions
	options.Refine = false
	options.MaxDepth = min(b.depthLimit(), 2*best.depth+depthSlack) - depth
	again := beamOn(e, state, options, b.room.memory/2)
	again.optional, again.shake = true, newShaker[M](e.run.Rand)
	again.pass(&pace{width: int(min(work/float64(len(best.Moves)-cut), maxAutoWidth)) + 1})
	for _, found := range again.solutions.found {
		if b.solutions.wants(found.Score, depth+found.depth) {
			b.solutions.add(found.Score, depth+found.depth, append(best.Moves[:cut:cut], found.Moves...))
		}
	}
	return again.clock
}

// newShaker returns a function that adds noise to evaluations. States with one hash get the same noise.
func newShaker[M any](r *solver.Rand) func(steps []solver.Candidate[M]) {
	const gapsMeasured = 32
	salt, strength := r.Uint64(), mostShake*r.Float64()
	gaps, gapSum := 0.0, 0.0
	return func(steps []solver.Candidate[M]) {
		for i := range steps {
			if gap := math.Abs(steps[i].Eval - steps[0].Eval); gap > 0 && gaps < gapsMeasured {
				gaps, gapSum = gaps+1, gapSum+gap
			}
		}
		scale := strength * gapSum / max(gaps, 1) / math.MaxUint64
		for i := range steps {
			key := steps[i].Hash
			if key == 0 {
				key = r.Uint64()
			}
			// Only downwards, or a tie would lie below the floor.
			steps[i].Eval -= scale * float64(solver.Scramble(key^salt))
		}
	}
}
