//go:build unix

package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

type files = testfolder.Files

var script = testfolder.Script

const settings = "solver = './solve'\ntime_limit = '1m'\ngenerator = 'echo {seed}'\nseeds = '0..3'\n"

// contestFolder has a solver that scores 100, plus its seed, plus the number in the file weight.
type contestFolder struct {
	t       *testing.T
	dir     string
	notices []string
}

func newContest(t *testing.T, content files) *contestFolder {
	c := &contestFolder{t: t, dir: testfolder.New(t, files{"yaki.toml": settings, "weight": "0", "../calls": ""})}
	c.write(files{"solve": c.solver(`echo "Score = $((100 + n + $(cat weight)))" >&2`)})
	c.write(content)
	return c
}

// solver returns a script that has its input in $n, and notes each call.
func (c *contestFolder) solver(lines ...string) string {
	return script(append([]string{`read -r n; echo "$n"; printf x >>` + filepath.Join(c.dir, "../calls")}, lines...)...)
}

func (c *contestFolder) write(content files) { testfolder.Write(c.t, c.dir, content) }

// calls counts those of the solver since it was last asked.
func (c *contestFolder) calls() int {
	defer c.write(files{"../calls": ""})
	return len(testfolder.Read(c.t, c.dir, "../calls"))
}

func (c *contestFolder) observer() observe.Observer {
	c.notices = nil
	return observe.Into(&c.notices)
}

func (c *contestFolder) told() string { return strings.Join(c.notices, "\n") }

func (c *contestFolder) tryRun(ctx context.Context, options RunOptions) (Summary, error) {
	options.Jobs, options.OnNotice = 1, c.observer().OnNotice
	return Run(ctx, c.dir, options)
}

func (c *contestFolder) run(options RunOptions) Summary {
	c.t.Helper()
	summary, err := c.tryRun(c.t.Context(), options)
	require.NoError(c.t, err)
	return summary
}

func (c *contestFolder) refuses(options RunOptions, cause string) {
	c.t.Helper()
	_, err := c.tryRun(c.t.Context(), options)
	require.ErrorContains(c.t, err, cause)
}

// weighing makes a run with a weight.
func (c *contestFolder) weighing(name string, weight int, seeds ...uint64) Summary {
	c.t.Helper()
	c.write(files{"weight": fmt.Sprint(weight)})
	return c.run(RunOptions{Name: name, Selection: runner.Selection{Seeds: seeds}})
}

// interrupt stops a run after two cases.
func (c *contestFolder) interrupt(options RunOptions) {
	ctx, stop := context.WithCancel(c.t.Context())
	defer stop()
	options.OnProgress = func(done, _ int, _ string) {
		if done == 2 {
			stop()
		}
	}
	summary, err := c.tryRun(ctx, options)
	require.EqualError(c.t, err, "interrupted; 2 cases are kept, and `yaki run --resume --name "+summary.Name+"` goes on")
	assert.Equal(c.t, []int{2, 4, 0}, []int{summary.Finished, summary.Planned, summary.Failed})
	c.calls()
}

func scoresOf(summary Summary) (scores []float64) {
	for _, c := range summary.Cases {
		if c.Score != nil {
			scores = append(scores, *c.Score)
		}
	}
	return scores
}

func TestARunIsMeasuredAgainstTheOthers(t *testing.T) {
	c := newContest(t, nil)
	first := c.weighing("", 100, 0)
	assert.Equal(t, []any{"run1", 100.0}, []any{first.Name, first.Relative})

	var progress []string
	options := RunOptions{Note: "lighter", Selection: runner.Selection{Seeds: []uint64{0}}}
	options.OnProgress = func(done, total int, status string) {
		progress = append(progress, fmt.Sprint(done, "/", total, " ", status))
	}
	c.write(files{"weight": "0"})
	second := c.run(options)
	assert.Equal(t, []any{"run2", 50.0, "lighter"}, []any{second.Name, second.Relative, second.Note})
	assert.Equal(t, []string{"0/1 run2", "1/1 relative 50.000%, 0 failed"}, progress)

	require.NoError(t, Remove(t.Context(), c.dir, "run1"))
	assert.Equal(t, "run3", c.run(RunOptions{}).Name, "run2 is taken")
}

func TestANamedRunGrowsOnlyWithTheSameProgram(t *testing.T) {
	c := newContest(t, nil)
	c.weighing("a", 0, 0, 1)
	c.calls()
	c.write(files{"in/0001.txt": "50"})
	assert.Equal(t, []float64{100, 150, 102, 103}, scoresOf(c.weighing("a", 0)))
	assert.Equal(t, 3, c.calls())
	assert.Equal(t, "some inputs have changed, so 1 of the stored results are made anew\na has 1 of these 4 cases already", c.told())

	c.refuses(RunOptions{Name: "a", Conditions: history.Conditions{Budget: trace.Budget{Iters: 5}}}, "changed: the settings")
	c.write(files{"weight": "1"})
	c.refuses(RunOptions{Name: "a"}, "changed: weight")
	c.refuses(RunOptions{Name: "\n"}, "a run's name")
}

func TestAnInterruptedRunGoesOnByItselfOrWithItsStoredProgram(t *testing.T) {
	c := newContest(t, nil)
	c.refuses(RunOptions{Resume: true}, "there is no run to resume")
	c.interrupt(RunOptions{})
	assert.Equal(t, "run2", c.weighing("", 0, 0, 1, 2).Name, "other seeds make another run")
	assert.Equal(t, "run3", c.weighing("", 5).Name, "and so does another program")
	assert.Equal(t, "named", c.weighing("named", 0).Name)
	c.calls()
	assert.Equal(t, "run1", c.weighing("", 0).Name)
	assert.Equal(t, 2, c.calls())
	assert.Equal(t, "run5", c.weighing("", 0).Name, "a finished run is repeated")

	c.interrupt(RunOptions{Name: "last"})
	c.write(files{"weight": "7"})
	assert.Equal(t, []float64{100, 101, 102, 103}, scoresOf(c.run(RunOptions{Resume: true})))
	for _, options := range []RunOptions{{Conditions: history.Conditions{Set: []string{"a=1"}}}, {Conditions: history.Conditions{Budget: trace.Budget{Iters: 1}}}, {Conditions: history.Conditions{AimsAtBest: true}}, {Note: "x"}, {Solver: "cat"}} {
		options.Resume = true
		c.refuses(options, "resumed with its own settings")
	}
}

func TestARunThatIsHeldElsewhereIsLeftAlone(t *testing.T) {
	c := newContest(t, nil)
	c.interrupt(RunOptions{})
	held, err := history.In(c.dir).Open("run1")
	require.NoError(t, err)
	defer held.Close()
	assert.Equal(t, "run2", c.run(RunOptions{}).Name)
	c.refuses(RunOptions{Name: "run1"}, "is running in another process")
}

func TestARunThatCannotBeginLeavesNothingBehind(t *testing.T) {
	c := newContest(t, nil)
	c.refuses(RunOptions{Machines: cluster.Machines{Listen: "127.0.0.1:no port"}}, "no port")
	assert.Empty(t, history.In(c.dir).Names())

	c.weighing("a", 0, 0)
	c.refuses(RunOptions{Name: "a", Machines: cluster.Machines{Listen: "127.0.0.1:no port"}}, "1 cases are kept")
	c.write(files{"yaki.toml": "solver = './solve'"})
	c.refuses(RunOptions{Resume: true, Selection: runner.Selection{Seeds: []uint64{9}}}, "0009.txt is missing")
	left, err := os.ReadDir(filepath.Join(c.dir, ".yaki/scratch"))
	require.NoError(t, err)
	assert.Empty(t, left)
	require.NoError(t, Remove(t.Context(), c.dir, "a"), "nothing holds it")

	c.write(files{"yaki.toml": settings + "referee = './solve {p1} {p2}'"})
	c.refuses(RunOptions{}, "this is a bot")
}

func TestAnotherSolverTakesThePlaceOfTheFolders(t *testing.T) {
	c := newContest(t, files{"yaki.toml": settings + "build = 'false'", "../rival": script(`echo "Score = $1" >&2`)})
	summary := c.run(RunOptions{Solver: "../rival 7", Selection: runner.Selection{Seeds: []uint64{0}}})
	assert.Equal(t, []float64{7}, scoresOf(summary))
	assert.Equal(t, "../rival 7", summary.Note)
	c.refuses(RunOptions{Solver: "a | b"}, "--solver: ")
}

func TestFailuresAndWarningsReachTheUser(t *testing.T) {
	c := newContest(t, files{"yaki.toml": strings.Replace(settings, "0..3", "0..12", 1)})
	c.write(files{"solve": c.solver(`[ $n = 0 ] && echo "Score = 1" >&2 && exit`, `echo "warning: beam $n found nothing" >&2; exit 1`)})
	summary := c.run(RunOptions{})
	assert.Equal(t, 12, summary.Failed)
	assert.Equal(t, []history.Warning{{Message: "beam 1 found nothing", First: "1", Cases: 12}}, summary.Warnings)
	assert.Equal(t, failuresNoticed, strings.Count(c.told(), ": RE: "))
	assert.NotContains(t, c.told(), "seed 0:")
}

func TestANewScorerSetsOldScoresAside(t *testing.T) {
	c := newContest(t, files{"yaki.toml": settings + "scorer = './score {output}'", "score": script("echo 1000")})
	c.weighing("a", 0)
	c.weighing("b", 1)
	assert.Empty(t, c.told())
	c.write(files{"score": script("echo 10")})
	assert.Equal(t, 100.0, c.weighing("c", 1).Relative)
	assert.Contains(t, c.told(), `the scorer changed since the run "b"`)
	assert.Equal(t, 100.0, c.run(RunOptions{Resume: true, Name: "a"}).Relative)
	assert.NotContains(t, c.told(), "changed")

	_, err := Compare(t.Context(), c.dir, "a", "c", CompareOptions{Observer: c.observer()})
	require.NoError(t, err)
	assert.Contains(t, c.told(), "may not be comparable")
	_, err = Compare(t.Context(), c.dir, "a", "c", CompareOptions{Race: true})
	require.ErrorContains(t, err, "cannot race")
	_, err = Report(c.dir, ReportOptions{Observer: c.observer()})
	require.NoError(t, err)
	assert.Contains(t, c.told(), "2 runs are left out")
}

func TestAScoreThatGoesAgainstTheSolversOwnIsPointedOut(t *testing.T) {
	c := newContest(t, files{"yaki.toml": strings.Replace(settings, "0..3", "0..9", 1) + "scorer = './score {output}'", "score": script(`echo $((1000 - $(tail -1 "$1" | tr -dc 0-9)0))`)})
	c.write(files{"solve": c.solver(`cat weight; echo "Score = $(cat weight)" >&2`)})
	c.weighing("a", 1)
	c.weighing("b", 2)
	assert.Contains(t, c.told(), `between "a" and "b", on 10 of 10 inputs, the scorer's score falls`)
	_, err := Compare(t.Context(), c.dir, "a", "b", CompareOptions{Observer: c.observer()})
	require.NoError(t, err)
	assert.Contains(t, c.told(), "the scorer's score falls")
}
