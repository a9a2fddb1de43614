//go:build unix

package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/browsertest"
	"github.com/yaki/yaki/internal/webpage"
)

func TestAReportSaysWhatCompareSaysAndWhatDifferedBetweenTwoRuns(t *testing.T) {
	c := newContest(t, files{"yaki.toml": settings + "params.heat = {max = 99}", "idea.py": "keep\nold\n", "token.txt": "first secret"})
	c.weighing("light", 0, seedsBelow(8)...)
	c.write(files{"weight": "10", "idea.py": "keep\nnew\n", "token.txt": "second secret"})
	options := RunOptions{Name: "heavy", Note: "more weight", Selection: runner.Selection{Seeds: seedsBelow(8)}}
	options.Set, options.Iters, options.Target = []string{"heat=10"}, 5, new(3000.0)
	c.run(options)
	report, err := Report(c.dir, ReportOptions{})
	require.NoError(t, err)
	assert.NotContains(t, string(report.HTML), "secret")

	page, compared := browsertest.Show(t, report.HTML), c.compare("light", "heavy", CompareOptions{})
	assert.Contains(t, page.Texts("#verdict"), "heavy is "+compared.Verdict+" than light: a gain of "+compared.GainText())
	assert.Equal(t, "note,–,more weight,budget,the solver's own time,5 iterations,target,none,3000,heat,the default,10", page.Texts("#changes td"))
	assert.Equal(t, "idea.py,-old\n,+new\n,token.txt,weight", page.Texts("#changes :is(summary, .removed, .added, p.file)"))
}

func TestARankingGoesByTheScoringOfCompare(t *testing.T) {
	c := newContest(t, files{"yaki.toml": settings})
	c.weighing("light", 0, seedsBelow(8)...)
	c.weighing("heavy", 10, seedsBelow(8)...)
	ranking, err := Rank(c.dir, ReportOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{stats.Raw, stats.Raw}, []string{ranking.Scoring, c.compare("light", "heavy", CompareOptions{}).Scoring})

	entrant, plain := history.Run{Header: history.Header{Entrant: &history.Entrant{}}}, history.Run{}
	past := openArchive(c.dir, c.observer())
	assert.Equal(t, []string{stats.Raw, stats.Raw}, []string{past.scale(entrant, plain).Scoring, past.scale(plain, entrant).Scoring})

	c = withSet(t)
	ranking, _ = c.rank(AlgorithmOptions{Name: "n", Selection: c.selecting("set")})
	compared := c.compare("n."+ranking.Algos[0].Name, "n."+ranking.Algos[1].Name, CompareOptions{})
	assert.Equal(t, []string{stats.Relative, stats.Relative}, []string{ranking.Scoring, compared.Scoring})
}

func TestAnotherCommandIsAChange(t *testing.T) {
	changes := new(archive).changes(history.Header{Solver: []string{"./solve"}}, history.Header{Solver: []string{"./rival", "-x"}})
	assert.Equal(t, []page.Setting{{Name: "command", Before: "./solve", After: "./rival -x"}}, changes.Settings)
}

func TestABenchmarkGivesWayToATopicThatEndedAfterIt(t *testing.T) {
	c := withSet(t)
	c.rank(AlgorithmOptions{Name: "n", Selection: c.selecting("set")})
	readings := 0
	games := func() *webpage.Topic {
		readings++
		return &webpage.Topic{Headline: "some games"}
	}
	headlineBeside := func(ended time.Time) string {
		report, err := Report(c.dir, ReportOptions{Match: &webpage.Topic{Headline: "a match", Ended: ended}, Games: games, Observer: c.observer()})
		require.NoError(t, err)
		return report.Headline
	}
	assert.Contains(t, headlineBeside(time.Now().Add(-time.Hour)), "30 ranks first")
	assert.Equal(t, "a match", headlineBeside(time.Now().Add(time.Hour)))
	assert.Contains(t, c.told(), "the benchmark n has a page of its own")
	assert.Equal(t, 1, readings, "the benchmark's page reads no games")

	report, err := Report(c.dir, ReportOptions{OnlyGames: true, Games: games})
	require.NoError(t, err)
	assert.Equal(t, "some games", report.Headline)
}
