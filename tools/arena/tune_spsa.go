package arena

import (
	"math"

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
// opposite each other round a centre, and the centre moves toward the winner.
type spsa struct {
	params []tuner.Param
	centre []float64
	// sum adds up the averaged centres.
	sum      []float64
	averaged float64
	rand     *solver.Rand
}

// probe is the two settings of a round.
type probe struct {
	Plus, Minus tuner.Setting
	signs       []float64
}

// newSPSA starts from the defaults. No parameter may be a choice.
func newSPSA(params []tuner.Param) *spsa {
	s := &spsa{params: params, sum: make([]float64, len(params)), rand: solver.NewRand(1)}
	for _, p := range params {
		at, ok := p.Place(p.Default)
		if !ok {
			at = 0.5
		}
		s.centre = append(s.centre, at)
	}
	return s
}

// Ask returns a round to play, at a progress from 0 to 1.
func (s *spsa) Ask(progress float64) (sides probe) {
	for i, p := range s.params {
		reach := firstReach / (1 + progress)
		if p.Kind == "int" {
			reach = max(reach, 0.5/(p.Max-p.Min+1)) // or both sides would round to one value
		}
		sign := float64(2*s.rand.Intn(2) - 1)
		sides.signs = append(sides.signs, sign)
		sides.Plus = append(sides.Plus, p.At(s.centre[i]+sign*reach))
		sides.Minus = append(sides.Minus, p.At(s.centre[i]-sign*reach))
	}
	return sides
}

// Tell takes the share of the points that Plus won, in a tuning of about a number of rounds.
func (s *spsa) Tell(sides probe, share, progress, rounds float64) {
	const shortest = 100 // a shorter tuning takes no larger steps
	step := travel / math.Sqrt(max(rounds, shortest)) * 3 / (1 + 3*progress)
	for i, sign := range sides.signs {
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
func (s *spsa) Best() (best tuner.Setting) {
	for i, p := range s.params {
		at := s.centre[i]
		if s.averaged > 0 {
			at = s.sum[i] / s.averaged
		}
		best = append(best, p.At(at))
	}
	return best
}
