package tables

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/stats"
)

func place(name string, gap *float64, rows ...stats.Row) stats.Place {
	return stats.Place{Standing: stats.Standing{Name: name, Gap: gap, Instances: rows}}
}

var sample = stats.Ranking{Minimize: true, Algos: []stats.Place{
	place("tabu", new(0.5),
		stats.Row{Instance: "G14", BestKnown: new(3064.0), Repeats: 4, Best: new(3060.0), Mean: new(3094.64), Deviation: new(2.25), Gap: new(1.0),
			Hits: new(1), SecondsToTarget: new(0.25), ExpectedSeconds: new(6.25), IsRecord: true, Verdict: stats.Ahead, Solution: "out/G14.txt"},
		stats.Row{Instance: "G2", BestKnown: new(0.0), Repeats: 4, Best: new(0.0), Mean: new(0.0), Deviation: new(0.0), Gap: new(0.0), Hits: new(4), SecondsToTarget: new(0.01)}),
	place("climb", nil,
		stats.Row{Instance: "G14", BestKnown: new(3064.0), Repeats: 4, Failed: 1, Best: new(3100.0), Hits: new(0), Verdict: stats.Behind},
		stats.Row{Instance: "G2", BestKnown: new(0.0), Repeats: 4, Best: new(1.0), Mean: new(1.5), Deviation: new(0.5), Gap: new(150.0), Hits: new(0)}),
}}

func written(t *testing.T, format Format, ranking stats.Ranking) string {
	var text strings.Builder
	require.NoError(t, Write(&text, format, ranking))
	return text.String()
}

func TestTheTableInEachFormat(t *testing.T) {
	assert.Equal(t, `instance  best known  algorithm    best     mean  deviation       gap  hits  to target  failed  verdict
G2                 0  tabu            0      0.0        0.0    0.000%   4/4    0.010 s
                      climb           1      1.5        0.5  150.000%   0/4          -
G14            3,064  tabu       *3,060  3,094.6        2.2    1.000%   1/4    0.250 s          ahead
                      climb       3,100        -                    -   0/4          -     1/4  behind
A score with * beats the best known one.
Where the best known score is 0, each point away from it counts as a gap of 100%.
An algorithm that has failed on an instance has no mean there, and no gap there or over the set.
`, written(t, Text, sample))

	squeezed := func(format Format) string { return strings.Join(strings.Fields(written(t, format, sample)), " ") }
	assert.Contains(t, squeezed(Markdown), `| verdict | | :------- | ---------: | :-------- |`)
	assert.Contains(t, squeezed(Markdown), `| G14 | 3,064 | tabu | \*3,060 | **3,094.6** | 2.2 | 1.000% | 1/4 | 0.250 s | | ahead |`)
	assert.Contains(t, squeezed(Markdown), `| | | climb | 1 | 1.5 |`)
	assert.Contains(t, squeezed(Markdown), `| all | | tabu | | | | 0.500% | 5/8 | | | | | | | climb | | | | | 0/8 |`)
	assert.Contains(t, squeezed(LaTeX), `\begin{tabular}{lrlrrrrrrrl} \hline instance & best known`)
	assert.Contains(t, squeezed(LaTeX), `\\ \hline G14 & 3,064 & tabu & {*}3,060 & \textbf{3,094.6} & 2.2 & 1.000\% & 1/4 & 0.250 s & & ahead \\ & & climb & 3,100 & -- &`)
	assert.Contains(t, written(t, CSV, sample), "\nG14,tabu,3064,4,0,3060,3094.64,2.25,1,1,0.25,6.25,true,ahead,out/G14.txt\nG14,climb,3064,4,1,3100,,,,0,,,false,behind,\n")
}

func TestCaveatsStandUnderTheTable(t *testing.T) {
	unfair := sample
	unfair.Caveats = []string{"a_b took longer."}
	assert.Contains(t, written(t, LaTeX, unfair), "\n% a\\_b took longer.\n")
	assert.Equal(t, "0.000%", GapText(new(-1e-9)))
}

func TestTheHighestMeanLeadsWhereScoresAreGains(t *testing.T) {
	gains := sample
	gains.Minimize = false
	assert.Contains(t, written(t, Markdown, gains), "**1.5**")
}

func TestNamesStayText(t *testing.T) {
	const name = `=a_b|<i>\x & 5% {#}`
	odd := stats.Ranking{Algos: []stats.Place{place(name, nil, stats.Row{Instance: name, Repeats: 1, Best: new(0.125), Mean: new(0.125)})}}
	assert.Equal(t, 2, strings.Count(written(t, Markdown, odd), `=a\_b\|&lt;i>\\x &amp; 5% {#}`))
	assert.Equal(t, 2, strings.Count(written(t, LaTeX, odd), `=a\_b\textbar{}\textless{}i\textgreater{}\textbackslash{}x \& 5\% \{\#\}`))
	assert.NotContains(t, written(t, Text, odd), "gap")
	assert.Contains(t, written(t, Text, odd), "0.1250000")
	cells, err := csv.NewReader(strings.NewReader(written(t, CSV, odd))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"'" + name, "'" + name}, cells[1][:2])
}

func TestAFormatIsKnownByItsName(t *testing.T) {
	format, err := ParseFormat("LaTeX")
	require.NoError(t, err)
	assert.Equal(t, LaTeX, format)
	_, err = ParseFormat("html")
	assert.ErrorContains(t, err, "choose from text, markdown, csv, latex")
}

func TestASetWithNoTargetHasNoTotals(t *testing.T) {
	unknown := stats.Ranking{Algos: []stats.Place{place("tabu", nil, stats.Row{Instance: "G1", Repeats: 1}, stats.Row{Instance: "G2", Repeats: 1})}}
	assert.NotContains(t, written(t, Markdown, unknown), "0/0")
}
