package history

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver/trace"
)

func TestRepeatsMergeIntoTheirMeanOrTheFirstFailure(t *testing.T) {
	a := Case{Seed: 3, Verdict: Accepted, Score: new(10.0), OwnScore: new(1.0), Seconds: 1, MemoryKiB: 9, Iters: 100, Warnings: []string{"b"}}
	b := Case{Seed: 3, Verdict: Accepted, Score: new(20.0), Seconds: 2, MemoryKiB: 5, Iters: 300, Warnings: []string{"b", "a"}}
	assert.Equal(t, a, Merge([]Case{a}))
	assert.Equal(t, Case{
		Seed: 3, Verdict: Accepted, Score: new(15.0), Seconds: 2, MemoryKiB: 9, Iters: 200, Warnings: []string{"a", "b"}, Repeats: []*float64{a.Score, b.Score},
		tries: []Case{a, b},
	}, Merge([]Case{a, b}))

	failed := Merge([]Case{a, {Verdict: TimeExceeded, Message: "late"}, b, {Verdict: RuntimeError}})
	assert.Nil(t, failed.Score)
	assert.Equal(t, "TLE late", failed.Verdict+" "+failed.Message)
	assert.Equal(t, []*float64{a.Score, nil, b.Score, nil}, failed.Repeats)
}

func TestWarningsAreGatheredByKindAndCountedByCase(t *testing.T) {
	assert.Equal(t, []Warning{{"width 1.5e+03 is too wide", "b", 2}, {"no path", "0", 1}}, Warnings([]Case{
		{Warnings: []string{"no path"}},
		{Instance: "b", Warnings: []string{"width 1.5e+03 is too wide", "width 7 is too wide"}},
		{},
		{Warnings: []string{"width -2,000 is too wide"}},
	}))
}

func TestTemperaturesAreGroupedByAnneal(t *testing.T) {
	hot, cold := trace.Temperatures{Anneal: "a", Start: 9, End: 3, Automatic: true, Stale: true}, trace.Temperatures{Anneal: "a", Start: 2, End: 1, Automatic: true}
	byHand := trace.Temperatures{Start: 5, End: 4}
	assert.Equal(t, []Anneal{
		{Name: "a", Starts: []float64{2, 9}, Ends: []float64{1, 3}, Piloted: 2, Stale: 1, Used: []trace.Temperatures{hot, cold}},
		{Starts: []float64{5}, Ends: []float64{4}, Used: []trace.Temperatures{byHand}},
	}, Anneals([]Case{{Temperatures: []trace.Temperatures{hot, byHand}}, {Temperatures: []trace.Temperatures{cold}}}))
}

func TestRunsAreScoredAlikeUnlessAToolIsKnownToDiffer(t *testing.T) {
	by := func(scorer, tester string) Header {
		return Header{Parts: map[string]string{ScorerPart: scorer, TesterPart: tester}}
	}
	assert.True(t, by("a", "b").ScoredLike(by("a", "b")))
	assert.True(t, by("a", "b").ScoredLike(Header{}))
	assert.True(t, Header{}.ScoredLike(by("a", "b")))
	assert.Equal(t, "the tester", by("a", "b").OtherTools(by("a", "c")))
	assert.Equal(t, "the scorer or the tester", by("a", "b").OtherTools(by("b", "c")))
}

func TestAHeaderKnowsItsKindOfBudget(t *testing.T) {
	assert.False(t, Header{}.CountsIterations())
	assert.True(t, Header{Env: trace.Request{Budget: trace.Budget{Iters: 1}}.Environ()}.CountsIterations())
}
