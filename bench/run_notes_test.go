package bench

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver/trace"
)

func noted(note func(observe.Observer)) string {
	var notices []string
	note(observe.Into(&notices))
	return strings.Join(notices, "\n")
}

func TestARemarkOnOnlySomeCasesIsShown(t *testing.T) {
	plain, remarked := history.Case{Score: new(1.0)}, history.Case{Seed: 4, Score: new(1.0), Remark: "too long"}
	note := func(verdicts contest.Verdicts, cases ...history.Case) string {
		return noted(func(o observe.Observer) { noteRemarks(history.Run{Cases: cases}, verdicts, o) })
	}
	assert.Contains(t, note(contest.Verdicts{}, plain, remarked), `as on seed 4: "too long"`)
	assert.Empty(t, note(contest.Verdicts{}, plain, plain))
	assert.Empty(t, note(contest.Verdicts{}, remarked, history.Case{}))
	assert.Empty(t, note(contest.Verdicts{ComplaintPattern: regexp.MustCompile("error")}, plain, remarked))
}

func TestCasesNearTheTimeLimitAreCounted(t *testing.T) {
	run := history.Run{Header: history.Header{TimeLimit: 2}, Cases: []history.Case{{Score: new(1.0), Seconds: 1.97}, {Seconds: 2.5}}}
	note := func(o observe.Observer) { noteNearLimit(run, o) }
	assert.Empty(t, noted(note))
	run.Cases = append(run.Cases, history.Case{Score: new(1.0), Seconds: 1.98})
	assert.Contains(t, noted(note), "1 cases came near the time limit of 2 s")
	run.Env = trace.Request{Budget: trace.Budget{Iters: 5}}.Environ()
	assert.Empty(t, noted(note))
}

func TestTemperaturesThatServeBadlyAreNamed(t *testing.T) {
	piloted := func(start float64) trace.Temperatures {
		return trace.Temperatures{Anneal: "a", Start: start, Automatic: true}
	}
	for want, used := range map[string][]trace.Temperatures{
		"^$":   {piloted(10), piloted(40)},
		"^ *$": {piloted(10), {Anneal: "a", Start: 100}},
		"^the pilots of a chose starts from 10 to 60; `yaki tune": {piloted(60), piloted(10)},
	} {
		var run history.Run
		for _, temperatures := range used {
			run.Cases = append(run.Cases, history.Case{Temperatures: []trace.Temperatures{temperatures}})
		}
		assert.Regexp(t, want, noted(func(o observe.Observer) { noteTemperatures(run, stats.NewField(false), o) }))
	}
}

func TestACaseFarBelowItsUsualScoreIsNamed(t *testing.T) {
	var usual, run history.Run
	for seed := range uint64(6) {
		c := history.Case{Seed: seed, Input: fmt.Sprint(seed), Score: new(100.0)}
		usual.Cases, run.Cases = append(usual.Cases, c), append(run.Cases, c)
	}
	run.Cases[3].Score = new(40.0)
	told := noted(func(o observe.Observer) { noteTemperatures(run, stats.NewField(false, usual), o) })
	assert.Equal(t, "far worse than usual on 1 of the cases, as seed 3 (40 against 100)", told)
}

func TestASearchWhoseScoreIsNotTheJudgesIsPointedOut(t *testing.T) {
	runWith := func(name string, try history.Case) history.Run {
		try.Score = new(1.0)
		return history.Run{Header: history.Header{Name: name}, Cases: []history.Case{try}}
	}
	runs := []history.Run{
		runWith("foreign", history.Case{}),
		runWith("converted", history.Case{SearchScore: new(5.0), Curve: history.Curve{{1, 1}}}),
		runWith("scaled", history.Case{SearchScore: new(5.0), Untargeted: true}),
	}
	assert.Regexp(t, `^there is no curve for scaled, .*ConvertScores`, noted(func(o observe.Observer) { noteMissingCurves(runs, o) }))
	assert.Regexp(t, `^warning: a search of scaled reached`, noted(func(o observe.Observer) { noteUntargeted(runs, o) }))
	assert.Empty(t, noted(func(o observe.Observer) { noteMissingCurves(runs[:2], o); noteUntargeted(runs[:2], o) }))
}
