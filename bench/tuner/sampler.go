package tuner

import (
	"math"
	"slices"

	"github.com/yaki/yaki/solver"
)

const (
	firstSpread, leastSpread = 0.25, 0.02
	// How far one round moves the centre, and the spread and the odds of choices.
	centreRate, spreadRate = 0.6, 0.3
	// Rankings that are all noise must not keep the spread wide for ever.
	shrink = 0.93
	// inheritance is the chance that a value is the leader's own. It is the only way
	// to the value that means "automatic".
	inheritance = 0.15
)

// sampler draws settings from a normal distribution for each number, and from a
// table of odds for each choice, and moves both toward the winners.
type sampler struct {
	params         []Param
	rand           *solver.Rand
	centre, spread []float64
	odds           [][]float64
	rounds         int
}

func newSampler(params []Param, r *solver.Rand) *sampler {
	s := &sampler{params: params, rand: r}
	for _, p := range params {
		s.centre, s.spread = append(s.centre, 0.5), append(s.spread, firstSpread)
		s.odds = append(s.odds, slices.Repeat([]float64{1 / float64(max(1, len(p.Choices)))}, len(p.Choices)))
	}
	return s
}

// draw returns count settings. The first round covers each range evenly; a later
// one has the centre itself, and one setting from further away.
func (s *sampler) draw(count int, leader Setting) []Setting {
	settings := make([]Setting, count)
	for d, p := range s.params {
		slots := s.rand.Perm(count)
		for i := range settings {
			value := leader[d]
			switch reach := map[int]float64{0: -1, 1: 2}[i] + 1; {
			case s.rounds == 0:
				value = p.At((float64(slots[i]) + s.rand.Float64()) / float64(count))
			case i > 0 && s.rand.Float64() < inheritance:
			case p.Kind == "choice":
				value = s.choose(s.odds[d], reach)
			default:
				at := math.Abs(s.centre[d] + reach*s.spread[d]*s.rand.Normal())
				value = p.At(max(0, 1-math.Abs(1-at))) // mirrored at both ends
			}
			settings[i] = append(settings[i], value)
		}
	}
	return settings
}

func (s *sampler) choose(odds []float64, reach float64) float64 {
	if reach == 0 {
		return float64(slices.Index(odds, slices.Max(odds)))
	} else if s.rand.Float64() < 0.1*reach*reach {
		return float64(s.rand.Intn(len(odds)))
	}
	left, choice := s.rand.Float64(), 0
	for ; choice < len(odds)-1 && left >= odds[choice]; choice++ {
		left -= odds[choice]
	}
	return float64(choice)
}

// learn takes the better settings of a round, best first.
func (s *sampler) learn(winners []Setting) {
	weights, total := make([]float64, len(winners)), 0.0
	for i := range winners {
		weights[i] = math.Log((float64(len(winners)) + 0.5) / float64(i+1))
		total += weights[i]
	}
	for d, p := range s.params {
		for choice := range s.odds[d] {
			s.odds[d][choice] *= 1 - spreadRate
		}
		shift, variance := 0.0, 0.0
		for i, winner := range winners {
			weight := weights[i] / total
			if at, ok := p.Place(winner[d]); p.Kind == "choice" {
				s.odds[d][int(winner[d])] += spreadRate * weight
			} else if step := at - s.centre[d]; ok {
				shift, variance = shift+weight*step, variance+weight*step*step
			} else {
				variance += weight * s.spread[d] * s.spread[d]
			}
		}
		s.centre[d] += centreRate * shift
		s.spread[d] = max(leastSpread, shrink*math.Sqrt((1-spreadRate)*s.spread[d]*s.spread[d]+spreadRate*variance))
	}
	s.rounds++
}
