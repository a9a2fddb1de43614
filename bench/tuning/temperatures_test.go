package tuning

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/solver/trace"
)

// annealing has one anneal, whose pilots choose 100 strides. It does best from 20 strides, and with an end as hot as can be.
func annealing(stride func(seed uint64) float64) func(try) history.Case {
	return func(t try) history.Case {
		own := stride(t.Input.Seed)
		used := trace.Temperatures{Anneal: "a", Stride: own, Start: 100 * own, End: 10 * own, Automatic: true}
		if start := t.values[trace.TunedName("a", "start")]; start > 0 {
			scale := own / cmp.Or(t.values[trace.TunedName("a", "stride")], own)
			used.Start, used.End, used.Automatic = scale*start, scale*min(start, t.values[trace.TunedName("a", "end")]), false
		}
		c := scoring(1000 - 100*math.Abs(math.Log(used.Start/own/20)) + 10*math.Log(used.End/own) + t.noise/10)
		c.Temperatures = []trace.Temperatures{{Start: 5, End: 1}, used}
		return c
	}
}

func TestTemperaturesAreFoundAndStoredWithTheirStrides(t *testing.T) {
	for name, c := range map[string]struct {
		stride              func(uint64) float64
		common, least, most float64
	}{
		"one scale":   {func(uint64) float64 { return 2 }, 0, 2, 2},
		"many scales": {func(seed uint64) float64 { return math.Pow(10, float64(seed%3)) }, 10, 1, 100},
	} {
		f := newFake(t, annealing(c.stride), x)
		result := f.tune(Options{Params: []string{allTemperatures}, Apply: true, Trials: 150})
		stored := func(part string) float64 { return f.stored()[trace.TunedName("a", part)] }
		assert.Len(t, f.stored(), 6, name)
		assert.InEpsilon(t, 20*cmp.Or(c.common, 2), stored("start"), 0.2, name)
		assert.LessOrEqual(t, stored("end"), stored("start"))
		assert.InEpsilon(t, stored("start"), stored("end"), 0.2, name)
		assert.Equal(t, []float64{c.common, c.least, c.most}, []float64{stored("stride"), stored("least"), stored("most")}, name)
		assert.Subset(t, result.Set, result.Strides)
		var shown []tuner.Values
		for _, trial := range result.Trials {
			shown = append(shown, trial.Values)
		}
		assert.Contains(t, shown, result.Winner, "a page finds the winner among the trials by its values")
		assert.Contains(t, f.told(), "the pilots of a chose starts from")
		for _, made := range f.made {
			assert.True(t, made.confirms() || slices.Contains(made.Set, trace.Afresh), "stored temperatures must not steer the search")
		}
	}
}

func TestTemperaturesScaleOnlyIfThePilotsGoWithTheStrides(t *testing.T) {
	assert.Zero(t, commonStride([]trace.Temperatures{{Start: 50, Stride: 1}, {Start: 51, Stride: 10}, {Start: 49, Stride: 100}}))
	assert.Equal(t, 10.0, commonStride([]trace.Temperatures{{Start: 5, Stride: 1}, {Start: 51, Stride: 10}, {Start: 490, Stride: 100}, {Start: 1e-300, Stride: 500}, {Start: 5}}))
}

func TestPilotsThatOnlyClimbStillGiveAPlaceToBegin(t *testing.T) {
	var tuning Tuner
	tuning.addAnneal(history.Anneal{Name: "a", Starts: []float64{0}, Used: []trace.Temperatures{{Stride: 225}}})
	assert.Equal(t, []float64{15, 1}, []float64{tuning.params[0].From, tuning.params[1].From})
}

func TestTemperaturesNeedAnAnnealThatLeavesThemOpen(t *testing.T) {
	temperatures := Options{Params: []string{allTemperatures}}
	newFake(t, peakAt(7), x).fails(temperatures, "there are none to find")
	newFake(t, func(try) history.Case { return history.Case{Verdict: "RE"} }, x).fails(temperatures, "no anneal was seen, and runs failed")

	own := newFake(t, peakAt(7), trace.Param{Name: allTemperatures, Kind: "int", Max: 9})
	assert.Contains(t, own.tune(temperatures).Best, allTemperatures)
	both := newFake(t, annealing(func(uint64) float64 { return 1 }), x)
	assert.Len(t, both.tune(Options{Params: []string{"x", allTemperatures}, Trials: 2}).Best, 3)
}

// heated has one anneal, whose pilots choose from 1000 to 100. It does best from ideal to a tenth of that, and with x at 7.
// The parameters hot and cold, if it has them, are passed to it.
func heated(t *testing.T, ideal float64, params ...trace.Param) *fake {
	usedBy := func(t try) trace.Temperatures {
		used := trace.Temperatures{Start: t.values["hot"], End: t.values["cold"], Search: "Anneal at "}
		if used.Start == 0 && used.End == 0 {
			used.Anneal, used.Stride = "a", 1
			used.Start, used.End = t.values[trace.TunedName("a", "start")], t.values[trace.TunedName("a", "end")]
		}
		used.Start, used.End = cmp.Or(used.Start, 1000), cmp.Or(used.End, 100)
		return used
	}
	f := newFake(t, func(t try) history.Case {
		used, c := usedBy(t), peakAt(7)(t)
		*c.Score -= 30 * (math.Abs(math.Log(used.Start/ideal)) + math.Abs(math.Log(10*used.End/ideal)))
		c.Temperatures = []trace.Temperatures{used}
		return c
	}, params...)
	f.budget = time.Second
	f.options = func(t try) trace.Options { return trace.Options{Temperatures: new(usedBy(t))} }
	return f
}

var (
	hot  = trace.Param{Name: "hot", Kind: "log", Min: 1e-6, Max: 1e12}
	cold = trace.Param{Name: "cold", Kind: "log", Min: 1e-6, Max: 1e12}
)

const namedStart, namedEnd = "temperatures-a-start", "temperatures-a-end"

func TestAPlainTuningBeginsWithTheTemperaturesDeclaredOrNot(t *testing.T) {
	var stored []map[string]float64
	for _, params := range [][]trace.Param{{x}, {hot, x, cold}} {
		f := heated(t, 2, params...)
		f.tune(Options{Apply: true, Trials: 120})
		assert.InEpsilon(t, 2, f.stored()[namedStart], 0.4, "500 times below the pilots")
		assert.InEpsilon(t, 0.2, f.stored()[namedEnd], 0.4)
		assert.InDelta(t, 7, f.stored()["x"], 1)
		moved := func(name string, from float64) int {
			return slices.IndexFunc(f.made, func(made try) bool { return made.values[name] != from })
		}
		assert.Less(t, moved(namedStart, 0)+100, moved("x", x.Default))
		stored = append(stored, f.stored())
	}
	assert.Equal(t, stored[0], stored[1])
}

func TestASolverThatDeclaresNothingHasItsTemperaturesTuned(t *testing.T) {
	f := heated(t, 20_000)
	f.tune(Options{Apply: true})
	assert.InEpsilon(t, 20_000, f.stored()[namedStart], 0.4)

	again := f.tune(Options{Trials: 5})
	assert.Equal(t, f.stored()[namedStart], again.Params[0].Default, "the stored values are those to beat")

	none := newFake(t, peakAt(7))
	none.budget = time.Second
	none.fails(Options{}, "no free parameter")
}

func TestTemperaturesThatAreNamedOrHaveAValueKeepTheirOwnNames(t *testing.T) {
	byHand := trace.Param{Name: "hot", Kind: "float", Default: 300, Min: 1, Max: 1000}
	for name, c := range map[string]struct {
		hot     trace.Param
		options Options
		from    float64
	}{
		"named":            {hot, Options{Params: []string{"hot", "cold"}}, 1000},
		"with a bad start": {hot, Options{Params: []string{"hot", "cold"}, Set: []string{"hot=1e11", "cold=1e11"}}, 1000},
		"set by hand":      {byHand, Options{}, 300},
	} {
		f := heated(t, 20, c.hot, cold)
		c.options.Apply = true
		result := f.tune(c.options)
		assert.Len(t, f.stored(), 2, name)
		assert.InEpsilon(t, 20, f.stored()["hot"], 0.4, name)
		assert.InEpsilon(t, 2, f.stored()["cold"], 0.4, name)
		assert.Equal(t, []float64{c.from, 100}, []float64{result.Params[0].From, result.Params[1].From}, name)
	}
}

func TestTemperaturesThatAreNotAskedForAreLeftAlone(t *testing.T) {
	for _, options := range []Options{{Params: []string{"x"}}, {Set: []string{namedStart + "=5"}}} {
		options.Trials = 9
		assert.Len(t, heated(t, 2, x).tune(options).Params, 1)
	}
}

func TestAnAnnealWhosePilotsAreBestGetsNoSettings(t *testing.T) {
	f := heated(t, 1000, x)
	solve := f.solve
	f.solve = func(t try) history.Case {
		c := solve(t)
		if t.values[namedStart] > 0 {
			*c.Score -= 500
		}
		return c
	}
	f.tune(Options{Apply: true})
	assert.Equal(t, []string{"x"}, slices.Collect(maps.Keys(f.stored())))
}

func TestWithALimitTheOtherParametersGetTheirTurn(t *testing.T) {
	f := heated(t, 1e-9, x)
	f.tune(Options{Limit: 600 * time.Second})
	first := slices.IndexFunc(f.made, func(made try) bool { return made.values["x"] != x.Default })
	assert.InDelta(t, 210, first, 25)
}

func TestStoredTemperaturesThatStayGetNoNewStrides(t *testing.T) {
	f := heated(t, 20)
	f.write(files{"tuned.toml": "format = 2\n[values]\ntemperatures-a-start = 20\ntemperatures-a-end = 2\n"})
	result := f.tune(Options{Trials: 5})
	assert.Empty(t, result.Set)
	assert.Empty(t, result.Strides)
}

func TestDeclaredTemperaturesAnswerTheCallForAll(t *testing.T) {
	result := heated(t, 20, hot, cold).tune(Options{Params: []string{allTemperatures, "hot", "cold"}, Trials: 5})
	assert.Len(t, result.Params, 2)
}

// twoAnneals has the anneals a and b, which do best from 20 where their pilots choose 1000. The parameters hot and cold, if it has them,
// are passed to b. Stored temperatures of 7 are stale. The winner leads in the search, and differs by a lead in the confirmation.
func twoAnneals(t *testing.T, lead float64, params ...trace.Param) *fake {
	searches := map[string]string{"a": "a at ", "b": "Anneal at "}
	usedBy := func(t try, anneal string) trace.Temperatures {
		used := trace.Temperatures{Search: searches[anneal], Anneal: anneal, Stride: 1}
		used.Start, used.End = t.values[trace.TunedName(anneal, "start")], t.values[trace.TunedName(anneal, "end")]
		if anneal == "b" && t.values["hot"] > 0 {
			used.Anneal, used.Start, used.End = "", t.values["hot"], t.values["cold"]
		}
		used.Stale = used.Start == 7 && !slices.Contains(t.Set, trace.Afresh)
		if used.Start == 0 || used.Stale {
			used.Start, used.End, used.Automatic = 1000, 100, true
		}
		return used
	}
	f := newFake(t, func(t try) history.Case {
		c := peakAt(7)(t)
		c.Temperatures = []trace.Temperatures{usedBy(t, "a"), usedBy(t, "b")}
		for _, used := range c.Temperatures {
			*c.Score -= 30 * math.Abs(math.Log(used.Start/20))
		}
		if t.confirms() {
			*c.Score = 1000
		}
		if t.confirms() && len(t.Set) > 0 {
			*c.Score += lead
		}
		if hasStaleTemperatures(c) {
			c.Warnings = []string{"stale"}
		}
		return c
	}, params...)
	f.budget = time.Second
	f.options = func(t try) trace.Options { return trace.Options{Temperatures: new(usedBy(t, "b"))} }
	return f
}

func TestWithoutAGainDeclaredTemperaturesReplaceOnlyPilots(t *testing.T) {
	for tuned, isStored := range map[string]bool{"": true, "temperatures-b-start = 900\ntemperatures-b-end = 9": false, "cold = 3": true} {
		f := twoAnneals(t, 0, hot, cold)
		f.write(files{"tuned.toml": "[values]\n" + tuned})
		before := f.stored()
		f.tune(Options{Params: []string{"hot", "cold"}, Apply: true})
		assert.Equal(t, isStored, f.stored()["hot"] > 0, tuned)
		assert.Subset(t, f.stored(), before, tuned)
	}
}

func TestWithoutAGainTemperaturesReplaceOnlyPilots(t *testing.T) {
	const a, b = "temperatures-a-", "temperatures-b-"
	const aInUse, bInUse, bStale = a + "start = 900\n" + a + "end = 9\n", b + "start = 900\n" + b + "end = 9\n", b + "start = 7\n" + b + "end = 1\n"
	for name, c := range map[string]struct {
		lead    float64
		params  []trace.Param
		options Options
		tuned   string
		// changed has the beginnings of the names that get new values.
		changed []string
	}{
		"level":                  {changed: []string{a, b}},
		"worse":                  {lead: -5},
		"at another budget":      {options: Options{Budget: trace.Budget{Time: 100 * time.Millisecond}}},
		"with another parameter": {params: []trace.Param{x}, changed: []string{a, b}},
		"all in use":             {tuned: aInUse + bInUse},
		"a new anneal":           {tuned: aInUse, changed: []string{b}},
		"one stale":              {tuned: aInUse + bStale, changed: []string{b}},
	} {
		f := twoAnneals(t, c.lead, c.params...)
		f.write(files{"tuned.toml": "[values]\n" + c.tuned})
		before := f.stored()
		c.options.Apply, c.options.Trials = true, 120
		result := f.tune(c.options)
		assert.False(t, result.Confirmation.IsGain(), name)
		assert.Equal(t, c.changed != nil, result.HasValuesToStore(), name)
		assert.Empty(t, result.Warnings, name)
		isPartOfWinner := c.changed != nil && !reflect.DeepEqual(result.Best, result.Winner)
		assert.Equal(t, isPartOfWinner, strings.Contains(result.Summary, "By themselves they have a gain of"), name)
		after := f.stored()
		for _, prefix := range c.changed {
			assert.InEpsilon(t, 20, after[prefix+"start"], 0.5, name)
			assert.Equal(t, 1.0, after[prefix+"most"], name)
			isChanged := func(name string, _ float64) bool { return strings.HasPrefix(name, prefix) }
			maps.DeleteFunc(before, isChanged)
			maps.DeleteFunc(after, isChanged)
		}
		assert.Equal(t, before, after, name)
	}
}

func TestTemperaturesThatTwoAnnealsShareStayIfEitherUsesThem(t *testing.T) {
	tuning := Tuner{temperaturesOf: map[string][]string{"rough": {namedStart}, "fine": {namedStart}}}
	tuning.addTemperature(namedStart, 1)
	anneal := func(search string, piloted int) history.Anneal {
		return history.Anneal{Search: search, Piloted: piloted, Used: make([]trace.Temperatures, 2)}
	}
	winner := tuner.Setting{5}
	assert.Equal(t, winner, tuning.inPlaceOfPilots(winner, []history.Anneal{anneal("rough", 2), anneal("fine", 2)}))
	assert.Equal(t, tuner.Setting{0}, tuning.inPlaceOfPilots(winner, []history.Anneal{anneal("rough", 2), anneal("fine", 1)}))
}

func TestTemperaturesThatDoHarmWithoutTheWinnersOtherValuesAreNotStored(t *testing.T) {
	for harm, areStored := range map[float64]bool{0: true, 100: false} {
		f := twoAnneals(t, 0, x)
		level := f.solve
		f.solve = func(t try) history.Case {
			c := level(t)
			if t.confirms() && t.values[namedStart] > 0 && t.values["x"] == x.Default {
				*c.Score -= harm
			}
			return c
		}
		f.tune(Options{Apply: true, Trials: 120})
		assert.Equal(t, areStored, f.stored()[namedStart] > 0, harm)
	}
}

func TestTheTemperaturesOwnConfirmationFitsTheLimit(t *testing.T) {
	for limit := 200 * time.Second; limit <= 400*time.Second; limit += 50 * time.Second {
		f := twoAnneals(t, 0, x)
		result := f.tune(Options{Limit: limit})
		assert.True(t, result.ReplacesPilots)
		assert.LessOrEqual(t, f.clock.Sub(time.Time{}), limit)
	}
}
