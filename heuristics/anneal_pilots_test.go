package heuristics

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

// switches each add 1 to the score while they are on, so all that pilots should find can be worked out.
type switches struct{ on []bool }

func newSwitches(count, on int) *switches {
	s := &switches{on: make([]bool, count)}
	for i := range on {
		s.on[i] = true
	}
	return s
}

func (s *switches) CopyFrom(src *switches)             { s.on = append(s.on[:0], src.on...) }
func (s *switches) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(s.on)), true }
func (s *switches) Apply(i int)                        { s.on[i] = !s.on[i] }

func (s *switches) Delta(i int, _ float64) float64 {
	if s.on[i] {
		return -1
	}
	return 1
}

func (s *switches) Score() (score float64) {
	for _, on := range s.on {
		if on {
			score++
		}
	}
	return score
}

func pilotsOn(s *switches, moves int64) *pilotRunner[*switches] {
	p := newPilotRunner(NewWalker(solver.NewRun(solver.Config{Seed: 1, Iters: moves}), s))
	p.moves = float64(moves)
	return p
}

func TestHeatingMeasuresTheEntropyAndRestoresTheState(t *testing.T) {
	s := newSwitches(1000, 1000)
	p := pilotsOn(s, 4e6)
	var temps []float64
	for temp := 0.15; temp < 20; temp *= 1.2 {
		temps = append(temps, temp)
	}
	m := p.heat(temps, 0.5)
	assert.InEpsilon(t, 1000*math.Ln2, m.entropy(), 0.15)
	assert.InDelta(t, heatingLength/2, p.run.Progress(), 1e-4)
	assert.Equal(t, []float64{1000, 1000}, []float64{s.Score(), p.Score()})
}

func TestMeltingIsCountedFromTheLastGain(t *testing.T) {
	s := newSwitches(1000, 0)
	m := pilotsOn(s, 1e6).heat([]float64{1, 0.01, 0.5}, 1)
	assert.Equal(t, []float64{0.01, 0.5}, m.temps)
	assert.Greater(t, s.Score(), 990.0)
}

func TestATrialKeepsAGainAndTakesBackALoss(t *testing.T) {
	s := newSwitches(1000, 600)
	p := pilotsOn(s, 2e6)
	gained := p.try(0.2)
	assert.Equal(t, trial{temp: 0.2, gain: 400, beatsGiven: true}, gained)
	assert.InDelta(t, trialLength, p.run.Progress(), 1e-4)

	lost := p.try(1e4)
	assert.InDelta(t, 500, lost.dip, 50)
	assert.Less(t, lost.gain, -10.0)
	assert.Equal(t, 1000.0, s.Score())

	assert.False(t, pilotsOn(s, 2e6).try(1e4).beatsGiven)
}

func TestPilotsAreLongerInASmallBudget(t *testing.T) {
	for moves, want := range map[int64]float64{200_000: 0.02, 50_000: 0.04, 10_000: 0.05} {
		p := pilotsOn(newSwitches(10, 10), moves)
		p.try(1)
		assert.InDelta(t, want, p.run.Progress(), 1e-3)
	}
}

func TestTheFirstClimbLastsUntilGainsAreRare(t *testing.T) {
	done := pilotsOn(newSwitches(100, 100), 1e6)
	done.descend()
	assert.InDelta(t, 0.00625, done.run.Progress(), 1e-4)
	assert.False(t, done.hasGained)
	assert.InEpsilon(t, 1e6, done.moves, 0.01)

	long := pilotsOn(newSwitches(50_000, 0), 1e6)
	long.descend()
	assert.InDelta(t, 0.2, long.run.Progress(), 0.1)
	assert.True(t, long.hasGained)
	assert.InDelta(t, 0.05, long.gaining, 0.05)

	few := pilotsOn(newSwitches(100, 100), 5000)
	few.descend()
	assert.InDelta(t, 200, few.counts.Moves, 70, "so many moves must have shown that gains are rare")
}

func TestAClimbGoesOnWhileItGainsMuchBesideTheLosses(t *testing.T) {
	p := pilotsOn(newSwitches(50_000, 0), 1e6)
	p.descend()
	before := p.run.Progress()
	assert.Equal(t, 1-before, p.climbBelow(1))
	assert.InDelta(t, 0.5, p.climbBelow(0.01), 0.15)
	assert.Less(t, p.climbGain, 0.0015)

	endless := pilotsOn(newSwitches(500_000, 0), 1e5)
	endless.climbFor(0.1)
	assert.Zero(t, endless.climbBelow(0.01))
}

func TestAGivenStartOnlyLeavesTheEndToBeFound(t *testing.T) {
	p := pilotsOn(newSwitches(100, 0), 1e6)
	c := p.calibrate(2)
	assert.Equal(t, 2.0, c.start)
	assert.InDelta(t, 0.17, c.end, 0.02)
	assert.Less(t, p.run.Progress(), 0.02)
}

// sluggish proposes no move until it has been asked so often.
type sluggish struct {
	switches
	asleepFor *int
}

func (s *sluggish) CopyFrom(src *sluggish) {
	s.switches.CopyFrom(&src.switches)
	s.asleepFor = src.asleepFor
}

func (s *sluggish) Propose(r *solver.Rand) (int, bool) {
	*s.asleepFor--
	return r.Intn(len(s.on)), *s.asleepFor < 0
}

func TestAStartWithNoLossesInSightStillAnneals(t *testing.T) {
	for asleepFor, anneals := range map[int]bool{10_000: true, 70_000: false} {
		run := solver.NewRun(solver.Config{Iters: 100_000})
		c := NewWalker(run, &sluggish{*newSwitches(50, 0), &asleepFor}).calibrate(0)
		assert.Equal(t, anneals, c != climbing)
		assert.Less(t, run.Progress(), 0.6)
	}
}
