package bench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readBest(t *testing.T, text string) (map[string]float64, error) {
	path := filepath.Join(t.TempDir(), "best.txt")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return readBestScores(path)
}

func TestBestScoresReadAlikeInEveryForm(t *testing.T) {
	for _, text := range []string{
		"a 7542\nb 20.5",
		"\ufeff# scores\r\n a : 7542 \r\n\r\nb,20.5\r\n",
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
