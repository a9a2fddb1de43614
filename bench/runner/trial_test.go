//go:build unix

package runner

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
)

func TestTheMarkIsWhatTheToolsGiveToNonsense(t *testing.T) {
	for scorer, want := range map[string]*float64{
		"echo 'Score = 0'":                             new(0.0),
		"echo 'Score = -1'":                            new(-1.0),
		`grep -q '?' "$2" && exit 1; echo 'Score = 0'`: new(0.0),
		"echo 'Score = 0'; exit 1":                     nil,
		"echo 'Score = 5'":                             nil,
		"echo 'wrong'":                                 nil,
	} {
		d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": script(scorer)})
		assert.Equal(t, want, d.version().Mark, scorer)
		assert.Equal(t, want != nil, strings.Contains(d.told(), "marks an illegal answer"), scorer)
		assert.Equal(t, settings(withScorer), testfolder.Read(t, d.dir, "yaki.toml"))
	}
	d := newDesk(t, files{"yaki.toml": settings(withTester, withScorer), "test": askingTester, "score": script("echo -1")})
	assert.Equal(t, new(0.0), d.version().Mark)
}

func TestTheToolsAreTriedOnceForEachVersion(t *testing.T) {
	d := newDesk(t, nil)
	counting := script("printf x >>" + d.Config.Path("../calls") + "; echo 'Score = 0'")
	for _, step := range []struct {
		edit  files
		calls string
		tells bool
	}{
		{files{"yaki.toml": settings(withScorer, "illegal_score = 0"), "score": counting, "../calls": ""}, "", false},
		{files{"yaki.toml": settings(`scorer = "./not-yet-built"`)}, "", false},
		{files{"yaki.toml": settings(withScorer)}, "x", true},
		{files{"solve": script("echo 1")}, "x", false},
		{files{"score": counting + "\n"}, "xx", false},
	} {
		d.edit(step.edit)
		require.NoError(t, d.LearnTools(t.Context(), Input{}))
		assert.Equal(t, step.calls, testfolder.Read(t, d.dir, "../calls"))
		assert.Equal(t, step.tells, d.told() != "")
	}
}

func TestARunStopsWhereTheMarkCouldBeTheBestScore(t *testing.T) {
	// The scorer prints each line of an answer, with = for a space. It gives nonsense the mark.
	scorer := func(mark string) string {
		return script(`grep -q '?' "$2" && echo "Score = ` + mark + `" || sed 's/=/ = /' "$2"`)
	}
	const minimises, unknown = `objective = "min"`, `objective = "min, as the template 0"`
	for name, c := range map[string]struct {
		lines, mark, first, second, stops string
	}{
		"zero is the least cost":    {minimises, "0", "Score=5", "Score=0", "zero_fails = true"},
		"even with a remark":        {minimises, "0", "perfect\nScore=0", "Score=5", "zero_fails = true"},
		"nothing has scored it":     {minimises, "0", "Score=5", "Score=6", ""},
		"zero is the worst score":   {"", "0", "Score=5", "Score=0", ""},
		"the user has decided":      {minimises + "\nzero_fails = true", "0", "Score=5", "Score=0", ""},
		"no cost is below zero":     {minimises, "-1", "Score=5", "Score=-1", ""},
		"scores are negative":       {"", "-1", "Score=-5", "Score=-1", "illegal_score = -1 if"},
		"which shows only later":    {"", "0", "Score=0", "Score=-5", "zero_fails = true"},
		"they never reach the mark": {"", "0", "Score=-5", "Score=-6", ""},
		"the objective is unknown":  {unknown, "0", "Score=5", "Score=0", "zero_fails = true"},
		"but the case has failed":   {unknown, "0", "Score=5", "too long\nScore=0", ""},
	} {
		d := newDesk(t, files{"yaki.toml": settings(withScorer, c.lines), "score": scorer(c.mark), "in/0000.txt": c.first, "in/0001.txt": c.second})
		if _, err := d.tryRun("a", Settings{}); c.stops == "" {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorContains(t, err, c.stops, name)
		}
		assert.Equal(t, c.lines == minimises && c.mark == "0", strings.Contains(d.told(), "would be the best cost"), name)
	}
}

func TestANegativeScoreIsRememberedForLaterRuns(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": script(`grep -x '.[0-9]' "$2" || echo 0`), "solve": script("echo -5")})
	d.run("a")
	d.edit(files{"solve": script("echo x")})
	_, err := d.tryRun("b", Settings{})
	assert.ErrorContains(t, err, "could be the best score")
}

func TestACostForNonsenseNeedsARule(t *testing.T) {
	for lines, refused := range map[string]bool{`objective = "min"`: true, "": false, "objective = 'min'\ncomplaint_pattern = 'other'": false} {
		d := newDesk(t, files{"yaki.toml": settings(withScorer, lines), "score": script("echo 'cut short'; echo 'Score = 3'")})
		err := d.LearnTools(t.Context(), Input{})
		if assert.Equal(t, refused, err != nil, lines); refused {
			assert.ErrorContains(t, err, "complaint_pattern")
		}
	}
	d := newDesk(t, files{"yaki.toml": settings(withScorer, `objective = "min"`), "score": script("echo 'Score = 3'")})
	assert.NoError(t, d.LearnTools(t.Context(), Input{}))
}

func TestATesterThatIsCalledInAnotherWayIsPutRight(t *testing.T) {
	judgesFiles := script(`[ $# = 2 ] && [ -f "$2" ] || { echo usage >&2; exit 1; }`) + sumScorer
	for want, c := range map[string]struct {
		tester, more string
		score        float64
	}{
		`tester     = "./test {input} {solver}"`:             {script(`exec <"$1" || exit; shift; case $1 in /*) ;; *) exit 1;; esac`) + askingTester, "", 7},
		`scorer     = "./test {input} {output}"`:             {judgesFiles, "", 14},
		`# tester = "./test {solver}" # it starts no solver`: {judgesFiles, withScorer, 14},
	} {
		d := newDesk(t, files{"yaki.toml": settings(withTester, c.more), "test": c.tester, "score": sumScorer})
		assert.Equal(t, &c.score, d.run("a").Cases[0].Score, want)
		assert.Equal(t, settings(want, c.more), testfolder.Read(t, d.dir, "yaki.toml"))
		assert.Contains(t, d.told(), "yaki.toml now says")
	}
	d := newDesk(t, files{"yaki.toml": settings(withTester), "test": script("echo usage >&2")})
	assert.ErrorContains(t, d.LearnTools(t.Context(), Input{}), "yaki.toml:3: the tester did not start the solver; it said: usage")
}
