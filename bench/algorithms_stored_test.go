//go:build unix

package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

const setSettings = "solver = './solve'\ntime_limit = '1m'\nparams.X = {max = 9999}\n"

// withSet has the instances a and b in the folder set, and a solver that scores its input, its algorithm, X, its seed and the file weight.
func withSet(t *testing.T) *contestFolder {
	c := newContest(t, files{
		"yaki.toml": setSettings + "params.algo.choices = ['10', '30']", "../orders": "",
		"set/a.txt": "100", "set/b.txt": "200", "set/a.sol": "Cost 140", "set/best.txt": "b 250",
	})
	c.write(files{"solve": c.solver(
		`echo "$n:$X:$YAKI_TIME:$YAKI_TARGET:$YAKI_CLOCK" >>`+filepath.Join(c.dir, "../orders"),
		`echo "by $algo and ${YAKI_SEED:-0}"; echo "Score = $((n + ${algo:-0} + X + ${YAKI_SEED:-0} + $(cat weight)))" >&2`,
	)})
	return c
}

func (c *contestFolder) selecting(sources ...string) (selection runner.Selection) {
	for _, source := range sources {
		selection.Files = append(selection.Files, filepath.Join(c.dir, source))
	}
	return selection
}

// orders returns what the solver has been asked since the last call.
func (c *contestFolder) orders() string {
	defer c.write(files{"../orders": ""})
	return strings.Join(strings.Fields(testfolder.Read(c.t, c.dir, "../orders")), " ")
}

// rows writes each as algorithm/instance=mean×repeats.
func (c *contestFolder) rows(options AlgorithmOptions) string {
	c.t.Helper()
	ranking, _ := c.rank(options)
	var rows []string
	for _, place := range ranking.Algos {
		for _, row := range place.Instances {
			rows = append(rows, fmt.Sprintf("%s/%s=%v×%d", place.Name, row.Instance, *row.Mean, row.Repeats))
		}
	}
	return strings.Join(rows, " ")
}

func TestABenchmarkGrowsByAlgorithmsInputsAndRepeats(t *testing.T) {
	c := withSet(t)
	assert.Equal(t, "10/a=110×1", c.rows(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Selection: c.selecting("set/a.txt")}))
	assert.Equal(t, "30/a=130×1 10/a=110×1", c.rows(AlgorithmOptions{Name: "n", Algos: []string{"30"}}))
	assert.Equal(t, 2, c.calls())
	grown := "30/a=131×3 30/b=231×3 10/a=111×3 10/b=211×3"
	assert.Equal(t, grown, c.rows(AlgorithmOptions{Name: "n", Repeats: 3, Selection: c.selecting("set")}))
	assert.Equal(t, 10, c.calls())
	assert.Equal(t, grown, c.rows(AlgorithmOptions{Name: "n", Selection: c.selecting("set/b.txt")}))
	assert.Equal(t, []any{0, ""}, []any{c.calls(), c.told()})

	require.NoError(t, os.RemoveAll(filepath.Join(c.dir, "set")))
	ranking, _ := c.rank(AlgorithmOptions{Name: "n", Repeats: 4})
	assert.Equal(t, 4, c.calls())
	row := ranking.Algos[0].Instances[0]
	assert.Equal(t, []any{"n", new(140.0), stats.Ahead}, []any{ranking.Name, row.BestKnown, row.Verdict})
	assert.Equal(t, "100\nby 30 and 3\n", testfolder.Read(t, row.Solution))
}

func TestABenchmarkThatLeftItsChoiceToTheFolderTakesWhatIsNewThere(t *testing.T) {
	c := withSet(t)
	c.write(files{"yaki.toml": setSettings + "inputs = 'set'\nparams.algo.choices = ['10']"})
	c.rank(AlgorithmOptions{Name: "all"})
	c.rank(AlgorithmOptions{Name: "some", Algos: []string{"10"}, Selection: c.selecting("set/a.txt")})
	c.write(files{"yaki.toml": setSettings + "inputs = 'set'\nparams.algo.choices = ['10', '30']", "set/c.txt": "300", "weight": "5"})
	assert.Equal(t, "30/a=135×1 30/b=235×1 30/c=335×1 10/a=110×1 10/b=210×1 10/c=310×1", c.rows(AlgorithmOptions{Name: "all"}))
	assert.Contains(t, c.told(), "the results of 10 are those of the program that they were begun with (changed since: weight, yaki.toml)")
	c.rank(AlgorithmOptions{Name: "all", Repeats: 2})

	_, err := c.tryRanking(t.Context(), AlgorithmOptions{Name: "some"})
	require.ErrorContains(t, err, `"some" is finished, and was made with another program (changed: weight, yaki.toml)`)
	assert.Equal(t, "10/a=110×1", c.rows(AlgorithmOptions{Name: "some", Resume: true}))
	assert.Equal(t, "10/a=110.5×2", c.rows(AlgorithmOptions{Name: "some", Repeats: 2}))
}

func TestABenchmarkGoesOnAfterAnInterruption(t *testing.T) {
	c := withSet(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := AlgorithmOptions{Name: "n", Repeats: 2, Selection: c.selecting("set")}
	options.OnProgress = func(done, _ int, _ string) {
		if done == 3 {
			stop()
		}
	}
	_, err := c.tryRanking(ctx, options)
	require.EqualError(t, err, "interrupted; the finished cases are kept, and `yaki bench --name n` goes on")
	summaries, err := Overview(c.dir, observe.Observer{})
	require.NoError(t, err)
	assert.Equal(t, []int{0, 2, 1}, []int{summaries[0].Finished, summaries[0].Planned, summaries[1].Finished})
	c.calls()
	assert.Equal(t, "30/a=130.5×2 30/b=230.5×2 10/a=110.5×2 10/b=210.5×2", c.rows(AlgorithmOptions{Name: "n"}))
	assert.Equal(t, []any{5, "n has 3 of its 8 results already"}, []any{c.calls(), c.told()})
}

func TestABenchmarkDoesNotMixConditions(t *testing.T) {
	c := withSet(t)
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Selection: c.selecting("set")})
	c.run(RunOptions{Name: "r", Selection: c.selecting("set")})
	under := func(conditions history.Conditions) AlgorithmOptions {
		return AlgorithmOptions{Name: "n", Conditions: conditions}
	}
	c.rank(under(history.Conditions{Budget: trace.Budget{Time: 300 * time.Millisecond}}))
	for _, refused := range []struct {
		cause   string
		options AlgorithmOptions
	}{
		{"another budget", under(history.Conditions{Budget: trace.Budget{Time: time.Second}})},
		{"another budget", under(history.Conditions{Budget: trace.Budget{Iters: 5}})},
		{"another --set", under(history.Conditions{Set: []string{"X=1"}})},
		{"another --clock", under(history.Conditions{Clock: trace.ProcessorClock})},
		{"another --target", under(history.Conditions{Target: new(0.0)})},
		{"another --target", under(history.Conditions{AimsAtBest: true})},
		{"is not of tsp", AlgorithmOptions{Name: "n", Problem: "tsp"}},
		{"has another 10", AlgorithmOptions{Name: "n", Rivals: []string{"10=cat"}}},
		{"NAME=COMMAND", AlgorithmOptions{Name: "n", Rivals: []string{"./rival -k=3"}}},
		{"the name of a run", AlgorithmOptions{Name: "r"}},
		{"no benchmark named", AlgorithmOptions{Name: "m", Resume: true}},
		{"need the --name", AlgorithmOptions{Resume: true}},
	} {
		_, err := c.tryRanking(t.Context(), refused.options)
		assert.ErrorContains(t, err, refused.cause)
	}
	c.refuses(RunOptions{Name: "n"}, "the name of a benchmark")
	c.refuses(RunOptions{Name: "n.10", Resume: true}, "`yaki bench --name n` goes on")
	t.Setenv("YAKI_THREADS", "2")
	_, err := c.tryRanking(t.Context(), AlgorithmOptions{Name: "n", Algos: []string{"30"}})
	require.ErrorContains(t, err, "other YAKI_ variables")
	assert.Equal(t, []string{"n.10", "r"}, history.In(c.dir).Names())
}

func TestAlgorithmsMustShareTheirScorer(t *testing.T) {
	c := withSet(t)
	c.write(files{"yaki.toml": "scorer = './score {output}'\n" + setSettings + "params.algo.choices = ['10', '30', '50']", "score": script(`echo "Score = 7"`)})
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Selection: c.selecting("set")})
	c.write(files{"score": script(`# the same`, `echo "Score = 7"`)})
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"30"}})
	c.write(files{"score": script(`echo "Score = 8"`)})
	_, err := c.tryRanking(t.Context(), AlgorithmOptions{Name: "n", Algos: []string{"50"}})
	assert.ErrorContains(t, err, "was scored before the scorer changed")
}

func TestEachInstanceGetsItsSettingsAndItsTarget(t *testing.T) {
	c := withSet(t)
	c.write(files{"set/best.txt": "b 250 X=7 time_limit=2s"})
	conditions := history.Conditions{AimsAtBest: true, Clock: trace.ProcessorClock}
	ranking, _ := c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Conditions: conditions, Selection: c.selecting("set")})
	assert.Equal(t, "100:0:300ms:140:cpu 200:7:2s:250:cpu", c.orders())
	assert.Equal(t, "300ms or the table's time on the processor", ranking.Budget)

	_, err := c.tryRanking(t.Context(), AlgorithmOptions{Name: "n", Conditions: history.Conditions{Clock: trace.WallClock}})
	require.ErrorContains(t, err, "another --clock")

	conditions = history.Conditions{Set: []string{"X=1"}, Budget: trace.Budget{Time: time.Second}, Target: new(5.0)}
	c.run(RunOptions{Conditions: conditions, Selection: c.selecting("set/b.txt")})
	assert.Equal(t, "200:1:1s:5:", c.orders())
	assert.Contains(t, c.told(), "takes the place of the table's time_limit")
	c.write(files{"bare/a.txt": "1"})
	c.refuses(RunOptions{Conditions: history.Conditions{AimsAtBest: true}, Selection: c.selecting("bare")}, "--target best needs best known scores")
}

func TestARecordIsPointedOutAndOutlivesItsBenchmark(t *testing.T) {
	c := withSet(t)
	c.write(files{"set/best.txt": "b 205"})
	ranking, _ := c.rank(AlgorithmOptions{Repeats: 2, Selection: c.selecting("set")})
	solution := filepath.Join(c.dir, ".yaki/records/b_231.txt")
	assert.Equal(t, []Record{{"b", "30", 231, 205, solution}}, ranking.Records)
	assert.Contains(t, c.told(), "30 scores 231 on b, which beats the best known 205.")
	assert.Equal(t, "200\nby 30 and 1\n", testfolder.Read(t, solution))
	assert.Empty(t, history.In(c.dir).Names())
	assert.Empty(t, ranking.Algos[0].Instances[0].Solution)

	c.run(RunOptions{Selection: c.selecting("set")})
	assert.Contains(t, c.told(), "run1 scores 210 on b")
}

func TestASolverWithNoAlgorithmsMeetsARival(t *testing.T) {
	c := withSet(t)
	c.write(files{"yaki.toml": setSettings, "rival": script(`echo "Score = $(($(cat "$1") + 50 + $2))" >&2`), "set/best.txt": "b 250 X=1"})
	options := AlgorithmOptions{Name: "n", Repeats: 2, Rivals: []string{"other=./rival {input} {seed}"}, Selection: c.selecting("set")}
	want := "other/a=150.5×2 other/b=250.5×2 solver/a=100.5×2 solver/b=201.5×2"
	assert.Equal(t, want, c.rows(options))
	assert.Equal(t, want, c.rows(options))
}

func TestABenchmarkIsComparedReportedAndRemovedLikeRuns(t *testing.T) {
	c := withSet(t)
	c.run(RunOptions{Name: "earlier", Selection: c.selecting("set"), Conditions: history.Conditions{Set: []string{"X=500"}}})
	made, _ := c.rank(AlgorithmOptions{Name: "n", Repeats: 4, Selection: c.selecting("set")})
	comparison, err := Compare(t.Context(), c.dir, "n.10", "n.30", CompareOptions{})
	require.NoError(t, err)
	for name, x := range map[string]string{"low": "X=0", "high": "X=50"} {
		c.run(RunOptions{Name: name, Repeats: 4, Selection: c.selecting("set"), Conditions: history.Conditions{Set: []string{x}}})
	}
	idle, err := Compare(t.Context(), c.dir, "low", "high", CompareOptions{Race: true})
	require.NoError(t, err)
	assert.Equal(t, stats.Better, idle.Verdict, "a race that has nothing to run is a plain comparison")
	require.NoError(t, Remove(t.Context(), c.dir, "low", "high"))
	assert.Equal(t, []any{stats.Better, "b", stats.Better}, []any{comparison.Verdict, comparison.Instances[1].Instance, comparison.Instances[1].Verdict})
	_, err = Compare(t.Context(), c.dir, "n.10", "n.30", CompareOptions{Race: true})
	require.ErrorContains(t, err, "do not race")

	for _, names := range [][]string{nil, {"n"}} {
		reported, err := Rank(c.dir, ReportOptions{Runs: names})
		require.NoError(t, err)
		assert.Equal(t, made, reported)
	}
	mixed, err := Rank(c.dir, ReportOptions{Runs: []string{"n", "earlier"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"earlier", "n.30"}, []string{mixed.Algos[0].Name, mixed.Algos[1].Name})
	html, err := Report(c.dir, ReportOptions{})
	require.NoError(t, err)
	assert.Contains(t, string(html.HTML), "n: 2 algorithms, 2 cases, 300ms each")
	assert.Contains(t, string(html.HTML), "by 30 and 3")

	require.NoError(t, Remove(t.Context(), c.dir, "n"))
	assert.Equal(t, []string{"earlier"}, history.In(c.dir).Names())
}

func TestARunOnInstancesResumesGrowsAndRaces(t *testing.T) {
	c := withSet(t)
	for i := range 12 {
		c.write(files{fmt.Sprintf("more/m%d.in", i): fmt.Sprint(i)})
	}
	c.write(files{"more/best.txt": "m3 - X=2"})
	summary := c.run(RunOptions{Name: "low", Selection: c.selecting("set")})
	assert.Equal(t, []any{"b", 2, []float64{110, 210}}, []any{summary.Cases[1].Instance, summary.Planned, scoresOf(summary)})
	assert.InDelta(t, (30.0/140+40.0/250)*50, *summary.Gap, 1e-9)
	assert.Equal(t, "200\nby 10 and 0\n", testfolder.Read(t, summary.Folder, "out/b.txt"))
	c.write(files{"weight": "40"})
	c.calls()
	assert.Equal(t, []float64{110.5, 210.5}, scoresOf(c.run(RunOptions{Resume: true, Repeats: 2})))
	assert.Equal(t, 2, c.calls())

	c.run(RunOptions{Name: "high", Selection: c.selecting("set/a.txt")})
	race := func(selection runner.Selection) stats.Comparison {
		comparison, err := Compare(t.Context(), c.dir, "low", "high", CompareOptions{Race: true, Jobs: 1, Selection: selection})
		require.NoError(t, err)
		return comparison
	}
	assert.Equal(t, 2, race(runner.Selection{}).Cases)
	c.orders()
	raced := race(c.selecting("more"))
	assert.Equal(t, []any{stats.Better, "m0"}, []any{raced.Verdict, raced.Movers[0].Instance})
	assert.Contains(t, c.orders(), "3:2:")
}

func TestAnOffsetAndALogarithmComeFromTheFolder(t *testing.T) {
	c := withSet(t)
	c.write(files{"yaki.toml": "score_offset = 100\nscoring = 'log'\n" + setSettings + "params.algo.choices = ['10', '40']"})
	ranking, _ := c.rank(AlgorithmOptions{Name: "n", Selection: c.selecting("set/a.txt")})
	assert.InDelta(t, 25, ranking.Algos[1].Relative, 1e-9)
	comparison, err := Compare(t.Context(), c.dir, "n.10", "n.40", CompareOptions{})
	require.NoError(t, err)
	assert.InDelta(t, 1.386, comparison.Difference, 1e-3)
	summaries, err := Overview(c.dir, observe.Observer{})
	require.NoError(t, err)
	assert.InDelta(t, 25, summaries[0].Relative, 1e-9)
}

func TestALongAlgorithmStillNamesARun(t *testing.T) {
	long := strings.Repeat("é", 60)
	assert.Equal(t, "n.anneal", runNameOf("n", "anneal"))
	assert.NoError(t, history.CheckName(runNameOf("n", long)))
	assert.NotEqual(t, runNameOf("n", long+"a"), runNameOf("n", long+"b"))
}

func TestAChangedInstanceOrSettingNeverReplacesAResult(t *testing.T) {
	for cause, change := range map[string]files{
		"the table gives b X=8, where it gave X=7":         {"set/best.txt": "b 250 X=8"},
		"the table gives b no settings, where it gave X=7": {"set/best.txt": ""},
		"b has changed": {"set/b.txt": "900"},
	} {
		c := withSet(t)
		c.write(files{"set/best.txt": "b 250 X=7"})
		c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Selection: c.selecting("set/b.txt")})
		c.run(RunOptions{Name: "r", Selection: c.selecting("set/b.txt")})
		c.write(change)
		c.calls()
		_, err := c.tryRanking(t.Context(), AlgorithmOptions{Name: "n", Repeats: 9})
		require.ErrorContains(t, err, `since "n" was begun, `+cause)
		c.refuses(RunOptions{Name: "r", Selection: c.selecting("set/b.txt")}, cause)
		assert.Zero(t, c.calls())
		assert.Equal(t, "30/b=237×1 10/b=217×1", c.rows(AlgorithmOptions{Name: "n", Resume: true, Algos: []string{"30"}}), cause)
		assert.Equal(t, []float64{217.5}, scoresOf(c.run(RunOptions{Name: "r", Resume: true, Repeats: 2})), cause)
	}
}

func TestANewBestScoreChangesTheGapsAndNoTarget(t *testing.T) {
	c := withSet(t)
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Conditions: history.Conditions{AimsAtBest: true}, Selection: c.selecting("set/b.txt")})
	c.write(files{"set/best.txt": "b 420"})
	reported, err := Rank(c.dir, ReportOptions{})
	require.NoError(t, err)
	assert.Equal(t, new(50.0), reported.Algos[0].Gap)
	c.orders()
	ranking, _ := c.rank(AlgorithmOptions{Name: "n", Algos: []string{"30"}})
	assert.Equal(t, "200:0:300ms:250:", c.orders())
	assert.Equal(t, new(50.0), ranking.Algos[1].Gap)
	assert.Contains(t, ranking.Caveats[0], "On b the searches end at 250")
}

func TestRepeatsAndInstancesCanBeSetAsideAndTakenBack(t *testing.T) {
	c := withSet(t)
	whole := c.rows(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Repeats: 3, Selection: c.selecting("set")})
	c.calls()
	assert.Equal(t, "10/b=210×1", c.rows(AlgorithmOptions{Name: "n", Repeats: 1, Drop: []string{"a"}}))
	for _, refused := range []AlgorithmOptions{{Drop: []string{"b"}}, {Drop: []string{"c"}}, {Repeats: 5, Rivals: []string{"typo=./absent"}}} {
		refused.Name = "n"
		_, err := c.tryRanking(t.Context(), refused)
		require.Regexp(t, "^--(drop|solver): ", err)
	}
	assert.Equal(t, "10/b=210×1", c.rows(AlgorithmOptions{Name: "n"}))
	assert.Equal(t, whole, c.rows(AlgorithmOptions{Name: "n", Repeats: 3, Selection: c.selecting("set")}))
	assert.Zero(t, c.calls())
}

func TestARivalsFilesAreItsOwn(t *testing.T) {
	c := withSet(t)
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Selection: c.selecting("set/a.txt")})
	c.write(files{"rival": script(`echo "Score = 1" >&2`)})
	withRival := AlgorithmOptions{Name: "n", Rivals: []string{"r=./rival"}}
	c.rank(withRival)
	c.rank(AlgorithmOptions{Name: "n"})
	c.write(files{"weight": "3"})
	withRival.Repeats = 2
	assert.Equal(t, "10/a=110.5×2 r/a=1×2", c.rows(withRival))
	c.write(files{"rival": script(`echo "Score = 7" >&2`)})
	_, err := c.tryRanking(t.Context(), withRival)
	assert.ErrorContains(t, err, "r was stored with another program (changed: rival)")
}

func TestAnEditedRivalGoesOnAsStoredUnlessItIsNamedAgain(t *testing.T) {
	c := withSet(t)
	c.write(files{"rival": script(`echo "Score = 1" >&2`)})
	rivals := []string{"r=./rival"}
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Rivals: rivals, Selection: c.selecting("set/a.txt")})
	c.write(files{"rival": script(`echo "Score = 7" >&2`)})
	assert.Equal(t, "10/a=110.5×2 r/a=1×2", c.rows(AlgorithmOptions{Name: "n", Repeats: 2}))
	assert.Equal(t, "10/a=111×3 r/a=1×3", c.rows(AlgorithmOptions{Name: "n", Repeats: 3, Rivals: rivals, Resume: true}))
}

func TestABenchmarkOnSeedsKeepsThemAsItGrows(t *testing.T) {
	c := withSet(t)
	c.write(files{"in/0003.txt": "300", "in/0005.txt": "500"})
	c.rank(AlgorithmOptions{Name: "n", Algos: []string{"10"}, Selection: runner.Selection{Seeds: []uint64{3}}})
	grown := AlgorithmOptions{Name: "n", Algos: []string{"30"}, Selection: runner.Selection{Seeds: []uint64{5}}}
	assert.Equal(t, "30/3=330×1 30/5=530×1 10/3=310×1 10/5=510×1", c.rows(grown))

	_, err := c.tryRanking(t.Context(), AlgorithmOptions{Name: "n", Drop: []string{"3"}})
	assert.ErrorContains(t, err, `--drop: "3" is not an instance`)
}
