package ahc003

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/infer"
)

// Every length begins at the middle of its range, with about the variance of an even draw from it.
const priorMean, priorVariance = 5000, 1700 * 1700

// streetRegression is the plain way to estimate: each half of a street has one unknown length.
type streetRegression struct {
	infer.Regression
	terms []infer.Term
}

func newStreetRegression() *streetRegression {
	const halvesAlike = 0.6
	s := &streetRegression{Regression: infer.NewRegression(2*streets, priorMean, priorVariance)}
	for half := range s.Mean {
		s.Covariance[half][half^1] = halvesAlike * priorVariance
	}
	return s
}

func halfOf(edge int) int { return 2 * edge / streetEdges }

func (s *streetRegression) observe(route []graph.Arc, length float64) {
	const edgeVariance = 1500 * 1500
	s.terms = s.terms[:0]
	for _, arc := range route {
		s.terms = append(s.terms, infer.Term{Index: halfOf(int(arc.Edge)), Coefficient: 1})
	}
	s.Observe(s.terms, length, noiseVariance(length)+edgeVariance*float64(len(route)))
}

func (s *streetRegression) think(*solver.Run) {}

func (s *streetRegression) estimate(edge int) (mean, deviation float64) {
	half := halfOf(edge)
	return s.Mean[half], math.Sqrt(s.Covariance[half][half])
}
