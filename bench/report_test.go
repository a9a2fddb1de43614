//go:build unix

package bench

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/browsertest"
)

func TestAReportSaysWhatCompareSaysAndWhatDifferedBetweenTwoRuns(t *testing.T) {
	c := newContest(t, files{"yaki.toml": settings + "params.heat = {max = 99}", "idea.py": "keep\nold\n", "token.txt": "first secret"})
	c.weighing("light", 0, seedsBelow(8)...)
	c.write(files{"weight": "10", "idea.py": "keep\nnew\n", "token.txt": "second secret"})
	options := RunOptions{Name: "heavy", Note: "more weight", Selection: runner.Selection{Seeds: seedsBelow(8)}}
	options.Set, options.Iters = []string{"heat=10"}, 5
	c.run(options)
	report, err := Report(c.dir, ReportOptions{})
	require.NoError(t, err)
	assert.NotContains(t, string(report.HTML), "secret")

	page, compared := browsertest.Show(t, report.HTML), c.compare("light", "heavy", CompareOptions{})
	assert.Contains(t, page.Texts("#verdict"), "heavy is "+compared.Verdict+" than light: a gain of "+compared.GainText())
	assert.Equal(t, "note,–,more weight,budget,the solver's own time,5 iterations,heat,the default,10", page.Texts("#changes td"))
	assert.Equal(t, "idea.py,-old\n,+new\n,token.txt,weight", page.Texts("#changes :is(summary, .removed, .added, p.file)"))
}
