package heuristics

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

// evidenceOf has losses from 1 to 100, a descent that is over, and all its time spent.
func evidenceOf(scale float64, pilots ...pilot) *evidence {
	e := &evidence{moves: 10_000, losses: losses{[]float64{scale, 10 * scale, 100 * scale}, []float64{0.1, 0.3, 0.5}}}
	for _, p := range pilots {
		p.temp, p.dip, p.gain, p.lost = scale*p.temp, scale*p.dip, scale*p.gain, scale*p.lost
		e.add(p)
	}
	e.affordable = e.spent
	e.spent = e.affordable
	return e
}

func short(temp, dip, gain, lost float64) pilot {
	return pilot{temp: temp, length: 1, dip: dip, gain: gain, lost: lost, losses: 1000}
}

func long(temp, dip, gain float64) pilot {
	return pilot{temp: temp, length: trialLength, dip: dip, gain: gain, lost: 1e4, losses: 8000}
}

func TestChoices(t *testing.T) {
	melting := []pilot{short(1, 0, 5, 10), short(3, 10, -5, 1e3), short(9, 100, -50, 1e4), short(27, 400, -90, 1e5)}
	breaking := []pilot{short(1, 0, 5, 10), short(3, 90, -90, 100), short(9, 900, -900, 1000)}
	unsure := short(9, 5, -4, 9)
	unsure.losses = 3
	for name, c := range map[string]struct {
		pilots  []pilot
		start   float64
		fragile bool
	}{
		"no pilot goes by acceptance":               {nil, 5.6, true},
		"a state that melts starts there":           {append(melting[:4:4], long(9, 100, 1)), 9, false},
		"a trial that loses lowers the start":       {append(melting[:4:4], long(9, 100, -40)), 3, true},
		"a state that breaks starts where it gains": {breaking, 1, true},
		"a trial that gains raises that start":      {append(breaking[:3:3], long(2, 5, 9), long(4, 50, -9)), 2, true},
		"a hotter scale that gains is taken":        {[]pilot{short(0.01, 0, 0, 1), short(9, 100, 50, 1e4), short(27, 400, -9, 1e5)}, 9, false},
		"a hotter scale that loses is left":         {append(breaking[:2:2], short(1e4, 1e5, -1e5, 1e5)), 1, true},
		"too few losses go by acceptance":           {[]pilot{unsure}, 5.6, true},
	} {
		for _, scale := range []float64{1, 1e-30, 7e20} {
			chosen := evidenceOf(scale, c.pilots...).choose(0)
			chosen.start /= scale
			assert.InEpsilon(t, c.start, chosen.start, 0.1, name)
			assert.Equal(t, c.fragile, chosen.fragile, name)
		}
	}
}

func TestWithNoPilotASteadyClimbGoesOn(t *testing.T) {
	e := evidenceOf(1)
	e.climbSteps = steadyClimb
	assert.Equal(t, climbing, e.choose(0))
	assert.Equal(t, climbing, new(evidence).choose(0))
	assert.Equal(t, Result{}, (&cooling{planned: climbing}).noteIn(Result{}))
}

func TestALadderIsReadBetweenItsRungs(t *testing.T) {
	l := ladder{short(1, 10, 8, 0), short(4, 20, 2, 0), short(16, 100, -10, 0)}
	for temp, want := range map[float64]float64{0.5: 8, 2.5: 5, 13: -7, 99: -10} {
		assert.InDelta(t, want, l.gainAt(temp), 1e-9)
	}
	for share, want := range map[float64]float64{0.05: 1, 0.15: 2, 0.6: 8} {
		assert.InDelta(t, want, l.meltedBy(share), 1e-9)
	}
	assert.Equal(t, 4.0, l.hottestGain())
}

func TestAPilotIsJudgedByWhatCameBack(t *testing.T) {
	type verdicts struct{ keptItsLosses, beatsClimbing, damages, isPremature, melted bool }
	for p, want := range map[pilot]verdicts{
		{losses: 100, lost: 100, dip: 50, gain: 5}:             {beatsClimbing: true, melted: true},
		{losses: 100, lost: 100, dip: 50, gain: -70}:           {keptItsLosses: true, damages: true},
		{losses: 100, lost: 100, dip: 500, gain: -70}:          {keptItsLosses: true, damages: true, melted: true},
		{losses: 10, lost: 100, dip: 50, gain: -70}:            {},
		{losses: 100, lost: 100, gain: 20, climb: 90}:          {keptItsLosses: true, isPremature: true, melted: true},
		{losses: 100, lost: 100, gain: 600, climb: 900}:        {keptItsLosses: true, beatsClimbing: true, melted: true},
		{losses: 100, lost: 100, gain: -10, climb: 900}:        {keptItsLosses: true, isPremature: true, melted: true},
		{losses: 100, lost: 100, dip: 50, gain: -70, climb: 5}: {keptItsLosses: true, damages: true},
		{losses: 40, lost: 100, dip: 50, gain: -20, climb: 10}: {},
	} {
		assert.Equal(t, want, verdicts{p.keptItsLosses(), p.beatsClimbing(), p.damages(), p.isPremature(), p.melted()}, "%+v", p)
	}
}

func TestLossesGiveAcceptanceAndFlux(t *testing.T) {
	l := losses{sizes: []float64{2, 20}, shares: []float64{0.5, 0.25}}
	assert.InDelta(t, 0.5*math.Exp(-0.5)+0.25*math.Exp(-5), l.acceptance(4), 1e-12)
	assert.InDelta(t, math.Exp(-0.5)+5*math.Exp(-5), l.flux(4), 1e-12)
	assert.InEpsilon(t, 4, l.coolestWith(l.flux, l.flux(4)), 0.1)
	assert.InEpsilon(t, 20, l.coolestWith(l.acceptance, 1), 0.1)
}

func TestATrialIsAskedForOnlyWhileTheStartIsInDoubt(t *testing.T) {
	melting := []pilot{short(1, 0, 5, 10), short(3, 10, -5, 1e3), short(9, 100, -50, 1e4), short(27, 400, -90, 1e5)}
	var asked []float64
	for e := evidenceOf(1, melting...); len(asked) < 9; {
		temp := e.bracket().untried
		if temp == 0 {
			break
		}
		asked = append(asked, temp)
		e.add(long(temp, 100, -40))
	}
	assert.InDeltaSlice(t, []float64{9, 3, math.Sqrt(3)}, asked, 0.01)
}

func TestPilotsStopAtTheirShare(t *testing.T) {
	e := evidenceOf(1)
	e.spent, e.affordable = 0, 12
	for next := e.next(); next.temp > 0; next = e.next() {
		e.add(pilot{temp: next.temp, length: next.length, gain: 1})
	}
	assert.NotEmpty(t, e.ladder)
	assert.LessOrEqual(t, len(e.ladder)+trialLength*len(e.trials), 12)
}
