package problems_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// officialFile reads a file of contest or library data, which the repository
// does not hold.
func officialFile(t testing.TB, parts ...string) string {
	dir := os.Getenv("YAKI_DATA")
	if dir == "" {
		t.Skip("YAKI_DATA is not set")
	}
	content, err := os.ReadFile(filepath.Join(append([]string{dir}, parts...)...))
	require.NoError(t, err)
	return string(content)
}

// optima returns the rows of a library's table of best known costs.
func optima(t testing.TB, library string) (rows [][]string) {
	for _, line := range strings.Split(strings.TrimSpace(officialFile(t, library, "optima.tsv")), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func number(t testing.TB, word string) float64 {
	value, err := strconv.ParseFloat(word, 64)
	require.NoError(t, err)
	return value
}

func TestStatementSamplesScoreAsStated(t *testing.T) {
	for name, want := range map[string]float64{"intro": 1079325, "ahc001": 878763579, "ahc015": 125521, "ahc032": 51308856716} {
		got, err := judge(find(t, name), officialFile(t, "samples", name+".in"), officialFile(t, "samples", name+".out"))
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestOfficialInputsAreSolved(t *testing.T) {
	for _, name := range []string{"intro", "ahc001", "ahc002", "ahc003", "ahc015", "ahc020", "ahc021", "ahc026", "ahc032", "ahc039", "ahc046"} {
		_, score := solve(t, find(t, name), officialFile(t, name, "0009.txt"), solver.Config{Iters: 5000})
		require.Positive(t, score, name)
	}
}

func TestTSPLIB(t *testing.T) {
	tsp := find(t, "tsp")
	for _, row := range optima(t, "tsplib") {
		input, optimum := officialFile(t, "tsplib", row[0]+".tsp"), number(t, row[3])
		if row[4] == "yes" {
			got, err := judge(tsp, input, officialFile(t, "tsplib", row[0]+".opt.tour"))
			require.NoError(t, err, row[0])
			require.Equal(t, optimum, got, row[0])
		}
		_, length := solve(t, tsp, input, solver.Config{Iters: 10_000})
		require.GreaterOrEqual(t, length, optimum, row[0])
		require.Less(t, length, 1.05*optimum, row[0])
	}
}

func TestQAPLIB(t *testing.T) {
	for _, row := range optima(t, "qaplib") {
		solution := strings.Replace(row[0], "tho150", "tho150.inverted", 1) + ".sln"
		got, err := judge(find(t, "qap"), officialFile(t, "qaplib", row[0]+".dat"), officialFile(t, "qaplib", solution))
		require.NoError(t, err, row[0])
		require.Equal(t, number(t, row[4]), got, row[0])
	}
}
