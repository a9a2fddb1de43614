//go:build unix

package bench

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/webpage"
)

func seedsBelow(count uint64) (seeds contest.Seeds) {
	for seed := range count {
		seeds = append(seeds, seed)
	}
	return seeds
}

func (c *contestFolder) compare(a, b string, options CompareOptions) stats.Comparison {
	c.t.Helper()
	options.Jobs, options.OnNotice = 1, c.observer().OnNotice
	comparison, err := Compare(c.t.Context(), c.dir, a, b, options)
	require.NoError(c.t, err)
	return comparison
}

func TestComparingFollowsTheFoldersObjectiveAndScoring(t *testing.T) {
	c := newContest(t, nil)
	c.weighing("light", 0, seedsBelow(12)...)
	c.weighing("heavy", 10, seedsBelow(10)...)
	found := c.compare("light", "heavy", CompareOptions{})
	assert.Equal(t, []any{stats.Better, stats.Raw, 10.0, 10}, []any{found.Verdict, found.Scoring, found.Difference, found.Wins})
	assert.Equal(t, "2 cases are left out, as only one of the runs has their input", c.told())

	c.write(files{"yaki.toml": settings + "objective = 'min'\nscoring = 'relative'"})
	found = c.compare("light", "heavy", CompareOptions{})
	assert.Equal(t, []string{stats.Worse, stats.Relative}, []string{found.Verdict, found.Scoring})
	assert.Contains(t, c.told(), `is now "min", and it holds for the 2 runs`)
	assert.Equal(t, 100.0, c.run(RunOptions{Resume: true, Name: "light"}).Relative)
}

func TestWhatCannotBeComparedIsRefused(t *testing.T) {
	c := newContest(t, nil)
	c.weighing("a", 0, 0)
	c.weighing("b", 0, 1)
	c.write(files{"yaki.toml": settings + "objective = 'min'"})
	c.weighing("c", 0, 0)
	refuses := func(b string, options CompareOptions, cause string) {
		_, err := Compare(t.Context(), c.dir, "a", b, options)
		assert.ErrorContains(t, err, cause)
	}
	refuses("b", CompareOptions{}, "no input in common")
	refuses("b", CompareOptions{Scoring: "best"}, "best")
	refuses("b", CompareOptions{Selection: runner.Selection{Seeds: []uint64{1}}}, "only for a race")
	refuses("b", CompareOptions{Machines: cluster.Machines{Listen: ":0"}}, "only for a race")
	refuses("a", CompareOptions{Race: true}, "cannot race itself")

	c.write(files{"yaki.toml": settings + "objective = 'min, as the template 00'"})
	refuses("c", CompareOptions{}, "cannot know whether a higher score is better")
	for _, list := range []func(observe.Observer){
		func(o observe.Observer) { _, _ = Runs(c.dir, o) },
		func(o observe.Observer) { _, _ = Overview(c.dir, o) },
		func(o observe.Observer) { _, _ = Run(t.Context(), c.dir, RunOptions{Observer: o}) },
	} {
		assert.Contains(t, noted(list), "relative scores may be reversed")
	}
	require.NoError(t, os.Remove(filepath.Join(c.dir, "yaki.toml")))
	refuses("c", CompareOptions{}, "opposite objectives")
}

func TestARaceRunsTheStoredProgramsInTurnUntilItIsClear(t *testing.T) {
	c := newContest(t, files{"../order": ""})
	c.write(files{"solve": c.solver(`cat weight >>`+filepath.Join(c.dir, "../order"), `echo "Score = $((100 + n + $(cat weight)))" >&2`)})
	c.weighing("a", 1, 0)
	c.weighing("b", 2, 0)
	c.write(files{"weight": "0", "../order": ""})
	c.calls()
	options, shown := CompareOptions{Race: true, Selection: runner.Selection{Seeds: seedsBelow(250)}}, 0
	options.OnProgress = func(done, total int, _ string) {
		assert.Equal(t, []int{shown + 1, 250}, []int{done, total})
		shown = done
	}
	found := c.compare("a", "b", options)
	assert.Equal(t, []any{stats.Better, shown}, []any{found.Verdict, found.Wins})
	assert.Less(t, found.Wins, 50)
	assert.Equal(t, 2*(found.Wins-1), c.calls())
	order, err := os.ReadFile(filepath.Join(c.dir, "../order"))
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(string(order), "21122112"), "neither always goes first")

	options.OnProgress = nil
	assert.Equal(t, found, c.compare("a", "b", options))
	assert.Zero(t, c.calls())
	assert.Equal(t, found.Estimate, c.compare("a", "b", CompareOptions{}).Estimate, "the runs remember that they were stopped by their results")
	assert.NoError(t, Remove(t.Context(), c.dir, "a", "b"))
}

func TestAnInterruptedRaceKeepsItsCases(t *testing.T) {
	c := newContest(t, nil)
	c.weighing("a", 0, 0)
	c.weighing("b", 0, 0)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := CompareOptions{Race: true, Jobs: 1, Observer: c.observer()}
	options.OnProgress = func(done, _ int, _ string) {
		if done == 2 {
			stop()
		}
	}
	found, err := Compare(ctx, c.dir, "a", "b", options)
	require.NoError(t, err)
	assert.Equal(t, 2, found.Ties)
	assert.Equal(t, "interrupted; the finished cases are kept", c.told())
	assert.Equal(t, 2, c.compare("a", "b", CompareOptions{}).Ties)
}

func TestRunsAreListedAndRemovedWithTheirBestScores(t *testing.T) {
	c := newContest(t, nil)
	require.ErrorContains(t, Remove(t.Context(), c.dir, "a"), "nor any other")
	assert.NoDirExists(t, filepath.Join(c.dir, ".yaki"))
	c.weighing("light", 0, 0)
	c.weighing("heavy", 100, 0)
	c.write(files{".yaki/runs/damaged/run.jsonl": "?\n"})
	for _, list := range []func() ([]Summary, error){
		func() ([]Summary, error) { return Runs(c.dir, c.observer()) },
		func() ([]Summary, error) { return Overview(c.dir, c.observer()) },
	} {
		all, err := list()
		require.NoError(t, err)
		require.Len(t, all, 2)
		assert.Equal(t, []any{"light", 50.0, "heavy", 100.0}, []any{all[0].Name, all[0].Relative, all[1].Name, all[1].Relative})
		assert.Contains(t, c.told(), "a run is left out")
	}
	objects := func() int {
		entries, err := os.ReadDir(filepath.Join(c.dir, ".yaki/objects"))
		require.NoError(t, err)
		return len(entries)
	}
	before := objects()
	require.ErrorContains(t, Remove(t.Context(), c.dir, "none", "heavy"), `no run named "none"`)
	assert.Equal(t, before-1, objects())
	left, err := Runs(c.dir, c.observer(), "light")
	require.NoError(t, err)
	assert.Equal(t, 100.0, left[0].Relative)
}

func TestAReportShowsTheLatestRunsWithTheirFiles(t *testing.T) {
	c := newContest(t, nil)
	report := func(options ReportOptions) string {
		options.Observer = c.observer()
		page, err := Report(c.dir, options)
		require.NoError(t, err)
		return string(page.HTML)
	}
	_, err := Report(c.dir, ReportOptions{})
	require.ErrorContains(t, err, "no runs to report on")
	assert.Contains(t, report(ReportOptions{League: &webpage.Topic{Headline: "the-league"}}), "the-league")
	c.write(files{".yaki/tune/last.json": `{"format": 1, "minimize": true, "summary": "the-tuning"}`})
	assert.Regexp(t, `"minimize":true(?s:.*)the-tuning`, report(ReportOptions{}))

	c.write(files{"in/0000.txt": "0\nthe-input\n", ".yaki/tune/last.json": "?"})
	c.weighing("the-first", 0, 0)
	c.write(files{"in/0000.txt": "0\n"})
	assert.Contains(t, report(ReportOptions{}), "the-input")
	assert.Contains(t, c.told(), "the last tuning is left out")

	store := history.In(c.dir)
	header := store.Headers()[0]
	for i := range reportedRuns {
		header.Name, header.Started = "later"+strings.Repeat("x", i), header.Started.Add(1)
		require.NoError(t, store.Create(header, nil))
	}
	assert.NotContains(t, report(ReportOptions{}), "the-first")
	assert.Contains(t, c.told(), "1 runs are left out")
	assert.Contains(t, report(ReportOptions{Runs: []string{"the-first"}}), "the-first")
	assert.NotContains(t, c.told(), "runs are left out")
}
