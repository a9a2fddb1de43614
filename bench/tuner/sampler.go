package tuner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// draw is a way to draw a setting.
type draw struct {
	// reach is how many spreads a number strays from the centre.
	reach float64
	// anyChoice is the chance that a choice ignores its odds.
	anyChoice float64
}

// A round after the first has one central draw, one distant one, and otherwise nearby ones.
var (
	central = draw{}
	distant = draw{reach: 3, anyChoice: 0.9}
	nearby  = draw{reach: 1, anyChoice: 0.1}
)

func drawFor(index int) draw {
	switch index {
	case 0:
		return central
	case 1:
		return distant
	}
	return nearby
}

// belief is where the good values of one parameter are thought to be: a normal distribution
// over 0 to 1 for a number, and a table of odds for a choice.
type belief struct {
	Param
	centre, spread float64
	odds           []float64
}

// sampler draws settings from its beliefs, and moves those toward the winners.
type sampler struct {
	beliefs []belief
	rand    *solver.Rand
	rounds  int
}

func newSampler(params []Param, r *solver.Rand) *sampler {
	s := &sampler{rand: r}
	for _, p := range params {
		b := belief{Param: p, centre: 0.5, spread: firstSpread}
		for range p.Choices {
			b.odds = append(b.odds, 1/float64(len(p.Choices)))
		}
		s.beliefs = append(s.beliefs, b)
	}
	return s
}

// draw returns count settings. The first round covers each range evenly.
func (s *sampler) draw(count int, leader Setting) []Setting {
	settings := make([]Setting, count)
	for d, b := range s.beliefs {
		strata := s.rand.Perm(count)
		for i := range settings {
			var value float64
			switch kind := drawFor(i); {
			case s.rounds == 0:
				value = b.At((float64(strata[i]) + s.rand.Float64()) / float64(count))
			case kind != central && s.rand.Float64() < inheritance:
				value = leader[d]
			case b.Kind == "choice":
				value = float64(b.drawChoice(kind, s.rand))
			default:
				value = b.At(mirrored(b.centre + kind.reach*b.spread*s.rand.Normal()))
			}
			settings[i] = append(settings[i], value)
		}
	}
	return settings
}

func (s *sampler) incumbent() Setting { return nil }

// mirrored reflects a place at 0 and at 1.
func mirrored(place float64) float64 {
	return max(0, 1-math.Abs(1-math.Abs(place)))
}

func (b belief) drawChoice(kind draw, r *solver.Rand) int {
	if kind == central {
		return slices.Index(b.odds, slices.Max(b.odds))
	}
	if r.Float64() < kind.anyChoice {
		return r.Intn(len(b.odds))
	}
	left, last := r.Float64(), len(b.odds)-1
	for choice, odds := range b.odds[:last] {
		if left < odds {
			return choice
		}
		left -= odds
	}
	return last
}

// learn takes the better settings of a round, best first.
func (s *sampler) learn(winners []Setting) {
	weights := rankWeights(len(winners))
	for d := range s.beliefs {
		var values []float64
		for _, winner := range winners {
			values = append(values, winner[d])
		}
		if b := &s.beliefs[d]; b.Kind == "choice" {
			b.learnOdds(values, weights)
		} else {
			b.learnPlace(values, weights)
		}
	}
	s.rounds++
}

// rankWeights fall with the logarithm of the rank, and add up to 1.
func rankWeights(count int) []float64 {
	weights := make([]float64, count)
	for i := range weights {
		weights[i] = math.Log((float64(count) + 0.5) / float64(i+1))
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

func (b *belief) learnOdds(choices, weights []float64) {
	floats.Scale(1-spreadRate, b.odds)
	for i, choice := range choices {
		b.odds[int(choice)] += spreadRate * weights[i]
	}
}

func (b *belief) learnPlace(values, weights []float64) {
	before := b.spread * b.spread
	shift, variance := 0.0, 0.0
	for i, value := range values {
		place, hasPlace := b.Place(value)
		if !hasPlace {
			variance += weights[i] * before
			continue
		}
		step := place - b.centre
		shift += weights[i] * step
		variance += weights[i] * step * step
	}
	b.centre += centreRate * shift
	b.spread = max(leastSpread, shrink*math.Sqrt((1-spreadRate)*before+spreadRate*variance))
}
