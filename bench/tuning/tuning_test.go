package tuning

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

func number(t *testing.T, values tuner.Values, name string) float64 {
	value, err := strconv.ParseFloat(string(values[name]), 64)
	require.NoError(t, err)
	return value
}

func TestARealGainIsFoundAndStored(t *testing.T) {
	for objective, sign := range map[string]float64{"max": 1, "min": -1} {
		f := newFake(t, func(t try) history.Case { return scoring(sign * *peakAt(7)(t).Score) }, x, trace.Param{Name: "y", Kind: "int", Max: 9})
		f.write(files{"yaki.toml": "generator = 'gen'\nobjective = '" + objective + "'"})
		result := f.tune(Options{Set: []string{"y=4"}, Apply: true})
		best := number(t, result.Best, "x")
		assert.InDelta(t, 7, best, 0.3)
		assert.Equal(t, "A real gain: the winner beat the defaults in 20 cases on inputs that were not tuned on.", result.Summary)
		assert.Equal(t, []string{"y=4", fmt.Sprint("x=", best)}, result.Set)
		assert.Equal(t, map[string]float64{"x": best}, f.stored(), "what was only held fixed is not stored")
		assert.Len(t, result.Trials, defaultTrials)
		assert.Equal(t, len(f.made)-1, result.Runs, "one run shows what the solver reads")
		assert.Equal(t, []string{"defaults", "winner"}, []string{result.Confirmation.A, result.Confirmation.B})
		assert.Contains(t, string(result.Page), "Your solver")
		for _, made := range f.made {
			assert.Equal(t, made.confirms(), made.Input.Seed >= tuningSeedCount)
		}
	}
}

func TestNothingIsStoredWithoutAConfirmedGain(t *testing.T) {
	// whenConfirming has its peak at 7 in the search, and afterwards gives the winner a lead.
	whenConfirming := func(lead func(try) float64) func(try) history.Case {
		return func(t try) history.Case {
			if !t.confirms() {
				return peakAt(7)(t)
			} else if t.values["x"] == x.Default {
				return scoring(1000)
			}
			return scoring(1000 + lead(t))
		}
	}
	for summary, c := range map[string]struct {
		solve       func(try) history.Case
		keepsWinner bool
	}{
		"No real gain: no setting beat the defaults.": {peakAt(x.Default), false},
		"No real gain: the winner did not beat":       {whenConfirming(func(t try) float64 { return t.noise - 5 }), false},
		"No real gain: the winner did not beat the":   {whenConfirming(func(try) float64 { return 0 }), false},
		"No real gain is shown: the winner led":       {whenConfirming(func(t try) float64 { return float64(t.Input.Seed%2)*21 - 10 }), true},
	} {
		f := newFake(t, c.solve, x)
		result := f.tune(Options{Apply: true, Trials: 17})
		assert.Contains(t, result.Summary, summary)
		assert.False(t, result.HasValuesToStore())
		assert.Equal(t, c.keepsWinner, number(t, result.Best, "x") != x.Default, summary)
		require.ErrorContains(t, ApplyLast(f.dir), "confirmed no gain")
		assert.NoFileExists(t, filepath.Join(f.dir, contest.TunedFile))
	}
}

func TestTheLastTuningIsAppliedOnRequest(t *testing.T) {
	f := newFake(t, peakAt(7), x)
	require.ErrorContains(t, ApplyLast(f.dir), "no tuning has finished")
	result := f.tune(Options{})
	assert.Empty(t, f.stored())
	require.NoError(t, ApplyLast(f.dir))
	assert.Equal(t, map[string]float64{"x": number(t, result.Best, "x")}, f.stored())
}

func TestTheWinnerMustBeatWhatIsStoredAndNotTheStartingValue(t *testing.T) {
	f := newFake(t, peakAt(7), x)
	f.write(files{"tuned.toml": "[values]\nx = 7\n"})
	assert.Equal(t, 7.0, number(t, f.tune(Options{Trials: 3}).Trials[0].Values, "x"))
	result := f.tune(Options{Params: []string{"x"}, Set: []string{"x=0"}, Trials: 3, Apply: true})
	assert.Equal(t, 0.0, number(t, result.Trials[0].Values, "x"))
	assert.False(t, result.HasValuesToStore())
	assert.Equal(t, []string{"x=7"}, result.Set)
	assert.Equal(t, map[string]float64{"x": 7}, f.stored())
}

func TestWhichInputsTuneAndWhichConfirm(t *testing.T) {
	for _, c := range []struct {
		inputs         int
		settings       string
		seeds          []uint64
		tuned, confirm string
	}{
		{0, "generator = 'gen'", []uint64{3, 4}, "3..4", "5..24"},
		{23, "", nil, "0..19", "20..22"},
		{60, "", []uint64{5}, "5", "0..4,6..20"},
		{9, "", nil, "0..5", "6..8"},
		{3, "", []uint64{0, 1, 2}, "0..2", "0..2"},
	} {
		f := newFake(t, peakAt(7), x)
		f.write(files{"yaki.toml": c.settings})
		for seed := range c.inputs {
			f.write(files{fmt.Sprintf("in/%04d.txt", seed): ""})
		}
		result := f.tune(Options{Selection: runner.Selection{Seeds: c.seeds}})
		used := map[bool][]uint64{}
		for _, made := range f.made {
			used[made.confirms()] = append(used[made.confirms()], made.Input.Seed)
		}
		assert.Equal(t, c.tuned, contest.ChooseSeeds(used[false], nil).String())
		assert.Equal(t, c.confirm, contest.ChooseSeeds(used[true], nil).String())
		assert.Equal(t, c.tuned == c.confirm, strings.Contains(result.Summary, "the tuning's own inputs"))
	}
	f := newFake(t, peakAt(7), x)
	f.write(files{"yaki.toml": "", "in/0000.txt": "same", "in/0001.txt": "same"})
	assert.Contains(t, f.tune(Options{Selection: runner.Selection{Seeds: []uint64{0}}}).Summary, "the tuning's own inputs")
}

func TestATuningGoesOnFromItsRecord(t *testing.T) {
	whole := newFake(t, peakAt(7), x)
	want := whole.tune(Options{})

	ctx, interrupt := context.WithCancel(t.Context())
	var f *fake
	f = newFake(t, func(t try) history.Case {
		if len(f.made) == 100 {
			interrupt()
		}
		return peakAt(7)(t)
	}, x)
	_, err := f.tryTuning(ctx, Options{})
	require.ErrorContains(t, err, "interrupted")
	assert.Empty(t, f.told())
	got := f.tune(Options{})
	assert.Equal(t, want.Best, got.Best)
	assert.Equal(t, want.Confirmation, got.Confirmation)
	assert.Len(t, f.made, len(whole.made)-100)
	assert.Contains(t, f.told(), "100 runs of this solver are on record")
}

func TestARecordOfFormatOneOpensWhole(t *testing.T) {
	var tuning Tuner
	store := history.Store{Dir: t.TempDir()}
	testfolder.Write(t, store.Folder("old"), files{"run.jsonl": `{"format":1,"name":"old"}
{"seed":0,"verdict":"AC","score":41.5,"label":"automatic start-temp[algo=anneal]N < 5"}
{"seed":1,"verdict":"AC","score":7,"input":"5d41","label":"[algo=anneal x=0.5] 3 5d41 99","unread":["y"]}
{"seed":2,"verdict":"RE","score":null,"input":"5d41","label":"[] 3 5d41 0"}
`})
	for range 2 { // first it is converted
		r, err := tuning.openRecord(store, "old")
		require.NoError(t, err)
		assert.Equal(t, map[automaticKey]float64{{"start-temp", "N < 5"}: 41.5}, r.chosen)
		assert.Equal(t, map[attemptKey]history.Case{
			{Set: "algo=anneal x=0.5", Seed: 3, Input: "5d41", Random: 99}: {Seed: 3, Verdict: "AC", Score: new(7.0), Input: "5d41", Unread: []string{"y"}},
			{Seed: 3, Input: "5d41"}: {Seed: 3, Verdict: "RE", Input: "5d41"},
		}, r.cases)
		require.NoError(t, r.Close())
	}
	tuning.Facts.Budget = 3 * time.Second
	for budget, isFull := range map[trace.Budget]bool{{}: false, {Time: time.Second}: true, {Time: 2 * time.Second}: false, {Time: time.Second, Iters: 5}: false} {
		tuning.base.Budget = budget
		for random, confirms := range map[int]bool{7: false, confirmingSeeds: true} {
			converted, err := tuning.lineOfFormat1(history.Case{Label: fmt.Sprint("[] 3 5d41 ", random)})
			require.NoError(t, err)
			assert.Equal(t, isFull && confirms, converted.Attempt.Full, budget)
		}
	}
	_, err := tuning.lineOfFormat1(history.Case{Label: "other"})
	assert.ErrorContains(t, err, "names no attempt")
}

func TestFailingRunsAreToldOfAndNeverWin(t *testing.T) {
	failingAbove := func(limit float64) func(try) history.Case {
		return func(t try) history.Case {
			if t.values["x"] > limit {
				return history.Case{Verdict: history.RuntimeError, Message: "boom"}
			}
			return peakAt(10)(t)
		}
	}
	f := newFake(t, failingAbove(7), x)
	assert.InDelta(t, 6.5, number(t, f.tune(Options{}).Best, "x"), 0.5)
	require.Len(t, f.notices, 3)
	assert.Regexp(t, `a bad trial, x=[\d.]+: RE: boom`, f.notices[0])

	newFake(t, failingAbove(-1), x).fails(Options{}, "every run failed, the last with RE: boom")
	newFake(t, failingAbove(0.01), trace.Param{Name: "x", Kind: "float", Max: 1e6}).fails(Options{Trials: 9}, "narrow the ranges")
}

func TestTheSolversWarningsAreCounted(t *testing.T) {
	f := newFake(t, func(t try) history.Case {
		c := peakAt(7)(t)
		if t.confirms() {
			c.Warnings = []string{fmt.Sprint("no path at depth ", t.Input.Seed)}
		}
		return c
	}, x)
	assert.Equal(t, []history.Warning{{Message: "no path at depth 20", First: "20", Cases: 40}}, f.tune(Options{}).Warnings)
}

// byBudget has its peak at 7 in a short run, and at x's default in one of 2 s. It makes a thousand iterations in a second.
func byBudget(t try) history.Case {
	c := peakAt(7)(t)
	if t.Time == 2*time.Second {
		c = peakAt(x.Default)(t)
	}
	c.Iters = max(t.Iters, t.Time.Milliseconds())
	return c
}

func TestATuningAtAnotherBudgetIsHeldToTheRealOne(t *testing.T) {
	for budget, differs := range map[trace.Budget]bool{
		{Time: 200 * time.Millisecond}: true, {Time: time.Second}: false, {Time: 20 * time.Second}: true,
		{Iters: 200}: true, {Iters: 1000}: false, {Iters: 20_000}: true, {}: false,
	} {
		f := newFake(t, byBudget, x)
		f.budget = 2 * time.Second
		result := f.tune(Options{Budget: budget, Apply: true})
		assert.Equal(t, differs, strings.Contains(f.told(), "so the winner is confirmed at 2s"), budget)
		assert.Equal(t, differs, strings.Contains(result.Summary, "at the full 2s"), budget)
		assert.Equal(t, differs, len(f.stored()) == 0, budget)
	}
}

func TestABuiltInProblemUnderIterationsRepeatsExactly(t *testing.T) {
	f := newFake(t, byBudget, x)
	f.budget = 2 * time.Second
	assert.Contains(t, f.tune(Options{Problem: "p", Budget: trace.Budget{Iters: 200}}).Summary, "at 200 iterations")
	assert.True(t, strings.HasSuffix(f.told(), "the best values may differ there"))
	assert.Contains(t, f.tune(Options{Problem: "p"}).Summary, "at the full 2s")
	assert.Equal(t, subject.ShortTime, f.made[0].Time)
}

func TestIterationsAreComparedOnlyAsFarAsRunsShow(t *testing.T) {
	assert.Equal(t, 1.0, ratioOfWork(history.Case{}, history.Case{}))
	assert.GreaterOrEqual(t, ratioOfWork(history.Case{Iters: 5}, history.Case{}), float64(budgetMatters))
}

func TestATimeLimitIsUsedAndKept(t *testing.T) {
	for _, limit := range []time.Duration{75 * time.Second, 90 * time.Second, 200 * time.Second, 1000 * time.Second} {
		f, last := newFake(t, peakAt(7), x), 0
		options := Options{Limit: limit}
		options.OnProgress = func(done, total int, _ string) {
			assert.Equal(t, int(limit.Seconds())+1, total)
			assert.Less(t, done, total)
			last = done
		}
		result := f.tune(options)
		assert.True(t, result.Confirmation.IsGain())
		assert.True(t, result.HasValuesToStore())
		assert.LessOrEqual(t, len(f.made), int(limit.Seconds()))
		assert.Greater(t, len(f.made), int(0.8*limit.Seconds()))
		assert.Equal(t, min(len(f.made), int(limit.Seconds())), last)
	}
	newFake(t, peakAt(7), x).fails(Options{Limit: time.Second}, "1s was too short")
}

func TestADearConfirmationIsAllowedFor(t *testing.T) {
	start := time.Unix(0, 0)
	tuning := Tuner{started: start, now: func() time.Time { return start.Add(10 * time.Second) }, made: 100, fullerBy: 50}
	tuning.Facts.Budget, tuning.Jobs = 2*time.Second, 2
	assert.Equal(t, 50, tuning.confirmingCost())
	tuning.base.Iters = 1000 // each run has taken 0.2 s
	assert.Equal(t, 10, tuning.confirmingCost())
	tuning.fullerBy = 2
	assert.Equal(t, 1, tuning.confirmingCost())
}

func TestProgressCountsTrials(t *testing.T) {
	var steps []string
	options := Options{Trials: 9}
	options.OnProgress = func(done, total int, status string) {
		stage, _, _ := strings.Cut(status, ":")
		steps = append(steps, fmt.Sprint(stage, " ", done, "/", total))
	}
	newFake(t, peakAt(7), x).tune(options)
	assert.Equal(t, []string{"probing 0/10", "searching 1/10", "confirming 9/10"}, slices.Compact(steps))
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for cause, options := range map[string]Options{
		"workers need a contest folder":      {Problem: "p", Machines: cluster.Machines{Listen: ":0"}},
		"applied only in a contest folder":   {Problem: "p", Apply: true},
		"must be from 1 to 10000":            {Trials: -1},
		"from 1 to 10000":                    {Trials: maxTrials + 1},
		"those of a round":                   {Round: -1},
		"and those of a round":               {Round: maxTrials + 1},
		`unknown parameter "z"; choose from`: {Params: []string{"z"}},
		"no free parameter":                  {Set: []string{"x=1"}},
		"--by cannot tune them":              {Params: []string{allTemperatures}, By: "N"},
	} {
		newFake(t, peakAt(7), x, trace.Param{Name: "fixed", Kind: "int"}).fails(options, cause)
	}
}

func TestTheFolderAndTheEnvironmentGiveDefaults(t *testing.T) {
	name, value, _ := strings.Cut(trace.Request{Budget: trace.Budget{Iters: 50}}.Environ()[0], "=")
	t.Setenv(name, value)
	dir := testfolder.New(t, files{"yaki.toml": "jobs = 77"})
	options, err := Options{Dir: dir}.settled()
	require.NoError(t, err)
	assert.Equal(t, 77, options.Jobs)
	assert.Equal(t, trace.Budget{Iters: 50}, options.Budget)

	options, err = Options{Dir: dir, Problem: "p", Budget: trace.Budget{Time: time.Second}}.settled()
	require.NoError(t, err)
	assert.NotEqual(t, 77, options.Jobs)
	assert.Equal(t, trace.Budget{Time: time.Second}, options.Budget)
}
