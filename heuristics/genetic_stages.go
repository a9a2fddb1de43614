package heuristics

import (
	"math"
)

const (
	childrenPerMember = 15
	// A child's anneal must renew the state about this often to be worth having.
	renewalsPerChild = 16
	// The last stage has this many children for the whole budget, and the first at most mostChildren.
	fewestChildren, mostChildren = 6, 400
	// Each stage's anneals are about this much longer than those before.
	stageGrowth = 6
	// The stages before the last get this share of the budget each.
	earlyStageShare = 0.27
)

// stage is a part of a genetic search with one size of population and one length of anneal.
type stage struct {
	// share is of the budget that is left, and children is for the whole budget.
	share                float64
	population, children int
}

// renewals measures how often the whole budget could shake the state loose and settle it again.
func (w *Walker[S]) renewals(temp float64) float64 {
	lostBefore, lossesBefore := w.lost, w.counts.Worse
	dip := newPilotRunner(w).tryIn(w.share(trialLength), temp).dip
	lost, losses := w.lost-lostBefore, w.counts.Worse-lossesBefore
	if losses == 0 {
		return 0
	}
	// A small state may happen to be at its best when the dip is taken.
	return lost / max(dip, lost/float64(losses)) / trialLength
}

func planStages(renewals float64) (stages []stage) {
	left := 1.0
	for children := min(renewals/renewalsPerChild, mostChildren); children > 4*fewestChildren; children /= stageGrowth {
		stages = append(stages, stage{earlyStageShare / left, int(math.Sqrt(children) * 0.7), int(children)})
		left -= earlyStageShare
	}
	return append(stages, stage{1, 2, fewestChildren})
}
