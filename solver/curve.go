//go:build !submission

package solver

import (
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// scoring says what the searches' scores mean to the tools.
type scoring struct {
	minimize bool
	convert  func(score float64) float64
}

// ConvertScores says how a search's score becomes the one that the solver returns, from here on. Curves and
// --target need that unless it is the same number, or its negative for a cost. A bundle ignores it.
func (r *Run) ConvertScores(convert func(score float64) float64) { r.tally.scoring.convert = convert }

// Pursue gives the run what a tool has asked of its score. It is for yaki's own tools.
func (r *Run) Pursue(aim trace.Aim) {
	r.tally.scoring.minimize = aim.Minimize
	if aim.Target != nil {
		r.goal = &goal{score: aim.Merit(*aim.Target), isAsked: true}
	}
}

// FoundBy is Found for yaki's own searches.
func (r *Run) FoundBy(search recorder.Search, score float64) {
	merit := score
	if s := r.tally.scoring; s.convert != nil {
		merit = trace.Aim{Minimize: s.minimize}.Merit(s.convert(score))
	}
	search.Improved(merit, liveSeconds)
	r.goal.offer(score, merit)
}
