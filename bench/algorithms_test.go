//go:build unix

package bench

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/solver/trace"
)

const algorithmSettings = settings + "params.algo.choices = ['10', '30', 'crash']\nparams.X = {max = 9999}\n"

// withAlgorithms has a solver that scores its input, its algorithm, X and its seed, and that notes its budgets.
func withAlgorithms(t *testing.T) *contestFolder {
	c := newContest(t, files{"yaki.toml": algorithmSettings, "go.mod": testfolder.RequiresYaki, "../budgets": ""})
	c.write(files{"solve": script(`[ "$YAKI_DESCRIBE" ] && echo '{"seconds": 2}' && exit`) + c.solver(
		`printf '%s ' "$YAKI_TIME$YAKI_ITERS" >>`+filepath.Join(c.dir, "../budgets"),
		`[ "$algo" = crash ] && exit 1`,
		`echo "the-output-of-$algo"; echo "warning: slow" >&2; echo "Score = $((n + algo + X + ${YAKI_SEED:-0} + ${YAKI_ITERS:-0}))" >&2`,
	)})
	return c
}

func (c *contestFolder) budgets() string {
	defer c.write(files{"../budgets": ""})
	return testfolder.Read(c.t, c.dir, "../budgets")
}

func (c *contestFolder) tryRanking(ctx context.Context, options AlgorithmOptions) (Ranking, error) {
	options.Dir, options.Jobs, options.OnNotice = c.dir, 1, c.observer().OnNotice
	return Algorithms(ctx, options)
}

func (c *contestFolder) rank(options AlgorithmOptions) (ranking Ranking, means string) {
	c.t.Helper()
	ranking, err := c.tryRanking(c.t.Context(), options)
	require.NoError(c.t, err)
	for _, algo := range ranking.Algos {
		if algo.Mean != nil {
			means += fmt.Sprintf("%s: %v; ", algo.Name, *algo.Mean)
		}
	}
	return ranking, means
}

func TestAlgorithmsAreRankedOnTheSameCases(t *testing.T) {
	c, options, shown := withAlgorithms(t), AlgorithmOptions{Conditions: history.Conditions{Set: []string{"X=100"}}}, 0
	options.OnProgress = func(done, total int, status string) {
		assert.Equal(t, []any{shown, 12, "3 algorithms, 4 cases, 300ms each"}, []any{done, total, status})
		shown++
	}
	ranking, means := c.rank(options)
	assert.Equal(t, 13, shown)
	assert.Equal(t, "30: 131.5; 10: 111.5; ", means)
	assert.Equal(t, 4, ranking.Algos[2].Failed)
	assert.Equal(t, []history.Warning{{Message: "slow", First: "0", Cases: 4}}, ranking.Algos[0].Warnings)
	assert.Equal(t, 1, strings.Count(c.told(), "fails, first on seed 0: RE"))
	assert.Equal(t, strings.Repeat("300ms ", 12), c.budgets())
	assert.Nil(t, ranking.Page)

	_, means = c.rank(AlgorithmOptions{Algos: []string{"10", "30", "10"}, Repeats: 3, Selection: runner.Selection{Seeds: []uint64{100, 200}}})
	assert.Equal(t, "30: 181; 10: 161; ", means)
}

func TestEveryCombinationOfVariedValuesIsRanked(t *testing.T) {
	c := withAlgorithms(t)
	_, means := c.rank(AlgorithmOptions{Vary: []string{"X=1, 2,1"}, Selection: runner.Selection{Seeds: []uint64{0}}})
	assert.Equal(t, "X=2: 12; X=1: 11; ", means)
	_, means = c.rank(AlgorithmOptions{Vary: []string{"X=1,2"}, Algos: []string{"10", "30"}, Selection: runner.Selection{Seeds: []uint64{0}}})
	assert.Equal(t, "30 X=2: 32; 30 X=1: 31; 10 X=2: 12; 10 X=1: 11; ", means)
}

func TestAPageHasTheOutputsAndTakesNoFurtherRuns(t *testing.T) {
	c := withAlgorithms(t)
	ranking, means := c.rank(AlgorithmOptions{Algos: []string{"10"}, Page: true, Selection: runner.Selection{Seeds: []uint64{0}}, Conditions: history.Conditions{Budget: trace.Budget{Iters: 270}}})
	assert.Equal(t, "10: 280; ", means)
	assert.Equal(t, "270 iterations", ranking.Budget)
	assert.Equal(t, "270 ", c.budgets())
	assert.Contains(t, string(ranking.Page), "the-output-of-10")
	assert.Contains(t, string(ranking.Page), "Score = 280")
}

func TestAFolderOfInputsWithItsBestKnownScores(t *testing.T) {
	c := withAlgorithms(t)
	c.write(files{"../set/a.in": "40", "../set/b.in": "90", "../set/c.in": "1", "../set/best.txt": "a 100\nb.in 100", "../set/a.sln": "", "../set/.hidden": "", "../set/sub/x": ""})
	options := AlgorithmOptions{Algos: []string{"10"}, Selection: runner.Selection{Files: []string{filepath.Join(c.dir, "../set")}}}
	ranking, _ := c.rank(options)
	assert.Len(t, ranking.Algos[0].Cases, 3)
	assert.Equal(t, new(25.0), ranking.Algos[0].Gap)
	assert.Contains(t, c.told(), "the gap leaves out 1 of 3 cases, such as c,")
	assert.NotContains(t, c.told(), "separator")

	options.Best = filepath.Join(c.dir, "../set/mine")
	for _, odd := range []string{"7.542", "90000"} {
		c.write(files{"../set/mine": "a " + odd + "\nb 0\nc 11"})
		ranking, _ = c.rank(options)
		assert.Len(t, ranking.Algos[0].Cases, 3)
		assert.Contains(t, c.told(), "warning: the best known score of a is read as "+odd+", but 10 scores 50; write it with no separator of thousands")
	}
	c.write(files{"../set/mine": "0010 40\n30 41"})
	ranking, _ = c.rank(AlgorithmOptions{Algos: []string{"10"}, Selection: runner.Selection{Seeds: []uint64{10, 30}, Best: options.Best}})
	assert.NotNil(t, ranking.Algos[0].Gap)
	assert.Empty(t, c.told())
}

func TestARankingThatCannotBeMadeIsRefused(t *testing.T) {
	c := withAlgorithms(t)
	c.write(files{"../empty/notes.md": ""})
	var many []string
	for value := range mostVariants / 2 {
		many = append(many, fmt.Sprint(value))
	}
	for cause, options := range map[string]AlgorithmOptions{
		"not both":           {Selection: runner.Selection{Files: []string{"set"}, Seeds: []uint64{1}}},
		"has no input files": {Selection: runner.Selection{Files: []string{filepath.Join(c.dir, "../empty")}}},
		`unknown algo "20"`:  {Algos: []string{"20"}},
		"NAME=V1,V2":         {Vary: []string{"X"}},
		"X is varied twice":  {Vary: []string{"X=1", "X=2"}},
		"unknown parameter":  {Vary: []string{"Y=1"}},
		"more than 1000":     {Vary: []string{"algo=10,30,crash", "X=" + strings.Join(many, ",")}},
	} {
		_, err := c.tryRanking(t.Context(), options)
		assert.ErrorContains(t, err, cause)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := AlgorithmOptions{}
	options.OnProgress = func(int, int, string) { stop() }
	_, err := c.tryRanking(ctx, options)
	require.EqualError(t, err, "interrupted")
	for line, cause := range map[string]string{"": "no algorithms to choose from", "referee = './solve {p1} {p2}'": "this is a bot"} {
		c.write(files{"yaki.toml": settings + line})
		_, err := c.tryRanking(t.Context(), AlgorithmOptions{Algos: []string{"10"}})
		assert.ErrorContains(t, err, cause)
	}
}

func TestSpeedComparesOtherBudgetsWithTheSolversOwn(t *testing.T) {
	c, shown := withAlgorithms(t), 0
	options := SpeedOptions{Dir: c.dir, Jobs: 1, Budget: trace.Budget{Iters: 100}}
	options.OnProgress = func(done, _ int, _ string) { shown = done }
	paces, err := Speed(t.Context(), options)
	require.NoError(t, err)
	for i, gain := range []float64{-50, 0, 100, 300} {
		assert.Equal(t, []float64{speedFactors[i], gain}, []float64{paces[i].Factor, paces[i].Difference})
	}
	assert.Equal(t, 32, shown)
	c.budgets()

	c.write(files{"../big": "1000"})
	paces, err = Speed(t.Context(), SpeedOptions{Dir: c.dir, Jobs: 1, Input: filepath.Join(c.dir, "../big")})
	require.NoError(t, err)
	assert.Greater(t, paces[0].MeanA, 1000.0)
	assert.Equal(t, strings.Repeat("1s 2s 4s 8s ", speedCases), c.budgets())

	_, err = Speed(t.Context(), SpeedOptions{Dir: newContest(t, nil).dir, Budget: trace.Budget{Time: time.Second}})
	assert.ErrorContains(t, err, "only a solver that runs through solver.Main")
}
