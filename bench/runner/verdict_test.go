package runner

import (
	"io"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver/trace"
)

type outcome = process.Outcome

const ms = time.Millisecond

func TestHowACaseEndedGivesItsVerdict(t *testing.T) {
	late := process.Timing{Late: 2, Overrun: 3 * ms}
	failed := outcome{Failure: "exit status 1"}
	for want, e := range map[string]ending{
		" ":                                        {solver: outcome{Elapsed: 2000 * ms, MemoryKiB: 4096}},
		"TLE took 2.001 s; the limit is 2s":        {solver: outcome{Elapsed: 2001 * ms}},
		"TLE took 2.500 s; the limit is 2s":        {solver: outcome{Elapsed: 2500 * ms, Delayed: 600 * ms}},
		"TLE took 3.500 s; the limit is 2s":        {solver: outcome{Elapsed: 3500 * ms, Delayed: 1400 * ms}},
		"TLE killed after 2.70 s; the limit is 2s": {solver: outcome{Elapsed: 2700 * ms, TimedOut: true, Failure: "killed"}},
		"TLE 2 turns were late, by up to 3ms":      {turns: late},
		"TLE the tester did not end":               {tester: outcome{TimedOut: true, Failure: "killed"}},
		"MLE used 5 MiB; the limit is 4":           {solver: outcome{MemoryKiB: 5120, Failure: "killed"}},
		"WA the output is longer than 64 MiB":      {solver: outcome{WriteErr: errFlood, Failure: "killed"}},
		"RE exit status 1":                         {solver: failed},
		"RE exit status 1: oops":                   {solver: failed, solverLog: "oops\n"},
		"RE exit status 1: after its answer":       {solver: failed, solverLog: "after its answer\n", testerLog: "Score = 5\n", abandoned: true},
		"RE exit status 1: early end":              {solver: failed, testerLog: "early end\nScore = 0\n"},
		"RE exit status 1: panic: boom":            {solver: failed, solverLog: "panic: boom\n", testerLog: "bad move\nScore = 0\n", abandoned: true},
		"RE exit status 1: cannot read":            {tester: failed, testerLog: "cannot read\n"},
		"WA bad move":                              {solver: failed, solverLog: "EOF\n", testerLog: "bad move\nScore = 0\n", abandoned: true},
		"WA the tester ended with exit status 1":   {tester: failed, testerLog: "Score = 5\n"},
	} {
		found, err := e.ruling(limits{whole: 2 * time.Second, timesTurns: true}, Rules{MemoryKiB: 4096, Mark: new(0.0)})
		require.NoError(t, err, want)
		assert.Equal(t, want, found.verdict+" "+found.message)
		isTestersDoing := want == "WA bad move" || e.tester.Failure != "" && !e.tester.TimedOut
		assert.Equal(t, isTestersDoing, found.dismissed, want)
	}
}

func TestTheMachinesFaultsAreNotTheSolvers(t *testing.T) {
	timed := limits{whole: 2 * time.Second, timesTurns: true}
	_, err := ending{solver: outcome{Elapsed: 2700 * ms, Delayed: 1500 * ms, TimedOut: true}}.ruling(timed, Rules{})
	require.ErrorIs(t, err, ErrDisturbed)
	_, err = ending{solver: outcome{WriteErr: io.ErrShortWrite}}.ruling(timed, Rules{})
	require.ErrorIs(t, err, io.ErrShortWrite)

	for _, e := range []ending{
		{solver: outcome{Elapsed: 1900 * ms, Delayed: 1500 * ms}},
		{solver: outcome{Delayed: 5 * ms}, turns: process.Timing{Late: 1, Overrun: 4 * ms}},
	} {
		found, err := e.ruling(timed, Rules{})
		require.NoError(t, err)
		assert.Empty(t, found.verdict)
	}
}

func TestABudgetInIterationsIsLateOnlyIfItHangs(t *testing.T) {
	counted := trace.Request{Budget: trace.Budget{Iters: 5}}.Environ()
	assert.Equal(t, limits{whole: 2 * time.Second, timesTurns: true}, limitsOf(Job{TimeLimit: 2 * time.Second}))
	assert.Equal(t, limits{whole: 200 * time.Second}, limitsOf(Job{TimeLimit: 2 * time.Second, Env: counted}))
	assert.Equal(t, limits{whole: time.Minute}, limitsOf(Job{TimeLimit: ms, Env: counted}))
	assert.Equal(t, 2700*ms, killAfter(2*time.Second))

	found, err := ending{turns: process.Timing{Late: 1, Overrun: ms}}.ruling(limits{whole: time.Minute}, Rules{})
	require.NoError(t, err)
	assert.Empty(t, found.verdict)
}

// spoken is what the programs printed. An empty text stands for a tool that there is not.
type spoken struct{ solver, tester, scorer, output string }

func (s spoken) ruling(rules Rules) ruling {
	said := statements{solver: readStatement(s.solver, rules.Verdicts, false)}
	if s.tester != "" {
		said.tester = new(testersStatement(s.tester, rules))
	}
	if s.scorer != "" && said.mayBeLegal(rules) {
		said.scorer = new(readStatement(s.scorer, rules.Verdicts, true))
	}
	return said.ruling(rules, func() string { return s.output })
}

func TestWhatTheProgramsSaidGivesTheScore(t *testing.T) {
	zero, minusOne := Rules{Mark: new(0.0)}, Rules{Mark: new(-1.0)}
	given := func(verdicts contest.Verdicts) Rules { return Rules{Verdicts: verdicts, Mark: new(0.0)} }
	pattern := given(contest.Verdicts{ScorePattern: regexp.MustCompile(`cost (?P<score>\S+)`)})
	complaint := given(contest.Verdicts{ComplaintPattern: regexp.MustCompile(`^error`)})
	accepted := func(score float64) ruling { return ruling{verdict: "AC", score: &score} }
	wrong := func(message string) ruling { return ruling{verdict: "WA", message: message} }
	marked := func(found ruling) ruling { found.marked = true; return found }
	unscored := func(found ruling) ruling { found.unscored = true; return found }
	for name, c := range map[string]struct {
		spoken
		rules Rules
		want  ruling
	}{
		"the solver's last":   {spoken{solver: "Score = 1\nScore = 0\n"}, zero, accepted(0)},
		"the scorer's":        {spoken{solver: "Score = 1", tester: "2", scorer: "3"}, zero, ruling{verdict: "AC", score: new(3.0), ownScore: new(1.0)}},
		"a scorer that draws": {spoken{tester: "2", scorer: "wrote vis.html"}, zero, accepted(2)},
		"a silent tester":     {spoken{tester: "\n", scorer: "3"}, zero, accepted(3)},
		"a remark":            {spoken{scorer: "N = 5\n[DATA] kind = big\nwell done\nScore = 3"}, zero, ruling{verdict: "AC", score: new(3.0), remark: "well done"}},

		"no score":            {spoken{}, zero, unscored(wrong(`the solver printed no "Score = N" on standard error, and there is no scorer or tester`))},
		"another wording":     {spoken{solver: "my cost: 5"}, zero, unscored(wrong(`the solver printed no "Score = N"; if "my cost: 5" is the score, set score_pattern`))},
		"a silent scorer":     {spoken{scorer: "\n"}, zero, wrong("the scorer printed no score")},
		"only a reason":       {spoken{scorer: "too long"}, zero, wrong("too long")},
		"the tester's reason": {spoken{tester: "bad move", scorer: "3"}, zero, wrong("bad move")},

		"zero, never seen":     {spoken{scorer: "perfect\nScore = 0"}, Rules{}, ruling{verdict: "AC", score: new(0.0), remark: "perfect"}},
		"zero with a reason":   {spoken{scorer: "too long\nScore = 0"}, zero, marked(wrong("too long"))},
		"zero with none":       {spoken{scorer: "Score = 0"}, zero, marked(accepted(0))},
		"minus one":            {spoken{scorer: "Score = -1"}, minusOne, marked(wrong("the score is -1, which marks an illegal answer"))},
		"zero that fails":      {spoken{scorer: "Score = 0"}, given(contest.Verdicts{ZeroFails: true}), wrong("the score is 0, which zero_fails makes a failure")},
		"five, as zero fails":  {spoken{scorer: "Score = 5"}, given(contest.Verdicts{ZeroFails: true}), accepted(5)},
		"no score is illegal":  {spoken{scorer: "Score = -1"}, Rules{Mark: new(-1.0), Verdicts: contest.Verdicts{IllegalScore: contest.IllegalScore{Decided: true}}}, accepted(-1)},
		"the user's own mark":  {spoken{scorer: "Score = 9"}, given(contest.Verdicts{IllegalScore: contest.IllegalScore{Decided: true, Score: new(9.0)}}), wrong("the score is 9, which marks an illegal answer")},
		"a complaint":          {spoken{scorer: "hello\nerror: late\nScore = 0"}, complaint, wrong("error: late")},
		"a chatty tester":      {spoken{tester: "hello", scorer: "3"}, complaint, accepted(3)},
		"a scorer's complaint": {spoken{tester: "2", scorer: "error: late"}, complaint, wrong("error: late")},

		"a pattern":           {spoken{scorer: "cost 4\nScore = 3", output: "cost 5"}, pattern, accepted(4)},
		"in the output":       {spoken{output: "cost 5"}, pattern, accepted(5)},
		"not beside a scorer": {spoken{scorer: "7", output: "cost 5"}, pattern, wrong("the scorer printed no score")},
		"not a number":        {spoken{scorer: "cost NaN"}, pattern, wrong("the scorer printed no score")},
		"not finite":          {spoken{scorer: "cost Inf"}, pattern, wrong("the scorer printed no score")},
	} {
		assert.Equal(t, c.want, c.ruling(c.rules), name)
	}
}

func TestAScorersBadEndIsAComplaint(t *testing.T) {
	for want, ended := range map[string]outcome{
		"":                                    {},
		"the scorer ended with exit status 1": {Failure: "exit status 1"},
		"the scorer did not end within 1m0s":  {TimedOut: true, Failure: "killed"},
	} {
		said, err := scorersStatement("Score = 5\n", ended, contest.Verdicts{})
		require.NoError(t, err)
		assert.Equal(t, want, said.objection(Rules{}))
	}
	_, err := scorersStatement("", outcome{TimedOut: true, Delayed: time.Minute}, contest.Verdicts{})
	assert.ErrorIs(t, err, ErrDisturbed)
}
