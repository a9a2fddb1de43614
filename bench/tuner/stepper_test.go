package tuner

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func wide(name string, from float64) Param {
	return Param{Param: trace.Param{Name: name, Kind: "log", Min: 1e-9, Max: 1e9}, Log: true, From: from, Wide: true}
}

func TestStepsGoEachWayInTurnAndShrinkWhenNoneGains(t *testing.T) {
	s := newStepper([]Param{wide("a", 8), unit("other"), wide("b", 80)})
	centre := Setting{8, 0.5, 80}
	assert.Equal(t, []Setting{centre, {2, 0.5, 80}, {32, 0.5, 80}, {8, 0.5, 20}}, s.draw(3, nil))
	s.learn([]Setting{centre, {2, 0.5, 80}})
	assert.Equal(t, []Setting{centre, {8, 0.5, 320}}, s.draw(1, nil))
	s.learn([]Setting{{0, 0.5, 0}, centre})
	assert.Equal(t, Setting{0.16, 0.5, 80}, s.draw(4, nil)[1])
	s.learn([]Setting{centre})
	assert.Equal(t, []Setting{centre, {4, 0.5, 80}, {16, 0.5, 80}, {8, 0.5, 40}, {8, 0.5, 160}}, s.draw(8, nil))
	s.learn([]Setting{centre})
	assert.Len(t, s.draw(8, nil), 5)
	s.learn([]Setting{centre})
	assert.Empty(t, s.draw(8, nil))
	assert.Empty(t, newStepper([]Param{unit("other")}).draw(8, nil))
}

func TestAllStepsThatBeatTheCentreAreTakenAtOnce(t *testing.T) {
	s := newStepper([]Param{wide("a", 8), wide("b", 80), wide("c", 1)})
	s.draw(8, nil)
	s.learn([]Setting{{2, 80, 1}, {8, 320, 1}, {32, 80, 1}, {8, 80, 1}, {8, 80, 4}})
	assert.Equal(t, Setting{2, 320, 1}, s.centre)
	assert.Equal(t, stepFactors, s.factors)
	assert.Equal(t, []float64{160, 640}, []float64{s.narrowed()[1].Min, s.narrowed()[1].Max})
}

func TestAWideRangeIsShownAsFarAsItWasTried(t *testing.T) {
	s := search{Config: Config{Params: []Param{wide("a", 8), unit("other")}}}
	s.trial(Setting{0, 0.5})
	s.trial(Setting{100, 0.5})
	shown := s.shownParams()
	assert.Equal(t, []float64{4, 100}, []float64{shown[0].Min, shown[0].Max})
	assert.Equal(t, unit("other"), shown[1])
}

func TestTheIncumbentGivesWayOnlyToAClearLead(t *testing.T) {
	var s search
	tasks := []Task{{Case: 0}, {Case: 1}, {Case: 2}}
	scoring := func(scores ...float64) *Trial {
		trial := s.trial(Setting(scores))
		for i, task := range tasks {
			trial.scores[task] = &scores[i]
		}
		return trial
	}
	lucky, steady, behind := scoring(30, 19, 30), scoring(11, 21, 31.5), scoring(0, 0, 0)
	incumbent := scoring(10, 20, 30)
	field := []*Trial{lucky, steady, incumbent, behind}
	s.favour(incumbent, field, tasks)
	assert.Equal(t, []*Trial{steady, incumbent, lucky, behind}, field)

	incumbent.scores[tasks[0]] = nil
	field = []*Trial{lucky, incumbent}
	s.favour(incumbent, field, tasks)
	assert.Same(t, lucky, field[0], "a failure is no bad luck")
}

func TestNoiseSeldomMovesTheSteps(t *testing.T) {
	stayed := 0
	for seed := range uint64(50) {
		noise := solver.NewRand(seed)
		s := &search{rand: noise, Config: Config{Params: []Param{wide("a", 8), wide("b", 8)}, Cases: 8, Trials: 6, Round: 8}}
		s.Run = each(func(Request) *float64 { return new(noise.Normal()) })
		steps := newStepper(s.Params)
		_, err := s.playRounds(steps, []*Trial{s.trial(Setting{0, 0})}, func() bool { return false })
		assert.NoError(t, err)
		if slices.Equal(steps.centre, Setting{8, 8}) {
			stayed++
		}
	}
	assert.Greater(t, stayed, 35)
}
