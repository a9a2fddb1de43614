package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// Under an automatic width, the passes from the root take this share of the budget.
	shareBeforeRefining = 0.4
	// Width is worth more than refining if it has cut the depth of the solution to this share, or if any solution takes this share of the budget.
	muchShallower, hardToSolve = 0.5, 0.06
	// A retry has between these shares of the width that one pass could have in the whole budget.
	narrowestRetry, widestRetry = 0.025, 0.15
	// Evaluations are shaken by up to this many times the usual gap between one state's steps.
	mostShake = 2
)

// firstSolution is where the first pass that had a solution ended.
type firstSolution struct {
	depth    int
	progress float64
}

// passesTarget returns the progress at which the passes from the root should end, once there is a solution.
func (b *beam[M, S]) passesTarget() float64 {
	shrinks := float64(b.solutions.found[0].depth) <= muchShallower*float64(b.first.depth)
	widthPaysMore := b.StopAtFirst && (shrinks || b.first.progress > hardToSolve)
	if b.Refine && !widthPaysMore {
		return shareBeforeRefining
	}
	return paceTarget
}

// refine searches again from random points of the best path until the budget ends, and keeps what is no worse.
// Problems differ in where and how hard to look, so both are drawn over a wide range.
func (b *beam[M, S]) refine() {
	// An equal path has other points to start from.
	b.solutions.tiesWin = b.solutions.most == 1
	r := b.run.Rand
	for longestWay := 0.0; b.clock.spent()+b.clock.slow+max(longestWay, b.clock.reserve) < 1; {
		best := b.solutions.found[0]
		// Points near the end are drawn more often, since a beam is weakest there.
		cut := int(float64(len(best.Moves)) * math.Sqrt(r.Float64()))
		fullWidth := float64(b.expansions) / (b.clock.lastRead + tinyCost) / float64(len(best.Moves))
		width := 1 + int(min(fullWidth*Geometric(narrowestRetry, widestRetry, r.Float64()), maxAutoWidth))

		before := b.run.Progress()
		state, depth := b.follow(best.Moves[:cut])
		longestWay = max(longestWay, b.run.Progress()-before)
		b.trunk = solution[M]{Path[M]{Moves: best.Moves[:cut]}, depth}
		b.reach = 2*best.depth + depthSlack
		b.shake = newShaker[M](r)
		b.startFrom(state)
		b.makePass(pace{width: width})
	}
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
