package heuristics

import (
	"github.com/yaki/yaki/internal/probe"
	"github.com/yaki/yaki/solver"
)

// countExpansions counts a builder's steps under one name: each state that is
// expanded came from a step that was accepted.
func countExpansions[M, S any]() func(S, *solver.Candidates[M]) {
	kinds := []probe.Kind{{Name: "step"}}
	return func(_ S, out *solver.Candidates[M]) {
		kinds[0].Proposed, kinds[0].Accepted = int64(len(out.Open)+len(out.Finished)), 1
		probe.Add(kinds, 0)
	}
}

// countBeam counts a beam's steps by kind, and returns the function that books
// the survivors of a depth.
func countBeam[M any, S solver.Builder[M, S]](b *beam[M, S], state S) func(depth int, steps []step[M]) {
	move, tally := new(M), probe.NewTally()
	name := kindNamer(state, move, &probe.Picks{}, "step")
	b.verify = func(_ S, out *solver.Candidates[M]) {
		for i := range out.Open {
			*move = out.Open[i].Move
			tally.Kind(name()).Proposed++
		}
	}
	return func(depth int, steps []step[M]) {
		parents := 0
		for i := range steps {
			if i == 0 || steps[i].parent != steps[i-1].parent {
				parents++
			}
			*move = steps[i].move
			tally.Kind(name()).Accepted++
		}
		tally.Flush()
		probe.Descended(depth, len(steps), parents)
	}
}
