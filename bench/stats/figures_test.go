package stats

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/rounding"
)

var failure = math.NaN()

func runOf(name string, scores ...float64) history.Run {
	run := history.Run{Header: history.Header{Name: name}}
	for seed, score := range scores {
		run.Cases = append(run.Cases, outcome(seed, score))
	}
	return run
}

func TestAStandingSumsUpARunAgainstTheField(t *testing.T) {
	a, b := runOf("a", 200, 100, failure), runOf("b", 100, 100, 50)
	for i := range a.Cases {
		a.Cases[i].Seconds, a.Cases[i].MemoryKiB, a.Cases[i].Iters, a.Cases[i].Warnings = float64(i+1), int64(5-i), 30, []string{"slow"}
	}
	a.Listed = []history.Listing{{Name: "0", Best: &rounding.Number{Value: 80.0}}}
	b.Listed = append(a.Listed, history.Listing{Name: "2", Best: &rounding.Number{Value: -50.0}})
	field := NewField(true, a, b)
	standings := []Standing{field.Standing(b), field.Standing(a)}
	assert.Equal(t, []any{"b", 100.0, 3, new(112.5)}, []any{standings[0].Name, standings[0].Relative, standings[0].Wins, standings[0].Gap})
	require.NotNil(t, standings[1].Margin)
	assert.InDelta(t, 4.849*50/math.Sqrt(3), *standings[1].Margin, 0.01)
	assert.Equal(t, Standing{
		Name: "a", Mean: new(150.0), Relative: 50, Margin: standings[1].Margin, Gap: new(150.0), Wins: 1, Failed: 1, MeanSeconds: 2, MaxSeconds: 3,
		MaxMemoryKiB: 5, MovesPerSecond: 20, Warnings: []history.Warning{{Message: "slow", First: "0", Cases: 3}}, Cases: a.Cases,
		Instances: field.Rows(a),
	}, standings[1])
	assert.Equal(t, Standing{Failed: 1}, NewField(false).Totals(runOf("", failure)))
}

func TestAFieldHasOnlyTheRunsThatCompare(t *testing.T) {
	by := func(scorer string) history.Header {
		return history.Header{Minimize: true, Parts: map[string]string{history.ScorerPart: scorer}}
	}
	scoring := func(header history.Header, score float64) history.SkimmedRun {
		return history.SkimmedRun{Header: header, Briefs: []history.Brief{{Score: score, Input: 1}}}
	}
	field := FieldOf(history.Skimmed{Inputs: []string{"other", "input0"}, Runs: []history.SkimmedRun{
		scoring(by("a"), 50), scoring(by("a"), 100), scoring(by("a"), failure), scoring(by("b"), 1), scoring(history.Header{}, 2),
	}}, by("a"))
	assert.Equal(t, 50.0, field.Relative(outcome(0, 100)))
	assert.Equal(t, 50.0, field.Rank(outcome(0, 100)))
	assert.Zero(t, field.Rank(outcome(0, failure)))
	assert.Equal(t, 100.0, field.Rank(outcome(5, 1)))
}

func TestNoiseIsPartedBetweenTheSolverAndTheInputs(t *testing.T) {
	repeated := func(seed uint64, scores ...float64) history.Case {
		c := history.Case{Seed: seed}
		for _, score := range scores {
			c.Repeats = append(c.Repeats, outcome(0, score).Score)
		}
		return c
	}
	field := NewField(false)
	assert.Nil(t, field.noise([]history.Case{repeated(0, 5, failure), {}}))
	noise := field.noise([]history.Case{repeated(0, 178, 182), repeated(1, failure, 218, 222)})
	assert.InDelta(t, math.Sqrt(8)/2, noise.Solver, 1e-9)
	assert.InDelta(t, math.Sqrt(800-4)/2, noise.Inputs, 1e-9)
	assert.Empty(t, noise.Collapsed)

	scattered := []history.Case{repeated(7, 100, 100.1, 60, 99.9, 140, 98)}
	assert.Equal(t, []Collapse{{7, "", 2, 60, 99.95}}, field.noise(scattered).Collapsed)
	assert.Equal(t, []Collapse{{7, "", 4, 140, 99.95}}, NewField(true).noise(scattered).Collapsed)
	assert.Zero(t, field.noise(scattered).Inputs)
}

func TestOnlyACaseThatStandsOutIsBelowUsual(t *testing.T) {
	field := NewField(true, runOf("", 100, 100, 100, 100, 100, 100), runOf("", failure, failure, failure, failure, failure, failure))
	assert.Equal(t, []Collapse{{Seed: 1, Score: 110, Usual: 100}}, field.BelowUsual(runOf("", 100, 110, 102, 100, 100, failure, 500).Cases))
	assert.Empty(t, field.BelowUsual(runOf("", 150, 151, 150, 150, 150).Cases), "the whole run is worse")
	assert.Empty(t, field.BelowUsual(runOf("", 50, 50, 50, 50, 100).Cases), "the others are better")
	assert.Empty(t, field.BelowUsual(runOf("", 100, 150, 100, 100).Cases), "there are too few")
}

func TestAReversalNeedsNearlyAllInputs(t *testing.T) {
	pairs := func(against, along int, set func(*history.Case, float64)) (all []Pair) {
		for i := range against + along {
			pair := Pair{outcome(i, 1), outcome(i, 2)}
			set(&pair.A, 0)
			set(&pair.B, math.Copysign(1, float64(i-against)))
			all = append(all, pair, Pair{pair.A, pair.A}, Pair{pair.A, outcome(i, 2)}, Pair{outcome(i, failure), pair.B})
		}
		return all
	}
	own := func(c *history.Case, value float64) { c.OwnScore = &value }
	search := func(c *history.Case, value float64) { c.SearchScore = &value }
	assert.Contains(t, Reversal(pairs(9, 1, own), true), "on 9 of 10 inputs, the scorer's score falls")
	assert.Empty(t, Reversal(pairs(8, 2, own), false))
	assert.Empty(t, Reversal(pairs(5, 0, own), false))
	assert.Contains(t, Reversal(pairs(6, 0, search), false), "gets worse as the search's own gets better")
	assert.Empty(t, Reversal(pairs(6, 0, search), true))
	assert.Contains(t, Reversal(pairs(0, 6, search), true), "on 6 of 6")
}

func TestAnUnclearComparisonSaysWhyAndHowManySeedsItNeeds(t *testing.T) {
	level := slices.Repeat([]float64{10}, 8)
	for reason, c := range map[string]struct {
		b    []float64
		more int
	}{
		"No case differs":        {level, 0},
		"there are too few: 2":   {[]float64{11, 11, 10, 10, 10, 10, 10, 10}, 23},
		"there are too few: 1":   {[]float64{11, 10, 10, 10, 10, 10, 10, 10}, 62},
		"may be chance":          {[]float64{13, 9, 13, 9, 13, 9, 13, 9}, 33},
		"The interval holds 0, ": {[]float64{11, 9, 11, 9, 11, 9, 11, 9}, 0},
	} {
		found := compareScores(false, Raw, level, c.b)
		assert.Contains(t, found.Reason, reason)
		assert.Equal(t, c.more, found.MoreSeeds, reason)
		assert.False(t, found.IsGain())
	}
	assert.Nil(t, compareScores(false, Raw, []float64{1}, []float64{2}).Low)
}

func TestOnlyABetterScoreIsAGain(t *testing.T) {
	low, high := []float64{1, 2, 3, 4, 5, 6}, []float64{11, 13, 12, 19, 15, 16}
	for _, scoring := range []string{Raw, Relative, Rank} {
		require.NoError(t, CheckScoring(scoring))
		for _, minimize := range []bool{false, true} {
			assert.Equal(t, !minimize, compareScores(minimize, scoring, low, high).IsGain())
			assert.Equal(t, minimize, compareScores(minimize, scoring, high, low).IsGain())
			assert.Empty(t, compareScores(minimize, scoring, high, low).Reason)
		}
	}
	require.Error(t, CheckScoring("best"))
	movers := compareScores(false, Raw, high, low).Movers
	assert.Equal(t, []any{moversShown, uint64(3), uint64(1)}, []any{len(movers), movers[0].Seed, movers[1].Seed})
}

func TestAFailureCostsWellBeyondTheWorstScore(t *testing.T) {
	for want, c := range map[float64]struct {
		minimize bool
		scores   [2]float64
	}{0: {false, [2]float64{5, 9}}, 18: {true, [2]float64{5, 9}}, -19: {false, [2]float64{-5, 9}}, -1: {false, [2]float64{0, 0}}} {
		assert.Equal(t, want, NewField(c.minimize).failureScore(c.scores[:]))
	}
}

func TestARacedRunGetsTheWiderInterval(t *testing.T) {
	values := []float64{1, 2, 3, 4, 5, 6, 7, 8}
	zeros, plain, raced := runOf("", make([]float64, 8)...), runOf("", values...), runOf("", values...)
	raced.Cases[1].Raced = true
	field := NewField(false)
	assert.Equal(t, Fixed(values).High, *field.CompareRuns(zeros, plain, Raw).High)
	assert.Equal(t, Anytime(values).High, *field.CompareRuns(zeros, raced, Raw).High)
	assert.Equal(t, Anytime(values).High, -*field.CompareRuns(raced, zeros, Raw).Low)
}

func TestTheAnytimeIntervalEndsWhereTheLikelihoodRatioIsTwenty(t *testing.T) {
	values := []float64{1, 2, 3, 4, 5, 6, 7, 18}
	n, interval := float64(len(values)), Anytime(values)
	for _, bound := range []float64{interval.Low, interval.High} {
		sum, squares := 0.0, 0.0
		for _, value := range values {
			sum, squares = sum+value-bound, squares+(value-bound)*(value-bound)
		}
		weight := n + priorPrecision
		ratio := math.Sqrt(priorPrecision/weight) * math.Pow(weight*squares/(weight*squares-sum*sum), n/2)
		assert.InDelta(t, 1/alpha, ratio, 1e-6)
	}
	assert.Equal(t, Interval{0, math.Inf(-1), math.Inf(1)}, Fixed(nil))
	assert.Equal(t, math.Inf(1), Anytime(values[:2]).High)
}
