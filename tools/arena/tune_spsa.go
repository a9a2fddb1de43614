package arena

import (
	"math"
	"slices"

	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/solver"
)

// The gains, for parameters scaled into 0 to 1.
const (
	// firstReach is how far the two sides of a round lie from the centre at first, and it halves by the end.
	firstReach = 0.2
	// travel is about how far pure noise would carry a parameter over the whole tuning.
	travel = 0.35
	// The result is the mean of the centres after this share of the rounds.
	averagedFrom = 0.6
)

// spsa is simultaneous perturbation stochastic approximation. Each round plays two settings that lie
// opposite each other round a centre, and the centre moves toward the winner. A choice has no direction, so its leader meets another option.
type spsa struct {
	params []tuner.Param
	// centres has the first, and that after each round.
	centres [][]float64
	// leads adds up, for each option of each choice, its points above a half.
	leads [][]float64
	// The gains settle after this many rounds.
	rounds float64
	rand   *solver.Rand
}

// probe is the two settings of a round.
type probe struct {
	Plus, Minus tuner.Setting
	signs       []float64
}

// newSPSA starts from the defaults.
func newSPSA(params []tuner.Param, rounds int) *spsa {
	s := &spsa{params: params, centres: [][]float64{nil}, rounds: float64(rounds), rand: solver.NewRand(1)}
	for _, p := range params {
		at, ok := p.Place(p.Default)
		if !ok {
			at = 0.5
		}
		s.centres[0], s.leads = append(s.centres[0], at), append(s.leads, make([]float64, len(p.Choices)))
	}
	return s
}

func (s *spsa) progress() float64 { return min(1, float64(len(s.centres)-1)/s.rounds) }

func (s *spsa) leader(i int) int {
	leader := int(s.params[i].Default)
	for option, lead := range s.leads[i] {
		if lead > s.leads[i][leader] {
			leader = option
		}
	}
	return leader
}

// Ask returns a round to play.
func (s *spsa) Ask() (sides probe) {
	centre, reach := s.centres[len(s.centres)-1], firstReach/(1+s.progress())
	for i, p := range s.params {
		high, low := p.At(centre[i]+reach), p.At(centre[i]-reach)
		if p.Kind == "choice" {
			leader := s.leader(i)
			high, low = float64(leader), float64((leader+s.rand.Range(1, len(p.Choices)-1))%len(p.Choices))
		} else if p.Kind == "int" && high == low {
			high, low = min(high+1, p.Max), max(low-1, p.Min)
		}
		sign := float64(2*s.rand.Intn(2) - 1)
		if sign < 0 {
			high, low = low, high
		}
		sides.signs, sides.Plus, sides.Minus = append(sides.signs, sign), append(sides.Plus, high), append(sides.Minus, low)
	}
	return sides
}

// Tell takes the share of the points that Plus won.
func (s *spsa) Tell(sides probe, share float64) {
	const shortest = 100 // a shorter tuning takes no larger steps
	step := travel / math.Sqrt(max(s.rounds, shortest)) * 3 / (1 + 3*s.progress())
	centre, lead := slices.Clone(s.centres[len(s.centres)-1]), 2*share-1
	for i, sign := range sides.signs {
		centre[i] = min(max(centre[i]+step*sign*lead, 0), 1)
		if s.params[i].Kind == "choice" {
			s.leads[i][int(sides.Plus[i])] += lead
			s.leads[i][int(sides.Minus[i])] -= lead
		}
	}
	s.centres = append(s.centres, centre)
}

// Best is the tuning's answer so far.
func (s *spsa) Best() (best tuner.Setting) {
	late := s.centres[int(averagedFrom*float64(len(s.centres))):]
	for i, p := range s.params {
		at := 0.0
		for _, centre := range late {
			at += centre[i] / float64(len(late))
		}
		if p.Kind == "choice" {
			best = append(best, float64(s.leader(i)))
		} else {
			best = append(best, p.At(at))
		}
	}
	return best
}
