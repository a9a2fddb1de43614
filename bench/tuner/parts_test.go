package tuner

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

var way = Scaled(trace.Param{Name: "way", Kind: "choice", Max: 2, Choices: []string{"a", "b", "c"}}, false)

func TestScales(t *testing.T) {
	for middle, p := range map[float64]Param{
		50:      Scaled(trace.Param{Kind: "float", Max: 100}, false),
		10:      Scaled(trace.Param{Kind: "log", Min: 1, Max: 100}, false),
		9.05:    Scaled(trace.Param{Kind: "float", Max: 100}, true),
		500:     Scaled(trace.Param{Kind: "int", Max: 1000}, false),
		70:      Scaled(trace.Param{Kind: "int", Max: 10_000}, false),
		0:       Scaled(trace.Param{Kind: "int", Min: -10_000, Max: 10_000}, false),
		100_500: Scaled(trace.Param{Kind: "int", Min: 100_000, Max: 101_000}, false),
		1000.25: Scaled(trace.Param{Kind: "float", Min: 1000, Max: 1000.5}, false),
	} {
		assert.Equal(t, middle, p.At(0.5))
	}
	assert.Equal(t, 0.123, unit("").At(0.12345))
	assert.Equal(t, []float64{0, 1, 1, 2}, []float64{way.At(0.33), way.At(0.34), way.At(0.66), way.At(0.67)}, "each value has a third")
	_, hasPlace := Scaled(trace.Param{Kind: "log", Min: 1, Max: 9}, false).Place(0)
	assert.False(t, hasPlace)
}

func TestSettingsAreWrittenByName(t *testing.T) {
	params, setting := []Param{unit("x"), way}, Setting{0.5, 1}
	assert.Equal(t, Values{"x": []byte("0.5"), "way": []byte(`"b"`)}, Named(params, setting))
	assert.Equal(t, []string{"x=0.5", "way=b"}, Assignments(params, setting))
}

func TestTheFirstRoundCoversTheRangeEvenly(t *testing.T) {
	var tenths []int
	for _, setting := range newSampler([]Param{unit("x")}, solver.NewRand(1)).draw(10, nil) {
		tenths = append(tenths, int(10*setting[0]))
	}
	assert.ElementsMatch(t, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, tenths)
}

func TestBeliefsMoveTowardTheWinners(t *testing.T) {
	s := newSampler([]Param{unit("x"), way, Scaled(trace.Param{Kind: "log", Min: 1, Max: 9}, false)}, solver.NewRand(1))
	s.learn([]Setting{{0.9, 2, 0}, {0.6, 1, 0}})
	first := math.Log(2.5) / math.Log(2.5*1.25)
	assert.InDelta(t, 0.5+centreRate*(first*0.4+(1-first)*0.1), s.beliefs[0].centre, 1e-9)
	assert.InDelta(t, 0.268, s.beliefs[0].spread, 1e-3, "distant winners widen it")
	assert.InDeltaSlice(t, []float64{0.7 / 3, 0.7/3 + 0.3*(1-first), 0.7/3 + 0.3*first}, s.beliefs[1].odds, 1e-9)
	assert.InDeltaSlice(t, []float64{0.5, shrink * firstSpread}, []float64{s.beliefs[2].centre, s.beliefs[2].spread}, 1e-9, "automatic has no place")
	for range 50 {
		s.learn([]Setting{{0.7, 1, 3}})
	}
	assert.Equal(t, leastSpread, s.beliefs[0].spread)
}

func TestALaterRoundHasACentralADistantAndNearbyDraws(t *testing.T) {
	const rounds = 4000
	s := newSampler([]Param{unit("x"), way}, solver.NewRand(1))
	s.rounds, s.beliefs[0].spread, s.beliefs[1].odds = 1, 0.05, []float64{0.2, 0.7, 0.1}
	var strays, inherited [3]float64
	var choices [3][3]float64
	for range rounds {
		for i, setting := range s.draw(3, Setting{-1, 1}) {
			if choices[i][int(setting[1])] += 1.0 / rounds; setting[0] < 0 {
				inherited[i] += 1.0 / rounds
			} else {
				strays[i] += math.Abs(setting[0]-0.5) / rounds / (1 - inheritance) * math.Sqrt(math.Pi/2)
			}
		}
	}
	assert.InDeltaSlice(t, []float64{0, 0.15, 0.05}, strays[:], 0.01)
	assert.InDeltaSlice(t, []float64{0, inheritance, inheritance}, inherited[:], 0.02)
	assert.InDeltaSlice(t, []float64{0, 1, 0}, choices[0][:], 0.001)
	assert.InDeltaSlice(t, []float64{0.27, 0.46, 0.26}, choices[1][:], 0.025)
	assert.InDeltaSlice(t, []float64{0.18, 0.71, 0.10}, choices[2][:], 0.025)
	assert.InDeltaSlice(t, []float64{0.2, 0.8}, []float64{mirrored(-0.2), mirrored(1.2)}, 1e-9)
}

func TestARaceHalvesItsFieldAndKeepsTheBetterHalf(t *testing.T) {
	s := &search{rand: solver.NewRand(1), Config: Config{Cases: 3, Run: each(func(r Request) *float64 { return &r.Setting[0] })}}
	for value := range 9 {
		s.trial(Setting{float64(value)})
	}
	ranked, err := s.race(s.trials, nil, s.tasks(20), 2)
	require.NoError(t, err)
	var runs []int
	for i, trial := range ranked {
		assert.Equal(t, float64(8-i), trial.Setting[0])
		runs = append(runs, trial.Runs)
	}
	assert.Equal(t, []int{20, 20, 8, 4, 4, 2, 2, 2, 2}, runs)
}

func TestRanksGoByFailuresAndThenByTheCasesThatAllSolved(t *testing.T) {
	tasks := []Task{{Case: 0}, {Case: 1}, {Case: 2}}
	trial := func(scores ...float64) *Trial {
		t := &Trial{scores: map[Task]*float64{}}
		for i, score := range scores {
			if score != 0 {
				t.scores[tasks[i]] = &score
			}
		}
		return t
	}
	want := []*Trial{trial(1, 1, 1), trial(3, 0, 1), trial(2, 900, 0), trial(900, 0, 0)}
	field := slices.Clone(want)
	slices.Reverse(field)
	new(search).rank(field, tasks)
	assert.Equal(t, want, field)
}

func TestGainsAreInPercentOnlyIfAllScoresHaveOneSign(t *testing.T) {
	for gain, score := range map[float64]func(r Request) float64{
		100: func(r Request) float64 { return float64(1+1000*r.Case) * (1 + r.Setting[0]) },
		-50: func(r Request) float64 { return -float64(1+1000*r.Case) * (1 + r.Setting[0]) },
		3:   func(r Request) float64 { return float64(100*r.Case) - 50 + 3*r.Setting[0] },
	} {
		params := []Param{Scaled(trace.Param{Kind: "int", Max: 1}, false)}
		result, err := Search(Config{Params: params, Cases: 4, Trials: 50, Round: 4, Run: each(func(r Request) *float64 { return new(score(r)) })})
		require.NoError(t, err)
		require.Len(t, result.Trials, 2, "the space has no more")
		assert.InDelta(t, gain, result.Trials[1].Gain, 1e-6)
		assert.Equal(t, gain != 3, result.Relative)
	}
}

func TestASearchThatIsCutShortKeepsWhatItHas(t *testing.T) {
	after := func(batches int, cause error) Config {
		return Config{Params: []Param{unit("x")}, Cases: 4, Trials: 50, Round: 8, Run: func(requests []Request) ([]*float64, error) {
			if batches--; batches < 0 {
				return nil, cause
			}
			return each(func(r Request) *float64 { return &r.Setting[0] })(requests)
		}}
	}
	for batches, trials := range map[int]int{0: 1, 1: 9, 3: 9} {
		result, err := Search(after(batches, ErrOutOfTime))
		require.NoError(t, err)
		assert.Len(t, result.Trials, trials)
		assert.Equal(t, batches > 0, result.Best[0] > 0.85)
	}
	_, err := Search(after(1, errors.ErrUnsupported))
	require.ErrorIs(t, err, errors.ErrUnsupported)

	config := after(1000, nil)
	config.Final = func(tried int) bool { return tried > 1 }
	result, err := Search(config)
	require.NoError(t, err)
	assert.Len(t, result.Trials, 9)
	best := result.Trials[slices.IndexFunc(result.Trials, func(t *Trial) bool { return t.Setting[0] == result.Best[0] })]
	assert.Equal(t, 2*lastRung, best.Runs, "the leaders have a last race")
}

func TestTheLastRaceUndoesALuckyRound(t *testing.T) {
	runs := 0
	result, err := Search(Config{Params: []Param{unit("x")}, Cases: 40, Trials: 9, Round: 8, Run: func(requests []Request) ([]*float64, error) {
		runs++
		return each(func(r Request) *float64 {
			if runs <= 3 {
				return &r.Setting[0]
			}
			return new(-math.Abs(r.Setting[0] - 0.5))
		})(requests)
	}})
	require.NoError(t, err)
	assert.Equal(t, Setting{0.5}, result.Best)
}

func TestTrialsThatTieOnEveryTaskHaveNoGain(t *testing.T) {
	luckOfTheSeed := func(r Request) *float64 { return new(1000 + 50*solver.NewRand(r.Random).Normal()) }
	result, err := Search(Config{Params: []Param{unit("idle")}, Cases: 3, Trials: 30, Round: 8, Run: each(luckOfTheSeed)})
	require.NoError(t, err)
	for _, trial := range result.Trials {
		assert.Zero(t, trial.Gain)
	}
}
