package heuristics

import (
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	childrenPerMember = 15
	// A child's anneal must renew the state about this often to be worth having.
	renewalsPerChild = 25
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
	const length = 0.01
	runner := &pilotRunner[S]{Walker: w, origin: solver.Clone(w.state), originStanding: w.standing, length: length}
	p := runner.runPilot(temp, 1)
	if p.lost == 0 {
		return 0
	}
	// A small state may happen to be at its best when the dip is taken.
	dip := max(p.dip, p.lost/float64(p.losses))
	return p.lost / dip / length
}

func planStages(renewals float64) (stages []stage) {
	left := 1.0
	for children := min(renewals/renewalsPerChild, mostChildren); children > 4*fewestChildren; children /= stageGrowth {
		stages = append(stages, stage{earlyStageShare / left, int(math.Sqrt(children) * 0.7), int(children)})
		left -= earlyStageShare
	}
	return append(stages, stage{1, 2, fewestChildren})
}
