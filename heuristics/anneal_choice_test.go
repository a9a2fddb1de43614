package heuristics

import (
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
	e.affordable = max(e.spent, 2*mostRungs)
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
		"no pilot leaves climbing":                  {nil, frozen, true},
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
			if c.start != frozen {
				chosen.start /= scale
			}
			assert.InEpsilon(t, c.start, chosen.start, 0.1, name)
			assert.Equal(t, c.fragile, chosen.fragile, name)
		}
	}
}

func TestPilotsStopAtTheirShare(t *testing.T) {
	e := evidenceOf(1)
	e.spent, e.affordable = 0, 12
	for next := e.next(); next.temp > 0; next = e.next() {
		e.add(pilot{temp: next.temp, length: next.length, gain: 1})
	}
	assert.NotEmpty(t, e.ladder)
	assert.LessOrEqual(t, e.spent, 12.0)
}
