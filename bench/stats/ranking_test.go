package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/solver/trace"
)

// onSet is a run with some tries on each of the instances i0, i1 and so on. Each takes two seconds.
func onSet(name string, scores ...[]float64) history.Run {
	run := history.Run{Header: history.Header{Name: name}}
	for i, own := range scores {
		var tries []history.Case
		for repeat, score := range own {
			try := outcome(i, score)
			try.Seed, try.Instance, try.Repeat, try.Seconds = 0, fmt.Sprint("i", i), repeat, 2
			tries = append(tries, try)
		}
		run.Cases = append(run.Cases, history.Merge(tries))
	}
	return run
}

func knowing(run history.Run, bests ...float64) history.Run {
	for i, best := range bests {
		written, _ := rounding.Parse(fmt.Sprint(best))
		run.Listed = append(run.Listed, history.Listing{Name: fmt.Sprint("i", i), Best: &written})
	}
	return run
}

func drawn(name string, instances, repeats int, draw func(instance int) float64) history.Run {
	scores := make([][]float64, instances)
	for i := range scores {
		for range repeats {
			scores[i] = append(scores[i], draw(i))
		}
	}
	return onSet(name, scores...)
}

func TestARowSumsUpAnInstancesTries(t *testing.T) {
	run := knowing(onSet("", []float64{100, 110, 120}, []float64{70, 100, failure}, []float64{5}), 100, 100)
	run.Cases[0].Tries()[0].Curve = history.Curve{{0.1, 130}, {0.5, 100}}
	rows := NewField(true).Rows(run)
	assert.Equal(t, Row{
		Instance: "i0", BestKnown: new(100.0), Repeats: 3, Best: new(100.0), Mean: new(110.0), Deviation: new(10.0), Gap: new(10.0),
		Hits: new(1), SecondsToTarget: new(0.5), ExpectedSeconds: new(4.5),
	}, rows[0])
	assert.Equal(t, Row{
		Instance: "i1", BestKnown: new(100.0), Repeats: 3, Failed: 1, Best: new(70.0), IsRecord: true,
		Hits: new(2), SecondsToTarget: new(2.0), ExpectedSeconds: new(3.0),
	}, rows[1])
	assert.Equal(t, Row{Instance: "i2", Repeats: 1, Best: new(5.0), Mean: new(5.0)}, rows[2])

	run.Env = trace.Request{Aim: trace.Aim{Target: new(110.0)}}.Environ()
	assert.Equal(t, new(2), NewField(true).Rows(run)[0].Hits)
	gaining := NewField(false).Rows(run)[0]
	assert.Equal(t, []any{new(120.0), new(-10.0), new(2), true}, []any{gaining.Best, gaining.Gap, gaining.Hits, gaining.IsRecord})
}

func TestABestScoreIsAsExactAsItIsWritten(t *testing.T) {
	rows := NewField(true).Rows(knowing(onSet("", []float64{524.6111}, []float64{524.606}, []float64{524.60}, []float64{7.3}), 524.61, 524.61, 524.61, 7))
	for i, want := range [][]any{{1, false}, {1, false}, {1, true}, {0, false}} {
		assert.Equal(t, want, []any{*rows[i].Hits, rows[i].IsRecord}, i)
	}
}

func TestAFailureOrABestOfZeroNeverImprovesAGap(t *testing.T) {
	gapOf := func(scores ...float64) *float64 {
		return NewField(true).Totals(knowing(onSet("", scores[:1], scores[1:2], scores[2:]), 0, 100)).Gap
	}
	assert.Equal(t, new(5.0), gapOf(0, 110, failure), "the third has no best known score")
	assert.Nil(t, gapOf(0, failure, 1))
	assert.Equal(t, new(55.0), gapOf(1, 110, 1))
	assert.Equal(t, new(2505.0), gapOf(50, 110, 1))
}

func TestWithRepeatsFewInstancesHaveAVerdictAndEachItsOwn(t *testing.T) {
	a := onSet("a", []float64{10, 11, 12, 11}, []float64{100, 104, 96, 100})
	b := onSet("b", []float64{20, 21, 22, 21}, []float64{101, 104, 97, 100})
	c := NewField(false, a, b).CompareRuns(a, b, Raw)
	assert.Equal(t, []any{Better, true, Better, Unclear}, []any{c.Verdict, c.ByRepeats, c.Instances[0].Verdict, c.Instances[1].Verdict})
	// Welch's error is 1.127 with 6.78 degrees of freedom.
	assert.InDelta(t, 5.25-2.534*1.127, *c.Low, 0.02)
	assert.Equal(t, Worse, NewField(true, a, b).CompareRuns(a, b, Raw).Instances[0].Verdict)
	assert.Equal(t, Worse, NewField(true, a, b).CompareRuns(a, b, Relative).Verdict)

	ranking := NewField(false, a, b).Ranking([]history.Run{a, b})
	assert.Equal(t, "b ranks first by relative score, and is clearly better than a.", ranking.Verdict)
	assert.Less(t, *ranking.Algos[1].Margin, 5.0, "the margin is the repeats' too")
	verdicts := func(p Place) []string { return []string{p.Instances[0].Verdict, p.Instances[1].Verdict} }
	assert.Equal(t, [][]string{{Ahead, ""}, {Behind, ""}}, [][]string{verdicts(ranking.Algos[0]), verdicts(ranking.Algos[1])})
}

func TestTooFewRepeatsOrOneChanceFailureGiveNoVerdict(t *testing.T) {
	field := NewField(false)
	few := field.CompareRuns(onSet("", []float64{1, 1, 1}), onSet("", []float64{9, 9, 9}), Raw)
	assert.Equal(t, []string{Unclear, Unclear}, []string{few.Verdict, few.Instances[0].Verdict})
	assert.Contains(t, few.Reason, "so few repeats")
	sound := onSet("", []float64{9, 9, 9, 9, 9})
	assert.Equal(t, Unclear, field.CompareRuns(sound, onSet("", []float64{9, 9, 9, 9, failure}), Raw).Verdict)
	assert.Equal(t, Worse, field.CompareRuns(sound, onSet("", slices.Repeat([]float64{failure}, 5)), Raw).Verdict)
}

func TestManySeedsStillSpeakForOtherInputs(t *testing.T) {
	a := drawn("a", 7, 4, func(int) float64 { return 100 })
	b := drawn("b", 7, 4, func(i int) float64 { return float64(90 + 20*(1-i%2)) })
	assert.Equal(t, Better, NewField(false).CompareRuns(a, b, Raw).Verdict)
	for i := range a.Cases {
		a.Cases[i].Instance, b.Cases[i].Instance = "", ""
	}
	assert.Equal(t, Unclear, NewField(false).CompareRuns(a, b, Raw).Verdict)
	a.Cases, b.Cases = a.Cases[:5], b.Cases[:5]
	assert.Equal(t, Better, NewField(false).CompareRuns(a, b, Raw).Verdict)
}

func TestEqualAlgorithmsAreSeldomToldApart(t *testing.T) {
	t.Parallel()
	const trials = 600
	r := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func(int) float64{
		"normal":    func(i int) float64 { return math.Pow(10, float64(i)) * (100 + r.NormFloat64()) },
		"skewed":    func(int) float64 { return 100 + 5*r.ExpFloat64() },
		"colours":   func(int) float64 { return float64(28 + r.IntN(2)) },
		"conflicts": func(int) float64 { return float64(r.IntN(3) * r.IntN(2)) },
	} {
		for _, shape := range []struct{ algorithms, instances, repeats int }{{2, 5, 3}, {2, 1, 10}, {6, 5, 5}, {8, 12, 1}} {
			falseLeads := 0
			for range trials {
				runs := make([]history.Run, shape.algorithms)
				for i := range runs {
					runs[i] = drawn(fmt.Sprint(i), shape.instances, shape.repeats, draw)
				}
				field := NewField(true, runs...)
				var samples [][]sample
				for _, run := range runs {
					samples = append(samples, field.samples(run.Cases, field.Relative))
				}
				if len(field.leadsAmong(samples)) > 0 {
					falseLeads++
				}
			}
			assert.Less(t, float64(falseLeads)/trials, 0.065, "%s %+v", name, shape)
		}
	}
}

func TestALeadThatTwoShowMayBeChanceAmongMany(t *testing.T) {
	base := runOf("base", 100, 100, 100, 100, 100, 100, 100, 100)
	runs := []history.Run{base, runOf("new", 103, 101, 102, 99, 104, 102, 100.5, 103)}
	rank := func() Ranking { return NewField(false, runs...).Ranking(runs) }
	assert.True(t, rank().IsAhead("new", "base"))
	for i := range 4 {
		runs = append(runs, history.Run{Header: history.Header{Name: fmt.Sprint("copy", i)}, Cases: base.Cases})
	}
	runs = append(runs, runOf("poor", 50, 51, 52, 50, 51, 52, 50, 51))
	assert.Equal(t, []string{"poor"}, rank().Algos[0].AheadOf)
	assert.Equal(t, "new ranks first by relative score, but is not clearly better than base, copy0, copy1 or 2 others. This is corrected for comparing 21 pairs.", rank().Verdict)
}

func TestHolmsMethodStepsDownAndStops(t *testing.T) {
	// With many degrees of freedom, these have the chances 0.0124, 0.0188 and 0.0455.
	sizes := map[[2]int]float64{{0, 1}: 2.5, {0, 2}: -2.35, {1, 2}: 2}
	between := func(a, b int) contrast { return contrast{sizes[[2]int{a, b}], 1, 1e6, true} }
	assert.Equal(t, []lead{{1, 0}, {0, 2}}, clearLeads(3, false, between))
	assert.Equal(t, []lead{{0, 1}, {2, 0}}, clearLeads(3, true, between))
	sizes[[2]int{0, 1}] = 2.4
	assert.Empty(t, clearLeads(3, false, between))
}

func TestAnOffsetShowsTheRatioOfErrors(t *testing.T) {
	a, b := knowing(onSet("a", []float64{1e6 - 963}), 1e6-500), onSet("b", []float64{1e6 - 707})
	field := NewField(false, a, b)
	assert.InDelta(t, 99.974, field.Relative(a.Cases[0]), 1e-3)
	field.Offset = 1e6
	assert.InDelta(t, 100*707.0/963, field.Relative(a.Cases[0]), 1e-9)
	assert.InDelta(t, 92.6, *field.Totals(a).Gap, 1e-9)
	assert.InDelta(t, math.Log(963.0/707), field.CompareRuns(a, b, Log).Difference, 1e-9)
}

func TestLogarithmsWeighEachRatioAlike(t *testing.T) {
	// One is a third better on two inputs, and a hundred times worse on the third.
	a, b := runOf("a", 10, 1e4, 1000), runOf("b", 15, 1.5e4, 10)
	field := NewField(true, a, b)
	runs := []history.Run{a, b}
	assert.Equal(t, "b", field.Ranking([]history.Run{b, runOf("c", failure, 1e4, 10)}).Algos[0].Name)
	field.Scoring = Log
	assert.InDelta(t, 100*math.Cbrt(0.01), field.Ranking(runs).Algos[1].Relative, 1e-9)
	assert.InDelta(t, 100*2.0/3*0.1, field.Totals(runOf("", failure, 1e4, 1000)).Relative, 1e-9)
	c := field.CompareRuns(a, b, Log)
	assert.InDelta(t, math.Log(1.5*1.5/100)/3, c.Difference, 1e-9)
	assert.True(t, c.Minimize)

	ordered := runOf("", -1000, -0.01, 0, 0.01, 1, 1000, failure).Cases
	value := field.valuation(Log, ordered)
	for i, c := range ordered[1:] {
		assert.Greater(t, value(c), value(ordered[i]), i)
	}
}

func TestACourseFollowsTheCurves(t *testing.T) {
	early := knowing(onSet("early", []float64{100, 110}, []float64{220, 220}, []float64{7, 7}), 100, 200)
	early.Cases[0].Tries()[0].Curve = history.Curve{{0.1, 150}, {1, 100}}
	early.Cases[0].Tries()[1].Curve = history.Curve{{0.5, 110}}
	failing := knowing(onSet("failing", []float64{100, 100}, []float64{200, failure}, []float64{5, 6}), 100, 200)
	course := NewField(true).Course([]history.Run{early, failing})
	require.NotNil(t, course)
	assert.Equal(t, []float64{0.1, 2}, []float64{course.Seconds[0], course.Seconds[len(course.Seconds)-1]})
	gapAt := func(line Line, seconds float64) *float32 {
		at, _ := slices.BinarySearch(course.Seconds, seconds)
		return line.Gaps[at]
	}
	first := course.Instances[0].Lines[0]
	assert.Equal(t, []*float32{nil, new(float32(30)), new(float32(5))}, []*float32{gapAt(first, 0.3), gapAt(first, 0.7), gapAt(first, 1.5)})
	set := course.Set
	assert.Equal(t, []any{2, true}, []any{set.Inputs, set.IsKnown})
	assert.Equal(t, []*float32{nil, new(float32(7.5)), nil}, []*float32{gapAt(set.Lines[0], 1.5), gapAt(set.Lines[0], 2), gapAt(set.Lines[1], 2)})
	assert.Equal(t, []any{[]float32{1}, 4, []float32{2, 2, 2}}, []any{set.Lines[0].Hits, set.Lines[0].Tries, set.Lines[1].Hits})
	unknown := course.Instances[2]
	assert.Equal(t, []any{false, new(float32(40)), []float32{2}}, []any{unknown.IsKnown, gapAt(unknown.Lines[0], 2), unknown.Lines[1].Hits})
	assert.Nil(t, NewField(true).Course([]history.Run{early, {}}))
}

func TestCostsNearZeroAreRankedSteadily(t *testing.T) {
	runs := []history.Run{onSet("a", []float64{0, 0, 0, 0, 0, 0, 0, 1}), onSet("b", []float64{1, 1, 1, 1, 1})}
	ranking := NewField(true, runs...).Ranking(runs)
	assert.Equal(t, []any{Ahead, true, 50.0}, []any{ranking.Algos[0].Instances[0].Verdict, ranking.IsAhead("a", "b"), ranking.Algos[1].Relative})
	runs = append(runs, onSet("c", []float64{0, 0, 0, 0, 0}))
	assert.Equal(t, 50.0, NewField(true, runs...).Ranking(runs).Algos[2].Relative)
}

func TestOneFileUnderSeveralNamesIsSeveralInstances(t *testing.T) {
	run := onSet("a", []float64{25}, []float64{5})
	run.Cases[1].Input = run.Cases[0].Input
	assert.Equal(t, 100.0, NewField(true, run).Totals(run).Relative)
}

func TestCaveatsNameWhatMakesRunsUnlike(t *testing.T) {
	alike := func() history.Run {
		run := knowing(onSet("a", []float64{1, 1}), 5)
		run.Env, run.Entrant, run.Repeats = []string{"YAKI_TIME=2s"}, &history.Entrant{}, 2
		run.Listed[0].File, run.Listed[0].Terms = "i0.txt", history.Terms{Set: []string{"k=3"}, Target: new(5.0)}
		return run
	}
	assert.Empty(t, Caveats(alike(), alike()))
	for want, change := range map[string]func(*history.Run){
		"b took more than its budget in 2 of 2 runs, up to 2.00 s for 1.5 s.": func(run *history.Run) { run.Env = []string{"YAKI_TIME=1.5s"} },
		"b is unfinished, with 2 of its 3 results.":                           func(run *history.Run) { run.Repeats = 3 },
		"on i0, k is 3 for a and 4 for b.":                                    func(run *history.Run) { run.Listed[0].Terms.Set[0] = "k=4" },
		"On i0 the searches end at 5, which was the best known score":         func(run *history.Run) { run.Listed[0].Best.Value = 6 },
	} {
		other := alike()
		other.Name = "b"
		change(&other)
		caveats := Caveats(alike(), other)
		require.Len(t, caveats, 1, want)
		assert.Contains(t, caveats[0], want)
	}
}

func TestASummaryLeavesOutCurvesAndTheRunKeepsThem(t *testing.T) {
	run := onSet("a", []float64{5})
	run.Cases[0].Curve = history.Curve{{1, 5}}
	assert.Empty(t, NewField(true, run).Standing(run).Cases[0].Curve)
	assert.Len(t, run.Cases[0].Curve, 1)
}

func TestOnlyTheLargestGroupOfRunsThatShareACaseIsRanked(t *testing.T) {
	on := func(name string, score float64, seeds ...int) history.Run {
		run := history.Run{Header: history.Header{Name: name}}
		for _, seed := range seeds {
			run.Cases = append(run.Cases, outcome(seed, score))
		}
		return run
	}
	ranks := func(runs ...history.Run) (text string) {
		for _, place := range NewField(false, runs...).Ranking(runs).Algos {
			text += fmt.Sprint(place.Name, place.Rank)
		}
		return text
	}
	a, b, c, d := on("a", 1, 0, 1), on("b", 2, 1, 2), on("c", 3, 5), on("d", 4, 5)
	assert.Equal(t, "b1a2c0", ranks(a, b, c))
	assert.Equal(t, "d1c2b0a0", ranks(a, b, c, d), "of two groups as large, the later")
	assert.Equal(t, "a0c0", ranks(a, c))
	assert.Equal(t, "a1", ranks(a))
	alone, apart := NewField(false, a).Ranking([]history.Run{a}), NewField(false, a, c).Ranking([]history.Run{a, c})
	assert.Empty(t, alone.Verdict)
	failing := on("failing", failure, 1, 2)
	assert.Empty(t, leftOut(failing, failing.Cases), "a failure that is ranked is not hidden")
	assert.Contains(t, leftOut(failing, failing.Cases[:1]), "failed on 1 of the cases")
	assert.Empty(t, slices.Concat(alone.Caveats, apart.Caveats), "where no run is ranked, the verdict says so once")
	assert.Len(t, NewField(false, a, b, c).Ranking([]history.Run{a, b, c}).Caveats, 1)
	assert.Contains(t, NewField(false, a, c).Ranking([]history.Run{a, c}).Headline(), "cannot be compared")
	assert.Equal(t, "a has a mean of 1, and failed on 0 of 2 cases.", NewField(false, a).Ranking([]history.Run{a}).Headline())
}

func TestAThirdRunCannotSetARankingAgainstAComparison(t *testing.T) {
	base, fast, awful := slices.Repeat([]float64{1000}, 100), slices.Repeat([]float64{500}, 100), slices.Repeat([]float64{1e5}, 100)
	copy(fast, slices.Repeat([]float64{failure}, 8))
	runs := []history.Run{runOf("base", base...), runOf("fast", fast...), runOf("awful", awful...)}
	field := NewField(true, runs...)
	for scoring, heading := range map[string]string{Raw: "mean with failures", Log: "mean log score", Relative: "", Rank: "mean rank, %"} {
		field.Scoring = scoring
		ranking, values := field.Ranking(runs), map[string]float64{}
		for _, place := range ranking.Algos {
			values[place.Name] = place.Value
		}
		assert.InDelta(t, values["fast"]-values["base"], field.CompareRuns(runs[0], runs[1], scoring).Difference, 1e-6, scoring)
		assert.Equal(t, heading, ranking.ValueHeading())
	}
	field.Scoring = Raw
	assert.Empty(t, field.Ranking(runs[:1]).ValueHeading())
	assert.Greater(t, field.valuation(Raw, runs[1].Cases)(runs[1].Cases[0]), 1e5, "a failure is worse than any stored score")
}

func TestARankingOfTwoSaysWhatTheirComparisonSaysUnderEveryScoring(t *testing.T) {
	r, verdicts := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 300 {
		var before, after []float64
		lead := 0.2 * r.NormFloat64()
		for range 3 + r.IntN(20) {
			size := math.Exp(3 * r.NormFloat64())
			before = append(before, size)
			after = append(after, size*math.Exp(lead+0.2*r.NormFloat64()))
		}
		if r.IntN(4) == 0 {
			after[0] = failure
		}
		runs := []history.Run{runOf("a", before...), runOf("b", after...)}
		runs[r.IntN(2)].Cases[0].Raced = r.IntN(3) == 0
		field := NewField(r.IntN(2) == 0, runs...)
		for _, scoring := range []string{Raw, Relative, Rank, Log} {
			field.Scoring = scoring
			ranking, c := field.Ranking(runs), field.CompareRuns(runs[0], runs[1], scoring)
			require.Equal(t, c.Verdict == Better, ranking.IsAhead("b", "a"), scoring)
			require.Equal(t, c.Verdict == Worse, ranking.IsAhead("a", "b"), scoring)
			require.Equal(t, c.Gain(c.Difference) > 0, ranking.Algos[0].Name == "b", scoring)
			verdicts[c.Verdict]++
		}
	}
	assert.Greater(t, min(verdicts[Better], verdicts[Worse], verdicts[Unclear]), 100)
}

func TestALeadOfARacedRunMustPassTheWiderInterval(t *testing.T) {
	for raced := range 2 {
		runs := []history.Run{runOf("a", 10, 10, 10, 10, 10, 10, 10, 10), runOf("b", 11, 13, 11, 12, 9.5, 12, 11, 13)}
		require.True(t, NewField(false, runs...).Ranking(runs).IsAhead("b", "a"))
		runs[raced].Cases[7].Raced = true
		assert.False(t, NewField(false, runs...).Ranking(runs).IsAhead("b", "a"))
	}
}
