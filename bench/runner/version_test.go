//go:build unix

package runner

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

func TestAToolIsTheSameWhileItGivesTheSameScores(t *testing.T) {
	scoring := func(rule string) string { return `read -r a <"$2"; case $a in ""|*[!0-9]*) exit 1;; esac; ` + rule }
	start := files{"score": script(". ./rules"), "test": script(". ./asking"), "rules": scoring("echo $a"), "asking": askingTester}
	for name, c := range map[string]struct {
		tool string
		edit files
		same bool
	}{
		"nothing":                  {withScorer, nil, true},
		"the solver":               {withScorer, files{"solve": script("echo 1")}, true},
		"a comment":                {withScorer, files{"score": script("# note", ". ./rules")}, true},
		"what the scorer includes": {withScorer, files{"rules": scoring("echo 7")}, false},
		"what it rejects":          {withScorer, files{"rules": "grep -x '[0-9]' \"$2\" || echo 1"}, false},
		"how its words are read":   {withScorer, files{"yaki.toml": settings(withScorer, "illegal_score = 7")}, false},
		"a tester's comment":       {withTester, files{"asking": askingTester + "# note"}, true},
		"a tester's rule":          {withTester, files{"asking": strings.ReplaceAll(askingTester, "Score = $a", "Score = 1$a")}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, start)
			d.edit(files{"yaki.toml": settings(c.tool), "in/0002.txt": "x\n"})
			run := d.run("a")
			d.edit(c.edit)
			assert.Equal(t, c.same, d.version().ScoredLike(run.Header))
		})
	}
}

func TestAScorerThatIsPutBackHasItsOldName(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": sumScorer})
	first, err := d.tryRepeated("a", Settings{}, 2)
	require.NoError(t, err)
	d.edit(files{"score": script("echo 1")})
	second := d.run("b")
	d.edit(files{"score": sumScorer + "# again"})
	assert.Equal(t, "the scorer", first.OtherTools(second.Header))
	assert.True(t, d.version().ScoredLike(first.Header))
}

func TestAScorerChangesWithAnIgnoredFileThatItReads(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), ".gitignore": "scale", "scale": "1", "score": script(`echo $(($(cat scale) * $(wc -c <"$2")))`)})
	first := d.run("a")
	d.edit(files{"scale": "10"})
	second := d.run("b")
	assert.False(t, second.ScoredLike(first.Header))
	assert.True(t, d.version().ScoredLike(second.Header))
	_, err := d.again("a")
	assert.ErrorContains(t, err, "cannot be mixed")
}

func TestAScorerThatDoesNotRepeatItselfIsKnownByItsFiles(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": script("echo $$")})
	run := d.run("a")
	d.edit(files{"notes": ""})
	assert.True(t, d.version().ScoredLike(run.Header))
	d.edit(files{"score": script("echo 1$$")})
	assert.False(t, d.version().ScoredLike(run.Header))
}

func TestTheMarkFollowsWhatTheScorerIncludes(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": script(". ./rules"), "rules": `grep -x '[0-9]' "$2" || echo 0`})
	d.run("a")
	d.edit(files{"rules": `grep -x 7 "$2" || echo -1`})
	assert.Equal(t, new(-1.0), d.version().Mark)
}

func TestOnlyTheLatestScorersAndRunsAreRecalled(t *testing.T) {
	var past []history.Header
	for i, scorer := range "abcdddddddc" {
		past = append(past, history.Header{Name: string(rune('A' + i)), Parts: map[string]string{history.ScorerPart: string(scorer)}})
	}
	var recalled []string
	for _, group := range byScorer(append(past, history.Header{Name: "of no known scorer"})) {
		names := ""
		for _, run := range group {
			names += run.Name
		}
		recalled = append(recalled, names)
	}
	assert.Equal(t, []string{"KC", "JIHGF", "B"}, recalled)
}

func TestWhatMakesAnotherVersion(t *testing.T) {
	declared := settings("build = './make'", "params.X = {default = 1, max = 9}")
	for want, c := range map[string]struct {
		edit     files
		settings Settings
	}{
		"":                    {},
		"weights":             {edit: files{"weights": "2"}},
		"the settings":        {settings: Settings{Set: []string{"X=2"}}},
		"the settings ":       {settings: Settings{Budget: trace.Budget{Iters: 5}}},
		"solve, the settings": {files{"solve": script()}, Settings{AimsAtBest: true}},
	} {
		d := newDesk(t, files{"yaki.toml": declared, "weights": "1", "make": script("echo $$ >stamp")})
		before := d.version()
		run := d.run("a")
		d.edit(c.edit)
		v, err := d.tryVersion(c.settings)
		require.NoError(t, err)
		changes, err := d.Changes(v, history.In(d.dir), run.Header)
		require.NoError(t, err)
		assert.Equal(t, strings.TrimSpace(want), strings.Join(changes, ", "))
		assert.Equal(t, want == "", v.MayBe(run.Header), want)
		assert.Equal(t, want == "", v.Key() == before.Key(), want)
		assert.Equal(t, want == "", strings.Contains(d.told(), "the build has made another stamp"), want)
	}
}

func TestAVersionNamesItsCommit(t *testing.T) {
	d := newDesk(t, nil)
	assert.Empty(t, d.version().Commit)
	commit := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add solve && git -c user.name=a -c user.email=a commit -qm a")
	commit.Dir = d.dir
	require.NoError(t, commit.Run())
	assert.Len(t, d.version().Commit, 40)
	assert.False(t, d.version().Dirty)
	d.edit(files{"solve": script()})
	assert.True(t, d.version().Dirty)
}

// again judges the first input with the stored program of a run.
func (d *desk) again(name string) (Judged, error) {
	store := history.In(d.dir)
	run, err := store.Load(name)
	require.NoError(d.t, err)
	stage, err := d.Restage(d.t.Context(), store, run)
	if err != nil {
		return Judged{}, err
	}
	defer stage.Close()
	return stage.JobOf(history.Store{Dir: d.t.TempDir()}, run.Header, d.inputs()[0], history.Terms{}, 0).Judge(d.t.Context())
}

func TestARunGoesOnWithItsOwnSolverScorerAndMark(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": sumScorer, "solve": script("cat; touch left")})
	d.run("a")
	d.edit(files{"solve": script("echo 1"), "score": script("echo -1"), "in/0000.txt": "x\n"})
	d.version()
	judged, err := d.again("a")
	require.NoError(t, err)
	assert.Equal(t, "WA no number", judged.Verdict+" "+judged.Message)
	assert.FileExists(t, history.In(d.dir).WorkFolder("a")+"/left")

	d.edit(files{"yaki.toml": settings(withScorer, "illegal_score = 5")})
	_, err = d.again("a")
	require.NoError(t, err)
	d.edit(files{"yaki.toml": settings(withScorer, "illegal_score = 14")})
	_, err = d.again("a")
	assert.ErrorContains(t, err, "cannot be mixed")
}

func TestAChangedInterpreterIsNamed(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": "solver = 'engine'", "../bin/engine": script()})
	t.Setenv("PATH", d.Config.Path("../bin"))
	d.run("a")
	for engine, changed := range map[string]bool{script(): false, script("# new"): true} {
		d.edit(files{"../bin/engine": engine})
		_, err := d.again("a")
		require.NoError(t, err)
		assert.Equal(t, changed, strings.Contains(d.told(), "engine is not stored, and has changed"))
	}
}

// storeAsFormatOne stores a run as releases did that kept only the solver's files.
func (d *desk) storeAsFormatOne(name, cases string) {
	for _, file := range []string{"yaki.toml", "score", "solve"} {
		require.NoError(d.t, os.Chtimes(d.Config.Path(file), time.Time{}, time.Unix(0, 0)))
	}
	header := `{"format":1,"name":"` + name + `","started":"2020-01-01T00:00:00Z","solver":["{source}/solve"],"env":["YAKI_STATS=1"],"time_limit":60,` +
		`"parts":{"the scorer":"` + d.HashTool(d.Config.Scorer) + `","the tester":"` + d.HashTool(nil) + `"}}`
	testfolder.Write(d.t, history.In(d.dir).Folder(name), files{"run.jsonl": header + "\n" + cases + "\n", "source/solve": script("cat"), "out/0001.txt": "8\n"})
}

func TestARunOfAnEarlierReleaseGoesOnWithTodaysScorerIfThatAgrees(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": sumScorer})
	d.storeAsFormatOne("old", `{"seed":1,"verdict":"AC","score":16,"input":"`+d.inputs()[1].Hash+`"}`)
	d.storeAsFormatOne("crashed", `{"seed":1,"verdict":"RE"}`)
	store := history.In(d.dir)
	old, err := store.Load("old")
	require.NoError(t, err)
	v := d.version()
	changes, err := d.Changes(v, store, old.Header)
	require.NoError(t, err)
	assert.Empty(t, changes)
	assert.True(t, v.MayBe(old.Header))
	assert.True(t, v.ScoredLike(old.Header))
	_, err = d.again("crashed")
	require.NoError(t, err)

	d.edit(files{"solve": script("echo 1"), "score": sumScorer + "# note"})
	judged, err := d.again("old")
	require.NoError(t, err)
	assert.Equal(t, new(14.0), judged.Score)
	_, err = d.again("crashed")
	require.ErrorContains(t, err, "cannot be mixed", "nothing shows that the scorer is the same")

	d.edit(files{"score": script("echo 1"), "yaki.toml": "solver = './solve fast'\n" + withScorer})
	_, err = d.again("old")
	require.ErrorContains(t, err, "cannot be mixed")
	changes, err = d.Changes(d.version(), store, old.Header)
	require.NoError(t, err)
	assert.Subset(t, changes, []string{"solve", "the commands"})
}
