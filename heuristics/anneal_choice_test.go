package heuristics

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// script stands in for the pilots. Its state releases entropy evenly, on a scale of logarithms, between pairs of temperatures.
type script struct {
	bands   [][2]float64
	entropy float64 // of each band
	// Trials above rebuildsBelow lose half of their dip, and those above paysAbove gain.
	rebuildsBelow, paysAbove float64
	isGiven                  bool
	left                     float64

	heated, tried, fluxes []float64
}

func (s *script) heat(temps []float64, share float64) (m melting) {
	s.heated = append(s.heated, share)
	for _, temp := range temps {
		released := 0.0
		for _, band := range s.bands {
			if band[1] > temps[0] {
				released += s.entropy * min(max(math.Log(temp/band[0])/math.Log(band[1]/band[0]), 0), 1)
			}
		}
		m.add(temp, m.dip+temp*(released-m.entropy()))
	}
	return m
}

func (s *script) try(temp float64) trial {
	s.tried = append(s.tried, temp)
	t := trial{temp: temp, dip: 100 * temp, beatsGiven: !s.isGiven}
	if s.rebuildsBelow > 0 && temp > s.rebuildsBelow {
		t.gain = -t.dip / 2
	} else if s.paysAbove > 0 && temp > s.paysAbove {
		t.gain = 2 * temp
	}
	return t
}

func (s *script) climbBelow(flux float64) float64 {
	s.fluxes = append(s.fluxes, flux)
	return s.left
}

// surveyOf has a loss at each doubling within each pair of sizes.
func surveyOf(ranges ...[2]float64) survey {
	s := survey{score: 1000, hasGained: true, moves: 1e7}
	for _, sizes := range ranges {
		for size := sizes[0]; size <= sizes[1]; size *= 2 {
			s.losses.sizes, s.losses.shares = append(s.losses.sizes, size), append(s.losses.shares, 0.01)
		}
	}
	return s
}

var (
	costs     = [2]float64{1, 1024}
	penalties = [2]float64{1e6, 1e8}
)

func TestAStateThatIsRebuiltStartsWhereItMelts(t *testing.T) {
	for _, unit := range []float64{1, 1e-30, 7e20} {
		s := surveyOf([2]float64{unit, 1024 * unit})
		s.score *= unit
		p := &script{bands: [][2]float64{{10 * unit, 100 * unit}}, entropy: 800}
		c := choose(s, p)
		assert.InEpsilon(t, 10*math.Pow(10, 0.44), c.start/unit, 0.01)
		assert.InEpsilon(t, endFlux, s.losses.flux(c.end)/s.losses.flux(c.start), 0.5)
		assert.Equal(t, calibration{start: c.start, end: c.end, gentle: c.end}, c)
		assert.Equal(t, []float64{c.start}, p.tried)
		assert.Equal(t, []float64{1}, p.heated)
	}
}

func TestASmallStateStartsFurtherIntoItsMelting(t *testing.T) {
	for entropy, share := range map[float64]float64{80: 0.53, 10: hottestShare} {
		c := choose(surveyOf(costs), &script{bands: [][2]float64{{1, 100}}, entropy: entropy})
		assert.InEpsilon(t, math.Pow(100, share), c.start, 0.01)
	}
}

func TestABroadMeltingStartsHotterIfThatPays(t *testing.T) {
	broad, narrow := [][2]float64{{1, 1000}}, [][2]float64{{10, 100}}
	usual := choose(surveyOf(costs), &script{bands: broad, entropy: 800})
	assert.InEpsilon(t, math.Pow(1000, 0.44), usual.start, 0.01)

	hotter := choose(surveyOf(costs), &script{bands: broad, entropy: 800, paysAbove: 1})
	assert.InEpsilon(t, math.Pow(1000, hottestShare), hotter.start, 0.01)
	assert.Equal(t, usual.end, hotter.end)

	assert.Less(t, choose(surveyOf(costs), &script{bands: narrow, entropy: 800, paysAbove: 1}).start, 30.0)
}

func TestAStateThatIsNotRebuiltStartsColder(t *testing.T) {
	s, bands := surveyOf(costs), [][2]float64{{10, 100}}
	melted := choose(s, &script{bands: bands, entropy: 800})
	halfway := math.Sqrt(melted.start * melted.end)

	own := &script{bands: bands, entropy: 800, rebuildsBelow: 20, left: 0.5}
	c := choose(s, own)
	assert.InEpsilon(t, halfway, c.start, 1e-9)
	assert.Equal(t, calibration{start: c.start, end: s.losses.endFor(c.start), gentle: melted.end, fragile: true}, c)
	assert.Equal(t, []float64{s.losses.flux(c.start)}, own.fluxes)

	gentle := calibration{start: melted.end / 4, end: melted.end / 16, gentle: melted.end / 4, fragile: true}
	given := &script{bands: bands, entropy: 800, rebuildsBelow: 20, left: 0.5, isGiven: true}
	assert.Equal(t, gentle, choose(s, given))
	assert.Len(t, given.tried, 1, "a given state is never half melted")
	assert.Equal(t, []float64{s.losses.flux(melted.end)}, given.fluxes)

	assert.Equal(t, gentle, choose(s, &script{bands: bands, entropy: 800, rebuildsBelow: 1, left: 0.5}))
	assert.Equal(t, climbing, choose(s, &script{bands: bands, entropy: 800, rebuildsBelow: 20}), "the climb took all the time")
}

func TestAHotterScaleCountsOnlyIfATrialGainsThere(t *testing.T) {
	s, bands := surveyOf(costs, penalties), [][2]float64{{10, 100}, {1e6, 1e7}}
	p := &script{bands: bands, entropy: 800}
	assert.Less(t, choose(s, p).start, 100.0)
	require.Len(t, p.heated, 2)
	assert.InDelta(t, 1, p.heated[0]+p.heated[1], 1e-9)
	assert.InEpsilon(t, 1.64e6, p.tried[0], 0.02)

	both := choose(s, &script{bands: bands, entropy: 800, paysAbove: 1e5})
	assert.Greater(t, both.start, 1e6)
	assert.Less(t, both.end, 1000.0, "the colder scale is annealed too")
}

func TestTheEndLiesBelowTheCostsThatAPenaltyHides(t *testing.T) {
	for _, penalty := range []float64{1e3, 1e4, 1e6} {
		l := losses{sizes: []float64{20, 50, penalty}, shares: []float64{0.05, 0.05, 0.8}}
		assert.InDelta(t, 18, l.endFor(penalty/2), 8)
	}
	rounded := losses{sizes: []float64{1e-9, 1}, shares: []float64{0.5, 0.5}}
	assert.InDelta(t, 0.15, rounded.endFor(1), 0.02, "losses far below that are passed over")
}

func TestAColderScaleIsPassedOverIfItHoldsNextToNothing(t *testing.T) {
	bands := [][2]float64{{10, 100}, {1e6, 1e7}}
	assert.Greater(t, choose(surveyOf(costs, penalties), &script{bands: bands, entropy: 4}).start, 1e6)

	rounded := surveyOf(costs, penalties)
	rounded.score = -1e14
	assert.Greater(t, choose(rounded, &script{bands: bands, entropy: 800}).start, 1e6)
}

func TestProhibitiveLossesAreTriedOnlyIfNothingElseHasGained(t *testing.T) {
	s := surveyOf(costs, [2]float64{1e15, 1e15})
	for _, hasGained := range []bool{true, false} {
		s.hasGained = hasGained
		p := &script{bands: [][2]float64{{10, 100}}, entropy: 800}
		choose(s, p)
		assert.Equal(t, hasGained, len(p.heated) == 1)
	}
}

func TestWithFewMovesThereAreNoPilots(t *testing.T) {
	s := surveyOf(costs)
	s.moves = 1000
	c := choose(s, nil)
	assert.InEpsilon(t, blindAcceptance, s.losses.acceptance(c.start)/s.losses.losing(), 0.1)
	assert.Equal(t, calibration{start: c.start, end: c.start / 4, gentle: frozen, fragile: true}, c)

	s.gaining = 0.2
	assert.Equal(t, climbing, choose(s, nil))
	assert.Equal(t, climbing, choose(survey{moves: 1e7}, nil), "no move loses")
	assert.Equal(t, Result{}, (&cooling{planned: climbing}).noteIn(Result{}))
}

func TestATrialIsJudgedByItsDipAndItsTemperature(t *testing.T) {
	for gain, want := range map[float64][2]bool{-17: {false, false}, -15: {true, false}, 1: {true, false}, 3: {true, true}} {
		outcome := trial{temp: 2, dip: 100, gain: gain}
		assert.Equal(t, want, [2]bool{outcome.hasRebuilt(), outcome.hasPaid()}, "gain %v", gain)
	}
}

func TestMeltingIsReadBetweenItsTemperatures(t *testing.T) {
	var m melting
	assert.Zero(t, m.entropy())
	m.add(1, 2)
	m.add(4, 42)
	m.add(16, 74)
	assert.Equal(t, 14.0, m.entropy())
	for entropy, want := range map[float64]float64{1: 1, 7: 2, 12: 4, 13: 8} {
		assert.InDelta(t, want, m.tempAt(entropy), 1e-9)
	}
}

func TestLossesGiveAcceptanceAndFlux(t *testing.T) {
	l := losses{sizes: []float64{2, 20}, shares: []float64{0.5, 0.25}}
	assert.InDelta(t, 0.5*math.Exp(-0.5)+0.25*math.Exp(-5), l.acceptance(4), 1e-12)
	assert.InDelta(t, math.Exp(-0.5)+5*math.Exp(-5), l.flux(4), 1e-12)
	assert.Equal(t, 0.75, l.losing())
	assert.InEpsilon(t, 4, l.coolestWith(l.flux, l.flux(4)), 0.1)
	assert.InEpsilon(t, 20, l.coolestWith(l.acceptance, 1), 0.1)
}

func TestTheEndStaysWithinItsRatios(t *testing.T) {
	l := losses{sizes: []float64{1}, shares: []float64{1}}
	assert.Equal(t, 0.05, l.endFor(0.2))
	assert.InEpsilon(t, 1e4/mostCooling, surveyOf([2]float64{1e-3, 1e4}).losses.endFor(1e4), 0.1)
	assert.InEpsilon(t, 1/(0.5-math.Log(endFlux)), l.endFor(2), 0.1)
}

func TestScalesCoverTheLossesAndLeaveOutTheGaps(t *testing.T) {
	l := surveyOf(costs, penalties).losses
	scales := l.scales(1e7)
	require.Len(t, scales, 2)
	assert.InEpsilon(t, 1e-4, l.acceptance(scales[0][0]), 0.6)
	assert.InEpsilon(t, 1.5, scales[0][1]/scales[0][0], 1e-9)
	assert.InDelta(t, 3.5, math.Log10(scales[0][len(scales[0])-1]), 0.5)
	assert.InDelta(t, 5, math.Log10(scales[1][0]), 0.5)
	assert.InEpsilon(t, 1.25*l.largest(), scales[1][len(scales[1])-1], 0.2)
	assert.InEpsilon(t, l.losing()/10, l.acceptance(l.scales(1e4)[0][0]), 0.1)
}

func TestACoolingEndsInAQuenchUnlessItsEndIsGiven(t *testing.T) {
	c := &cooling{calibration: calibration{start: 100, end: 10}, schedule: Linear, temps: make([]float64, tableSize)}
	c.fill()
	assert.Equal(t, []float64{100, 10, 10}, []float64{c.tempAt(0), c.tempAt(0.999), c.tempAt(1)})

	c.quenched = true
	clear(c.temps)
	c.fill()
	tail := c.temps[tableSize-quenchSize-1:]
	assert.Equal(t, 10.0, tail[0])
	assert.IsDecreasing(t, tail[:17])
	assert.Equal(t, make([]float64, 5), tail[16:])
}
