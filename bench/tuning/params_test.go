package tuning

import (
	"cmp"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver/trace"
)

func TestAParameterThatIsNeverReadIsNotSearched(t *testing.T) {
	named := func(name string) trace.Param { return trace.Param{Name: name, Kind: "float", Default: 1, Max: 10} }
	algo := trace.Param{Name: "algo", Kind: "choice", Max: 1, Choices: []string{"0", "1"}}
	onOff := trace.Param{Name: "switch", Kind: "int", Max: 1}
	f := newFake(t, func(t try) history.Case {
		c := scoring(*peakAt(7)(t).Score - 100*t.values["algo"] - 100*t.values["switch"])
		for name, isRead := range map[string]bool{
			"never": false, "byAlgo": t.values["algo"] == 1, "bySwitch": t.values["switch"] == 1, "byInput": t.Input.Seed%3 == 2,
		} {
			if !isRead {
				c.Unread = append(c.Unread, name)
			}
		}
		return c
	}, x, algo, onOff, named("never"), named("byAlgo"), named("bySwitch"), named("byInput"))
	result := f.tune(Options{Apply: true})
	assert.Equal(t, "the runs never read never, so that is not searched", f.told())
	assert.NotContains(t, result.Winner, "never")
	assert.ElementsMatch(t, []string{"byAlgo", "bySwitch"}, result.Unread)
	assert.Equal(t, 1.0, number(t, result.Best, "byAlgo"), "the winner never read it")
	assert.Contains(t, f.stored(), "byInput")
	assert.NotContains(t, f.stored(), "byAlgo")

	f.fails(Options{Params: []string{"never"}}, "nothing to tune, as the runs never read never")
}

func TestAFailedRunShowsNothingOfWhatIsRead(t *testing.T) {
	unread := func(names ...string) history.Case { return history.Case{Score: new(1.0), Unread: names} }
	assert.Equal(t, []string{"b"}, unreadBy([]history.Case{{}, unread("a", "b"), {}, unread("b", "c")}))
}

func TestAnAutomaticParameterIsSearchedAroundTheSearchsOwnChoice(t *testing.T) {
	f := newFake(t, peakAt(7), x,
		trace.Param{Name: "width", Kind: "int", Max: 1e6},
		trace.Param{Name: "weight", Kind: "log", Min: 1e-9, Max: 1e9, AllowsZero: true},
		trace.Param{Name: "count", Kind: "int", Max: 10},
		trace.Param{Name: "unused", Kind: "log", Min: 1, Max: 9},
	)
	f.options = func(t try) trace.Options {
		return trace.Options{Width: int(cmp.Or(t.values["width"], 50))}
	}
	for range 2 {
		var ranges []string
		for _, p := range f.tune(Options{Trials: 2}).Params {
			ranges = append(ranges, fmt.Sprint(p.Min, p.Max))
		}
		assert.Equal(t, []string{"0 10", "3 1000", "1e-09 1e+09", "0 10", "1 9"}, ranges)
		assert.Contains(t, f.told(), "width is automatic, and the search chose 50; tuning it from 3 to 1e+03")
		f.options = nil // the record has the choices
	}
	f.tune(Options{Trials: 2, Set: []string{"x=1"}})
	assert.Contains(t, f.told(), "searched over their whole range")
}

// bySize states the feature N, which is 0 or 1, and has a peak for each.
func bySize(peaks ...float64) func(try) history.Case {
	return func(t try) history.Case {
		c := peakAt(peaks[t.Input.Seed%2])(t)
		c.Features = map[string]string{"N": fmt.Sprint(t.Input.Seed % 2), "one": "1", "word": "big", "far": "Inf"}
		return c
	}
}

func TestEachClassGetsItsOwnValuesIfTheyGain(t *testing.T) {
	f := newFake(t, bySize(x.Default, 8), x)
	result := f.tune(Options{By: "N", Apply: true})
	require.Len(t, result.Classes, 2)
	assert.Equal(t, []*float64{nil, new(0.5), new(0.5), nil}, []*float64{result.Classes[0].From, result.Classes[0].Below, result.Classes[1].From, result.Classes[1].Below})
	assert.Equal(t, result.Classes[0].Outcome, result.Outcome)
	assert.Equal(t, 45, result.Classes[1].Inputs)
	assert.Contains(t, result.Classes[1].Summary, "in 15 cases on inputs that were not tuned on")
	assert.Len(t, result.OnPage().Data, 2)
	assert.Contains(t, f.told(), "on 45 inputs")
	config, err := contest.Load(f.dir)
	require.NoError(t, err)
	best := number(t, result.Classes[1].Best, "x")
	assert.InDelta(t, 8, best, 0.3)
	assert.Equal(t, []trace.Class{{Feature: "N", From: 0.5, Below: math.Inf(1), Set: []string{fmt.Sprint("x=", best)}}}, config.Classes)
	assert.Empty(t, config.Tuned)

	again := f.tune(Options{By: "N", Trials: 2})
	assert.Equal(t, x.Default, number(t, again.Classes[0].Trials[0].Values, "x"))
	assert.Equal(t, best, number(t, again.Classes[1].Trials[0].Values, "x"))
	assert.False(t, again.HasValuesToStore())
}

func TestClassesShareATimeLimit(t *testing.T) {
	f := newFake(t, bySize(8, 8), x)
	result := f.tune(Options{By: "N", Limit: 1000e9})
	for _, class := range result.Classes {
		assert.InDelta(t, 450, class.Runs, 50)
	}
}

func TestAFeatureThatGivesNoClassesIsRefused(t *testing.T) {
	f := newFake(t, bySize(1, 1), x)
	f.fails(Options{By: "one"}, "one is 1 on all 90 inputs")
	for _, feature := range []string{"word", "far", "none"} {
		f.fails(Options{By: feature}, "on seed 0 the solver states no number for "+feature)
	}
	f.write(files{"yaki.toml": "[params.x]\nmax = 10"})
	f.fails(Options{By: "N"}, "yaki.toml:1: x is given to the solver as it starts")
}

func TestClassesLieBetweenTheValuesSeen(t *testing.T) {
	for want, values := range map[string][]float64{
		"[-Inf 15 25 35 +Inf]": {40, 10, 20, 30, 10},
		"[-Inf 3.5 6.5 +Inf]":  {1, 2, 3, 4, 5, 6, 7, 8, 9},
		"[-Inf 1.5 +Inf]":      {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5},
	} {
		assert.Equal(t, want, fmt.Sprint(classBounds(values)))
	}
}
