package othellolab

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/savedas"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver/trace"
)

func dataPath(t testing.TB, name string) string {
	if os.Getenv("YAKI_DATA") == "" {
		t.Skip("YAKI_DATA is not set")
	}
	return filepath.Join(os.Getenv("YAKI_DATA"), "othello", name)
}

func ffo(t testing.TB, numbers string) []Puzzle {
	text, err := os.ReadFile(dataPath(t, "fforum-"+numbers+".obf"))
	require.NoError(t, err)
	puzzles, err := ReadPuzzles(numbers, string(text))
	require.NoError(t, err)
	return puzzles
}

func requireSolved(t testing.TB, puzzles []Puzzle, threads int) (nodes int64) {
	solved := 0
	require.NoError(t, Solve(t.Context(), puzzles, EngineOptions{Threads: threads}, func(s Solution) {
		move, _ := othello.ParseSquare(s.Move)
		require.Contains(t, puzzles[solved].Scores, move)
		require.Empty(t, s.Mismatch, "line %d", s.Line)
		solved, nodes = solved+1, nodes+s.Nodes
	}))
	require.Equal(t, len(puzzles), solved)
	return nodes
}

func TestSolvesFFO(t *testing.T) {
	puzzles := slices.DeleteFunc(slices.Concat(ffo(t, "1-19"), ffo(t, "20-39")), func(p Puzzle) bool { return p.Empties() > 20 })
	requireSolved(t, puzzles, 1)
	requireSolved(t, puzzles, 2)
}

func BenchmarkFFO40To44(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(requireSolved(b, ffo(b, "40-59")[:5], 1)), "nodes")
	}
}

func TestOrderingSavesNodes(t *testing.T) {
	puzzles := Endgames(8, 14, 1)
	none, err := costOf(t.Context(), puzzles, EngineOptions{}, othello.Ordering{})
	require.NoError(t, err)
	full, err := costOf(t.Context(), puzzles, EngineOptions{}, othello.DefaultOrdering())
	require.NoError(t, err)
	assert.Less(t, 4*full.Nodes, none.Nodes)
	assert.Greater(t, full.FirstCuts, none.FirstCuts)
}

func TestPuzzlesReadTheSameHoweverSaved(t *testing.T) {
	const text = "% a comment\n" + "---------------------------OX------XO--------------------------- X; D3:+0; C4:+0;\nf5 d6 C3\n"
	for name, saved := range savedas.Variants(text) {
		decoded, err := contest.DecodeText([]byte(saved))
		require.NoError(t, err)
		puzzles, err := ReadPuzzles(name, string(decoded))
		require.NoError(t, err)
		require.Len(t, puzzles, 2, name)
		assert.Equal(t, othello.Start(), puzzles[0].Board, name)
		assert.Equal(t, map[int]int{19: 0, 26: 0}, puzzles[0].Scores, name)
		assert.Equal(t, othello.Start().Play(37).Play(43).Play(18), puzzles[1].Board, name)
	}
}

func TestGTP(t *testing.T) {
	// After these, Black must pass.
	const moves = "play B d3\nplay WHITE C3\nplay b b3\nplay w b2\nplay black f5\nplay W a3\nplay b a1\nplay w c1\n"
	for script, want := range map[string]string{
		"7 name # comment\r\n\nboardsize 6\nfly\nquit\nname\n": "=7 yaki|? unacceptable size|? unknown command|= ",
		"play w f5\nplay b a1\nplay b pass\nplay x f5\nundo":   "? illegal move: it is the other colour's turn|? illegal move|? illegal move|? syntax error|? cannot undo",
		moves + "play b PASS\nplay w e3\nfinal_score":          "= |= |? cannot score",
		moves + "play w e3\nundo\ngenmove b":                   "= |= |= pass",
		"play b e6\nplay w f4\nplay b e3\nplay w f6\nplay b g5\nplay w d6\nplay b e7\nplay w f5\ngenmove b\nfinal_score\ngenmove w\ngenmove b": "= c5|= B+64|= pass|= pass",
	} {
		var out strings.Builder
		require.NoError(t, GTP(t.Context(), strings.NewReader(script), &out, GTPOptions{Depth: 2, EngineOptions: EngineOptions{TableMiB: 1}}))
		replies := strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n\n"), "\n\n", "|")
		if strings.Count(script, "play") > 7 {
			replies = strings.TrimPrefix(replies, strings.Repeat("= |", 8))
		}
		assert.Equal(t, want, replies)
	}
}

func TestTrainingResumesToTheSameWeights(t *testing.T) {
	options := TrainOptions{Games: 1100, Depth: 1, Compact: true, State: t.TempDir()}
	whole, err := Train(t.Context(), options)
	require.NoError(t, err)
	stored, err := filepath.Glob(filepath.Join(options.State, "*"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(stored[1]))
	options.Jobs = 3
	resumed, err := Train(t.Context(), options)
	require.NoError(t, err)
	assert.Equal(t, whole.Weights.File(), resumed.Weights.File())
	require.NoError(t, os.Truncate(stored[0], 1000))
	_, err = Train(t.Context(), options)
	assert.ErrorContains(t, err, "is damaged")
}

func TestWTHOR(t *testing.T) {
	a, err := readWTHOR([]string{dataPath(t, "wthor")})
	require.NoError(t, err)
	assert.Len(t, a.games, 37_553)
	assert.Less(t, errorOn(othello.Pattern(), a.solved), 8.5)
	file, err := os.ReadFile(dataPath(t, "wthor/WTH_1977.wtb"))
	require.NoError(t, err)
	add := func(content []byte) error {
		path := filepath.Join(t.TempDir(), "games.wtb")
		require.NoError(t, os.WriteFile(path, content, 0o600))
		return a.add(path)
	}
	require.ErrorContains(t, add(file[:len(file)-1]), "promises 12 games")
	const thirdMoveOfSecondGame = 16 + 68 + 10
	file[thirdMoveOfSecondGame] = 11
	require.ErrorContains(t, add(file), "game 2: move 3, a1, is illegal")
}

func TestTuneWithEachAlgorithm(t *testing.T) {
	for _, algo := range []string{"climb", "anneal", "genetic"} {
		tuned, err := Tune(t.Context(), TuneOptions{Algo: algo, Budget: trace.Budget{Iters: 40}, Cases: 10, Depth: 1})
		require.NoError(t, err)
		assert.Greater(t, tuned.Tuned, 50.0, algo)
		loaded, err := othello.ReadEvaluator(tuned.File)
		require.NoError(t, err)
		assert.Equal(t, squaresOf(tuned.Weights), loaded)
	}
	tuned, err := Tune(t.Context(), TuneOptions{Target: "ordering", Algo: "climb", Budget: trace.Budget{Iters: 20}, Cases: 3, Empties: 12})
	require.NoError(t, err)
	assert.Positive(t, tuned.Tuned)
}
