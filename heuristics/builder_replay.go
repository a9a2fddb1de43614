package heuristics

import "github.com/yaki/yaki/solver"

const (
	// A replay is timed once it might take leastTimedReplay of the budget, and again at each
	// doubling of the path, until it takes mostTimedReplay.
	leastTimedReplay, mostTimedReplay = 0.002, 0.02
	replayMargin                      = 1.2
)

// replayCost estimates what deliver will take to apply a path. Costs are shares of the budget.
type replayCost[M any] struct {
	pathAtHand func() []M
	began      float64
	// perMove is the estimate. It is revised whenever a path is the longest so far.
	perMove float64
	longest int
	// At the last timing, of a path of timedMoves, a move took timedCost. That was applyShare of an expansion.
	timedMoves            int
	timedCost, applyShare float64
}

// expectReplay says that the search will end by delivering a path. pathAtHand returns any recent one.
func (e *expander[M, S]) expectReplay(pathAtHand func() []M) {
	if e.run.Timed() {
		e.replay = &replayCost[M]{pathAtHand: pathAtHand, began: e.clock.lastRead, applyShare: 1}
	}
}

// keepReplayTime makes the clock keep time free for a path of so many moves.
func (e *expander[M, S]) keepReplayTime(moves int) {
	if e.replay == nil {
		return
	}
	if moves > e.replay.longest {
		e.reviseReplayCost(moves)
	}
	e.clock.reserve = replayMargin * e.replay.perMove * float64(moves)
}

func (e *expander[M, S]) reviseReplayCost(moves int) {
	r := e.replay
	r.longest = moves
	// Each expanded state came from one Apply, so a move costs no more than this.
	perExpansion := (e.clock.lastRead - r.began) / float64(e.expansions)
	matters := perExpansion*float64(moves) > leastTimedReplay
	if matters && moves > 2*r.timedMoves && r.timedCost*float64(moves) < mostTimedReplay {
		r.timedMoves = moves
		r.timedCost = min(e.timeMoves(r.pathAtHand()), perExpansion)
		r.applyShare = r.timedCost / perExpansion
	}
	r.perMove = max(r.timedCost, r.applyShare*perExpansion)
}

// timeMoves returns what one of a path's moves takes to apply.
func (e *expander[M, S]) timeMoves(path []M) float64 {
	trial := solver.Clone(e.root)
	before := e.run.Progress()
	for _, move := range path {
		trial.Apply(move)
	}
	// This pause must not pass for a slow step of the search.
	e.clock.lastRead = e.run.Progress()
	return (e.clock.lastRead - before) / float64(max(len(path), 1))
}
