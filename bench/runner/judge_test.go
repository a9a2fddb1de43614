//go:build unix

package runner

import (
	"context"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

var (
	// sumScorer adds the answer to the input, and gives nonsense 0 with a reason.
	sumScorer = script(`read -r n <"$1"; read -r a <"$2"`, `case $a in ""|*[!0-9]*) echo "no number"; echo "Score = 0";; *) echo "Score = $((n + a))";; esac`)
	// askingTester sends the input to the solver, and scores its answer as it is.
	askingTester = script(`a=$("$@"); echo "$a"`, `case $a in ""|*[!0-9]*) echo "no number"; echo "Score = 0";; *) echo "Score = $a";; esac >&2`)
)

// ends is a line by which a script ends its trace as a solver does that is built on yaki.
func ends(t *testing.T, end trace.End) string {
	record, err := json.Marshal(trace.Record{Version: trace.Version, End: &end})
	require.NoError(t, err)
	return `echo '` + string(record) + `' >"${YAKI_TRACE#*:}"`
}

func TestACaseKeepsAllThatItsProgramsSaid(t *testing.T) {
	d := newDesk(t, files{
		"yaki.toml": settings(withScorer), "score": sumScorer + "echo '[DATA] size = big'; echo page >vis.html; echo picture >out.svg",
		// A small solver's memory is sampled, so it must live long enough.
		"solve": script("cat", "sleep 0.3", `printf 'Score = 1\nwarning: no path\n' >&2`, ends(t, trace.End{Iters: 40, Reached: new(-3.0)})),
	})
	c := d.run("a").Cases[1]
	assert.Positive(t, c.Seconds)
	assert.Positive(t, c.MemoryKiB)
	assert.Equal(t, history.Case{
		Seed: 1, Verdict: "AC", Score: new(16.0), OwnScore: new(1.0), SearchScore: new(-3.0), Iters: 40, Input: history.Hash([]byte("8\n")),
		Features: map[string]string{"size": "big"}, Warnings: []string{"no path"}, Seconds: c.Seconds, MemoryKiB: c.MemoryKiB,
	}, c)
	shelf := history.In(d.dir).Shelf("a", history.Case{Seed: 1})
	assert.Equal(t, "8\npage\npicture\n", shelf.Text(history.Output)+shelf.Text(history.Page)+shelf.Text(history.SVG))
	assert.Regexp(t, `(?s)no path.*the judge's tools.*Score = 16`, shelf.Text(history.Log))
}

func TestACaseThatPassesALimitIsStopped(t *testing.T) {
	for verdict, content := range map[string]files{
		"TLE": {"yaki.toml": "solver = 'sleep 60'\ntime_limit = '1ms'"},
		"MLE": {"yaki.toml": settings(`memory_limit = "1KiB"`), "solve": script("sleep 60")},
		"WA":  {"solve": script("head -c 70000000 /dev/zero", "echo 'Score = 1' >&2")},
		"RE":  {"solve": script("echo 'Score = 1' >&2; exit 3")},
	} {
		d := newDesk(t, content)
		judged, err := d.SolveOnce(t.Context(), Single{Input: d.inputs()[0]})
		require.NoError(t, err)
		assert.Equal(t, verdict, judged.Verdict)
		assert.True(t, judged.Failed())
	}
}

func TestUnderATester(t *testing.T) {
	for want, c := range map[string]struct{ solver, line string }{
		"AC":  {"cat", ""},
		"WA":  {"echo x", ""},
		"RE":  {"cat; exit 3", ""},
		"TLE": {"read -r n; sleep 0.3; echo $n", `turn_limit = "1ms"`},
	} {
		d := newDesk(t, files{"yaki.toml": settings(withTester, c.line), "test": askingTester, "solve": script(c.solver)})
		assert.Equal(t, want, d.run("a").Cases[0].Verdict)
		assert.Contains(t, history.In(d.dir).Shelf("a", history.Case{Seed: 0}).Text(history.Dialogue), `\n`)
	}
}

func TestTheScorerHearsOnlyWhatTheTesterLetsPass(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withTester, withScorer), "test": askingTester, "score": script("echo 50"), "solve": script("sed s/8/x/")})
	cases := d.run("a").Cases
	assert.Equal(t, new(50.0), cases[0].Score)
	assert.Equal(t, "no number", cases[1].Message)
}

func TestSolvingOnce(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": sumScorer})
	single := Single{Input: d.inputs()[0], Program: contest.Command{"sh", "-c", "echo $A; touch here"}, Order: Order{Declared: []string{"A=3"}}}
	judged, err := d.SolveOnce(t.Context(), single)
	require.NoError(t, err)
	assert.Equal(t, new(10.0), judged.Score)
	assert.Equal(t, "3\n", string(judged.Output))
	assert.FileExists(t, d.Config.Path("here"))

	single.Unscored = true
	judged, err = d.SolveOnce(t.Context(), single)
	require.NoError(t, err)
	assert.Nil(t, judged.Score)
	assert.False(t, judged.Failed())

	for want, end := range map[string]trace.End{
		"no such parameter":        {Failure: trace.BadRequest, Message: "no such parameter"},
		"0000.txt:4: not a number": {Failure: trace.BadInput, Line: 4, Message: "not a number"},
	} {
		single.Program = contest.Command{"sh", "-c", ends(t, end)}
		_, err = d.SolveOnce(t.Context(), single)
		require.ErrorContains(t, err, want)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err = d.SolveOnce(stopped, single)
	assert.EqualError(t, err, "interrupted")
}

func TestAnInputThatChangesUnderARunIsTakenFromTheStore(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer), "score": sumScorer})
	d.edit(files{"solve": script("cat", "echo 100 >"+d.Config.Input(0), "rm -f "+d.Config.Input(1))})
	run := d.run("a")
	assert.Equal(t, new(14.0), run.Cases[0].Score)
	assert.Equal(t, new(16.0), run.Cases[1].Score)

	input, found := d.StoredInput(history.In(d.dir).Folder("a"), run.Cases[0])
	require.True(t, found)
	assert.Equal(t, "7\n", testfolder.Read(t, input.Path))
}

func TestRepeatsGetTheirOwnSeedsAndFiles(t *testing.T) {
	d := newDesk(t, files{"solve": script(`read -r n; echo "$YAKI_SEED"; echo "Score = $((n * YAKI_SEED))" >&2`)})
	run, err := d.tryRepeated("a", Settings{Budget: trace.Budget{Seed: 10}}, 3)
	require.NoError(t, err)
	require.Len(t, run.Cases, 2)
	assert.Equal(t, []*float64{new(80.0), new(88.0), new(96.0)}, run.Cases[1].Repeats)
	assert.Equal(t, "10\n", history.In(d.dir).Shelf("a", run.Cases[1]).Text(history.Output))
	assert.Equal(t, "12\n", history.In(d.dir).Shelf("a", run.Cases[1].Foremost(false)).Text(history.Output))
}

func TestAStageLeavesOnlyWhatItsProgramsWrote(t *testing.T) {
	d := newDesk(t, files{"solve": script(`echo "$1" >peers`)})
	stage, err := d.Stage(d.version().Program)
	require.NoError(t, err)
	peer, err := d.AtHome()
	require.NoError(t, err)
	stage.Work, stage.Peers = t.TempDir(), []*Stage{peer}
	job := Job{Stage: stage, Solver: contest.Command{"./solve", PeersPlaceholder}, Input: d.inputs()[0], TimeLimit: time.Minute, Judging: EndingOnly}
	judged, err := job.Judge(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "AC", judged.Verdict)
	stage.Close()
	peer.Close()

	var places []program.Place
	require.NoError(t, json.Unmarshal([]byte(testfolder.Read(t, stage.Work, "peers")), &places))
	assert.Equal(t, []program.Place{{Dir: d.dir}}, places)
	assert.NoFileExists(t, d.Config.Path("peers"))
	assert.NoDirExists(t, stage.Scratch())
	assert.NoDirExists(t, peer.Scratch())
}

func TestDrawingAnyAnswer(t *testing.T) {
	d := newDesk(t, files{"yaki.toml": settings(withScorer, "illegal_score = 0"), "score": sumScorer + `cat "$2" >vis.svg`})
	stage, err := d.AtHome()
	require.NoError(t, err)
	defer stage.Close()
	for answer, want := range map[string]Drawing{"3": {SVG: "3", Score: new(10.0)}, "x": {SVG: "x", Complaint: "no number"}} {
		drawing, err := stage.Draw(t.Context(), d.inputs()[0], []byte(answer))
		require.NoError(t, err)
		assert.Equal(t, want, drawing)
	}
	assert.NoFileExists(t, d.Config.Path("vis.svg"))

	stage.Scorer = nil
	drawing, err := stage.Draw(t.Context(), d.inputs()[0], nil)
	require.NoError(t, err)
	assert.Zero(t, drawing)
}

func TestAPoolReportsNothingOnceItIsStopped(t *testing.T) {
	d := newDesk(t, nil)
	stage, err := d.AtHome()
	require.NoError(t, err)
	defer stage.Close()
	job, calls := Job{Stage: stage, Input: d.inputs()[0], TimeLimit: time.Minute}, 0
	err = Pool{4}.Execute(t.Context(), []Job{job, job, job, job}, func(Job, history.Case) error {
		calls++
		return os.ErrClosed
	})
	require.ErrorIs(t, err, os.ErrClosed)
	assert.Equal(t, 1, calls)
}
