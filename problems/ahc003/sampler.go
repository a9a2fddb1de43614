package ahc003

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/infer"
)

// An offset is an even draw from within the case's spread, whose range is known.
const minSpread, maxSpread = 100, 2000

var memory = solver.Float("memory", 3, 0.5, 20)

// measured is a route's answer.
type measured struct {
	// unexplained is the answer less the route's length by the present guess.
	unexplained, weight float64
}

// sampler draws guesses at the whole town from the posterior by Gibbs sampling, and keeps a
// running mean and variance of each edge's length. An iteration draws one street anew.
type sampler struct {
	streets [streets]street
	routes  []measured
	// spread and cutOdds are guesses at what holds for the whole case.
	spread, cutOdds float64
	next            int

	// The draws so far, of which older ones count less.
	sums, squares [streets]perEdge
	draws         [streets]float64
}

func newSampler() *sampler {
	s := &sampler{spread: (minSpread + maxSpread) / 2, cutOdds: 1}
	for i := range s.streets {
		s.streets[i] = street{cut: streetEdges, bases: [2]float64{priorMean, priorMean}}
		s.draws[i] = 1
		for edge := range s.sums[i] {
			s.sums[i][edge], s.squares[i][edge] = priorMean, priorMean*priorMean+priorVariance
		}
	}
	return s
}

func (s *sampler) observe(route []graph.Arc, length float64) {
	var taken [streets]uint32
	m := measured{length, 1 / noiseVariance(length)}
	for _, arc := range route {
		i, edge := arc.Edge/streetEdges, int(arc.Edge%streetEdges)
		taken[i] |= 1 << edge
		m.unexplained -= s.streets[i].length(edge)
	}
	for i := range taken {
		if taken[i] != 0 {
			s.streets[i].addRoute(len(s.routes), taken[i], m.weight)
		}
	}
	s.routes = append(s.routes, m)
	s.fade(1 - 1/(1+memory.Value()*(0.3+float64(len(s.routes))/300)))
}

// fade makes the draws so far count less, as they did not know the last answer.
func (s *sampler) fade(kept float64) {
	for i := range s.draws {
		if s.draws[i] < 1 {
			continue // there has been no time for new ones
		}
		s.draws[i] *= kept
		for edge := range s.sums[i] {
			s.sums[i][edge] *= kept
			s.squares[i][edge] *= kept
		}
	}
}

func (s *sampler) estimate(edge int) (mean, deviation float64) {
	i, along := edge/streetEdges, edge%streetEdges
	mean = s.sums[i][along] / s.draws[i]
	return mean, math.Sqrt(math.Abs(s.squares[i][along]/s.draws[i] - mean*mean))
}

func (s *sampler) think(run *solver.Run) {
	meter := run.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		for ; n > 0; n-- {
			s.drawStreet(run.Rand, s.next)
			s.next = (s.next + 1) % streets
			if s.next == 0 {
				s.drawCutOdds(run.Rand)
				s.drawSpread(run.Rand)
			}
		}
	}
}

func (s *sampler) drawStreet(r *solver.Rand, i int) {
	st := &s.streets[i]
	var growth perEdge
	for edge := range growth {
		growth[edge] = -st.length(edge)
	}
	baseRange := maxLength - minLength - 2*s.spread
	pulls := st.pulls(s.routes)
	st.drawOffsets(r, s.spread*s.spread/3, &pulls)
	st.drawParts(r, s.cutOdds, baseRange*baseRange/12, &pulls)
	for edge := range growth {
		length := st.length(edge)
		growth[edge] += length
		s.sums[i][edge] += length
		s.squares[i][edge] += length * length
	}
	s.draws[i]++
	st.explain(s.routes, &growth)
}

// drawCutOdds goes by the streets that are cut now. In truth all are or none, so the prior
// leans to the two ends.
func (s *sampler) drawCutOdds(r *solver.Rand) {
	const lean, extreme = 0.3, 1000
	cut := 0.0
	for i := range s.streets {
		if s.streets[i].cut < streetEdges {
			cut++
		}
	}
	odds := infer.Gamma(r, cut+lean) / infer.Gamma(r, streets-cut+lean)
	s.cutOdds = max(1.0/extreme, min(odds, extreme))
}

// drawSpread draws the spread given the offsets.
func (s *sampler) drawSpread(r *solver.Rand) {
	squares := 0.0
	for i := range s.streets {
		for _, offset := range &s.streets[i].offsets {
			squares += offset * offset
		}
	}
	s.spread = max(minSpread, min(math.Sqrt(3*squares/(2*infer.Gamma(r, edges/2))), maxSpread))
}
