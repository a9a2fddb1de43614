package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// countExpansions counts a builder's steps under one name: each state that is
// expanded came from a step that was accepted.
func countExpansions[M, S any](search recorder.Search) func(S, *solver.Candidates[M]) {
	var moves trace.Moves
	return func(_ S, out *solver.Candidates[M]) {
		steps := moves.Kind("step")
		steps.Proposed, steps.Accepted = int64(len(out.Open)+len(out.Finished)), 1
		search.Moved(&moves)
	}
}

// countBeam counts a beam's steps by kind, and returns the function that books
// the survivors of a depth.
func countBeam[M any, S solver.Builder[M, S]](b *beam[M, S], state S) func(depth int, steps []step[M]) {
	move, tally := new(M), newMoveTally(b.search)
	name := kindNamer(state, move, &recorder.Picks{}, "step")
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
		tally.flush()
		b.search.Descended(depth, len(steps), parents)
	}
}
