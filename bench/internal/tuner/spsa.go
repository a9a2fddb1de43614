package tuner

import (
	"math"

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

// SPSA is simultaneous perturbation stochastic approximation. Each round plays two settings that lie
// opposite each other round a centre, and the centre moves toward the winner.
type SPSA struct {
	params []Param
	centre []float64
	// sum adds up the averaged centres.
	sum      []float64
	averaged float64
	rand     *solver.Rand
}

// Probe is the two settings of a round.
type Probe struct {
	Plus, Minus Setting
	signs       []float64
}

// NewSPSA starts from the defaults. No parameter may be a choice.
func NewSPSA(params []Param) *SPSA {
	s := &SPSA{params: params, sum: make([]float64, len(params)), rand: solver.NewRand(1)}
	for _, p := range params {
		at, ok := p.place(p.Default)
		if !ok {
			at = 0.5
		}
		s.centre = append(s.centre, at)
	}
	return s
}

// Ask returns a round to play, at a progress from 0 to 1.
func (s *SPSA) Ask(progress float64) (probe Probe) {
	for i, p := range s.params {
		reach := firstReach / (1 + progress)
		if p.Kind == "int" {
			reach = max(reach, 0.5/(p.Max-p.Min+1)) // or both sides would round to one value
		}
		sign := float64(2*s.rand.Intn(2) - 1)
		probe.signs = append(probe.signs, sign)
		probe.Plus = append(probe.Plus, p.value(s.centre[i]+sign*reach))
		probe.Minus = append(probe.Minus, p.value(s.centre[i]-sign*reach))
	}
	return probe
}

// Tell takes the share of the points that Plus won, in a tuning of about a number of rounds.
func (s *SPSA) Tell(probe Probe, share, progress, rounds float64) {
	const shortest = 100 // a shorter tuning takes no larger steps
	step := travel / math.Sqrt(max(rounds, shortest)) * 3 / (1 + 3*progress)
	for i, sign := range probe.signs {
		s.centre[i] = min(max(s.centre[i]+step*sign*(2*share-1), 0), 1)
	}
	if progress >= averagedFrom {
		s.averaged++
		for i, at := range s.centre {
			s.sum[i] += at
		}
	}
}

// Best is the tuning's answer so far.
func (s *SPSA) Best() (best Setting) {
	for i, p := range s.params {
		at := s.centre[i]
		if s.averaged > 0 {
			at = s.sum[i] / s.averaged
		}
		best = append(best, p.value(at))
	}
	return best
}
