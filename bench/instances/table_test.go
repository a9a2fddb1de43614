package instances

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/rounding"
)

func tableOf(t *testing.T, text string) (table, error) {
	path := filepath.Join(t.TempDir(), "best.txt")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return readTable(path)
}

func readBest(t *testing.T, text string) (map[string]float64, error) {
	rows, err := tableOf(t, text)
	scores := map[string]float64{}
	for name, facts := range rows {
		scores[name] = facts.Best.Value
	}
	return scores, err
}

func TestBestScoresReadAlikeInEveryForm(t *testing.T) {
	for _, text := range []string{
		"a 7542\nb 20.5",
		"\ufeff# scores\r\n a : 7542 \r\n\r\nb,20.5\r\n",
		"a 7542 # proven\nb 20.5\na 7542\n",
		"sep=,\nMy results,,\nname,Best Known\na,7542\nb,20.5\n",
		"name optimum\na\t\t7542\nb 20.5\n",
		"optimum\tname\n7542\ta\n20.5\tb\n",
		"file,note,Best,n\na,,7542,52\n\"b\",two words,20.5,29\n,,,\n",
		";name;score\n;a;7542;\n;b;20.5\n",
	} {
		scores, err := readBest(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, map[string]float64{"a": 7542, "b": 20.5}, scores, text)
	}
}

func TestDoubtfulBestScoresAreRefused(t *testing.T) {
	for _, text := range []string{"a 1\nb 7,542", "a 1\nb 7 542", "a 1\nb", "a 1\nb NaN", "name,best\nb,7,542", "name\tbest\tn\nb\t\t29"} {
		_, err := readBest(t, text)
		assert.ErrorContains(t, err, "best.txt:2: expected a name and a plain number", text)
	}
}

func TestATableCarriesSettings(t *testing.T) {
	for text, want := range map[string]Facts{
		"a 28 k=28 time_limit=1.5s":                   {Best: rounding.Number{Value: 28}, HasBest: true, Set: "k=28\n", TimeLimit: 1500 * time.Millisecond},
		"a - k=28 mode=deep":                          {Set: "k=28\nmode=deep\n"},
		"name best\na 28 k=3":                         {Best: rounding.Number{Value: 28}, HasBest: true, Set: "k=3\n"},
		"Instance,K,BKS,Time Limit,note\na,3,0,10,":   {HasBest: true, Columns: "K=3\n", TimeLimit: 10 * time.Second},
		"name\tbest\ttime_limit\tnote\na\t5\t-\tx, y": {Best: rounding.Number{Value: 5}, HasBest: true, Columns: "note=x, y\n"},
	} {
		rows, err := tableOf(t, text)
		require.NoError(t, err, text)
		got := rows["a"]
		assert.Regexp(t, `best.txt:\d$`, got.Line)
		got.Line = ""
		assert.Equal(t, want, got, text)
	}
	assert.Equal(t, []string{"k=28", "mode=very deep"}, Assignments("k=28\nmode=very deep\n").List())
}

func TestATableThatContradictsItselfIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"a one\nb 2":                  "best.txt:1: expected",
		"a 1\na 2":                    "best.txt:2: a is listed again",
		"a 1 k=2\n\na 1 k=3":          "best.txt:3: a is listed again",
		"a 1 time_limit=soon":         `best.txt:1: "soon" is not a positive time`,
		"name best time_limit\na 1 0": "best.txt:2: ",
	} {
		_, err := tableOf(t, text)
		assert.ErrorContains(t, err, cause)
	}
}
