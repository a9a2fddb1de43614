package arena

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/savedas"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rounds"
)

var noughts, discs = games.Start{Game: "tictactoe"}, games.Start{Game: "othello"}

// leaves is the slow twin of Leaves.
func leaves(p games.Position, depth int) (count int64) {
	if _, over := p.Outcome(); over || depth == 0 {
		return 1
	}
	for _, move := range p.Moves(nil) {
		p.Play(move)
		count += leaves(p, depth-1)
		p.Undo(move)
	}
	return count
}

func TestCounts(t *testing.T) {
	census, err := Count(noughts)
	require.NoError(t, err)
	assert.Equal(t, Census{549_946, 255_168, 131_184, 77_904, 46_080, 0, 5478, 765, 304}, census)
	for depth, want := range []int64{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800} {
		count, err := Leaves(t.Context(), discs, depth)
		require.NoError(t, err)
		assert.Equal(t, want, count)
	}
	// From here, lines soon pass and end.
	early := games.Start{Game: "othello", Position: "d3c3b3b2f5a3"}
	_, p, end, err := open(t.Context(), early, 0)
	require.NoError(t, err)
	defer end()
	count, err := Leaves(t.Context(), early, 6)
	require.NoError(t, err)
	assert.Equal(t, leaves(p, 6), count)
}

func TestEveryAlgorithmGivesOthelloTheSameValue(t *testing.T) {
	values := map[float64]bool{}
	for _, name := range games.SearchNames() {
		if name != "mcts" && name != "engine" {
			found, err := Search(t.Context(), games.Start{Game: "othello", Position: "d3c3b3b2f5a3"}, SearchOptions{AdviserOptions: games.AdviserOptions{Player: name, Depth: 5}})
			require.NoError(t, err)
			values[*found.Value] = true
		}
	}
	assert.Len(t, values, 1)
}

func saved(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o644))
	return path
}

func TestMatchboxLearns(t *testing.T) {
	for _, symmetry := range []bool{false, true} {
		for _, opponent := range []string{"perfect", "random"} {
			learned, err := Learn(t.Context(), noughts, LearnOptions{Against: opponent, Symmetry: symmetry})
			require.NoError(t, err)
			assert.NotContains(t, string(learned.File), ":-")
			m, err := Match(t.Context(), noughts, "matchbox:"+saved(t, learned.File), opponent, MatchOptions{Games: 4000})
			require.NoError(t, err)
			t.Log(symmetry, opponent, m.AsFirst)
			if opponent == "perfect" {
				assert.GreaterOrEqual(t, m.AsFirst.Draws, 1900)
				assert.Zero(t, m.Wins)
			} else {
				assert.GreaterOrEqual(t, m.AsFirst.Wins, 1700)
			}
		}
	}
}

func TestAnEmptiedBoxIsRefilled(t *testing.T) {
	learned, err := Learn(t.Context(), noughts, LearnOptions{Games: 300, Against: "perfect", Side: "both", Rewards: [3]int{-99, -99, -99}})
	require.NoError(t, err)
	var file struct{ Boxes map[string]map[string]int }
	require.NoError(t, json.Unmarshal(learned.File, &file))
	for _, box := range file.Boxes {
		assert.Equal(t, 10, slices.Max(slices.Collect(maps.Values(box))))
	}
}

func TestOpeningsReadTheSameHoweverSaved(t *testing.T) {
	g, err := games.Open(t.Context(), discs, observe.Observer{})
	require.NoError(t, err)
	for name, text := range savedas.Variants("# one\nd3c3 b3b2 F5A3 a1c1 e3\n") {
		table, err := rounds.NewTable(t.Context(), g, nil, rounds.TableOptions{Book: saved(t, []byte(text))})
		require.NoError(t, err, name)
		assert.Equal(t, []int{19, 18, 17, 9, 37, 16, 0, 2, 64, 20}, table.Pair(0).Book, name)
	}
	_, err = rounds.NewTable(t.Context(), g, nil, rounds.TableOptions{Book: saved(t, []byte("f5d6\nf5f5\n"))})
	assert.ErrorContains(t, err, `:2: move 2, "f5", is not legal`)
}

func TestFaultsLoseTheGame(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	for player, reason := range map[string]string{
		`gtp:sh -c 'while read l; do echo "= a1"; done'`: "illegal move a1", "gtp:sh -c 'read l; exit 3'": "crash", "gtp:sleep 1000": "time-out",
		"codingame:sleep 1000": "time-out",
	} {
		options := MatchOptions{Games: 2, Jobs: 2, Openings: saved(t, []byte("f5d6"))}
		if player == "gtp:sleep 1000" {
			options.Timeout = 2 * time.Second
		}
		m, err := Match(t.Context(), discs, "random", player, options)
		require.NoError(t, err)
		assert.Equal(t, Tally{Wins: 2}, m.Tally)
		require.Len(t, m.Forfeits, 2)
		assert.Equal(t, "B", m.Forfeits[1].Player)
		assert.Contains(t, m.Forfeits[1].Reason, reason)
	}
}

func TestEngineBeatsRhinoAndPatternsBeatClassic(t *testing.T) {
	m, err := Match(t.Context(), discs, "negascout:depth=2", "negascout:depth=2,eval=classic", MatchOptions{Games: 60})
	require.NoError(t, err)
	assert.Greater(t, m.Points, 0.9)
	if _, err := exec.LookPath("/usr/games/gtp-rhino"); err != nil {
		t.Skip(err)
	}
	m, err = Match(t.Context(), discs, "engine:iters=30000", "gtp:gtp-rhino -b 0 -l 1", MatchOptions{Games: 6})
	require.NoError(t, err)
	assert.Empty(t, m.Forfeits)
	assert.GreaterOrEqual(t, m.Wins, 5)
}

func TestEloIntervalCoversEqualPlayers(t *testing.T) {
	misses := 0
	for seed := range uint64(200) {
		m, err := Match(t.Context(), noughts, "random", "random", MatchOptions{Games: 60, Seed: seed})
		require.NoError(t, err)
		if *m.Low > 0 || *m.High < 0 {
			misses++
		}
	}
	assert.InDelta(t, 9, misses, 8)
}

func TestAnEngineIsAskedToQuit(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	heard := saved(t, nil)
	engine := `gtp:sh -c 'while read l; do echo "$l" >> ` + filepath.ToSlash(heard) + `; printf "= a1\n\n"; done'`
	_, err := Match(t.Context(), discs, "random", engine, MatchOptions{Games: 1})
	require.NoError(t, err)
	commands, err := os.ReadFile(heard)
	require.NoError(t, err)
	assert.Regexp(t, `quit\n$`, string(commands))
}

func TestRepeatedGamesAreNoEvidence(t *testing.T) {
	m, err := Match(t.Context(), discs, "negascout:depth=3", "negascout:depth=1", MatchOptions{Games: 400, Openings: saved(t, []byte("f5d6")), SPRT: &[2]float64{0, 10}})
	require.NoError(t, err)
	assert.Equal(t, m.Games()-2, m.Repeated)
	assert.Equal(t, "unclear", m.Verdict)
}
