//go:build unix

package rounds

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
)

func TestADuelOfRoundsThatAllEndAlikeIsDoubtedAndATestEndsIt(t *testing.T) {
	t.Parallel()
	s := sit(t, auction(t))
	for _, c := range []struct{ games, doubts int }{{18, 0}, {20, 1}} {
		_, _, err := s.play(t, c.games)
		require.NoError(t, err)
		assert.Equal(t, c.doubts, s.told("every round ended alike"))
	}
	assert.Zero(t, s.told("repeat earlier ones"))

	s.duel.Test = &rating.SPRT{Elo1: 400}
	played, score, err := s.play(t, 100)
	require.NoError(t, err)
	assert.Equal(t, []any{rating.H1, 2 * len(played)}, []any{s.duel.Test.Verdict(), score.Games})
	assert.Less(t, score.Games, 20)
}

func TestARoundThatIsCutShortIsNoEvidenceForATest(t *testing.T) {
	t.Parallel()
	s := sit(t, auction(t))
	s.duel.Test = rating.GainTest()
	_, _, err := s.play(t, 1)
	require.NoError(t, err)
	assert.Zero(t, s.duel.Test.LLR())
}

func TestATableDealsItsBookAndItsSeeds(t *testing.T) {
	g, err := games.Open(t.Context(), games.Start{Game: "tictactoe"}, observe.Observer{})
	require.NoError(t, err)
	tableOf := func(book string, options TableOptions) (*Table, error) {
		options.Book = filepath.Join(testfolder.New(t, testfolder.Files{"book": book}), "book")
		return NewTable(t.Context(), g, nil, options)
	}
	table, err := tableOf("# two lines\n% of play\n\na1 b2\nb2\n", TableOptions{Seed: 1, Jobs: 1})
	require.NoError(t, err)
	assert.ElementsMatch(t, [][]int{{0, 4}, {4}}, [][]int{table.Pair(2).Book, table.Pair(3).Book})
	assert.Equal(t, []any{uint64(0x1e3779b9 + 2), 2}, []any{table.Pair(2).Seed, table.Batch()})
	for book, want := range map[string]string{"# none": "has no openings", "a1\na1 a1": "book:2: "} {
		_, err = tableOf(book, TableOptions{})
		assert.ErrorContains(t, err, want)
	}
	_, err = tableOf("a1", TableOptions{Machines: cluster.Machines{Listen: "127.0.0.1:0"}})
	assert.ErrorContains(t, err, "workers need a contest folder")
}

func TestOnlyTheProgramsThatAreNotSavedAreKeptWithTheirGames(t *testing.T) {
	t.Parallel()
	dir := auction(t)
	s := sit(t, dir)
	name, err := s.KeepGames("match")
	require.NoError(t, err)
	home := s.Game.(*games.Folder).Home()
	kept, err := StoredProgram(home, name, games.SeatRecord{Name: games.Current, Bot: s.duel.A.Bot})
	require.NoError(t, err)
	assert.Equal(t, s.duel.A.Bot.Program, kept.Content())

	require.NoError(t, games.Save(t.Context(), dir, "v1", nil, observe.Observer{}))
	_, err = StoredProgram(home, "match9", games.SeatRecord{Name: "v1:x=1", Bot: s.duel.A.Bot})
	assert.NoError(t, err)
	_, err = StoredProgram(home, "match9", games.SeatRecord{Name: "v1", Bot: s.duel.B.Bot})
	assert.ErrorContains(t, err, "is not stored any longer")
}
