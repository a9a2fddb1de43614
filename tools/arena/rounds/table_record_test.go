//go:build unix

package rounds

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/scaffold"
)

func keptIn(t *testing.T, dir string) *sitting {
	s := sit(t, dir)
	require.NoError(t, s.Keep(t.Context(), history.Store{Dir: yakidir.Of(dir).League()}, false))
	return s
}

func TestARecordBelongsToItsTermsAndToWhetherTheRefereeTakesASeed(t *testing.T) {
	t.Parallel()
	s := sit(t, auction(t))
	f, store := folder{s.Game.(*games.Folder)}, history.Store{Dir: t.TempDir()}
	names := map[string]bool{s.recordName(f, store): true}
	for _, change := range []func(){func() { f.Referee.TakesNoSeed = true }, func() { s.Timeout = time.Hour }, func() { s.book = [][]int{{1}} }} {
		change()
		names[s.recordName(f, store)] = true
	}
	assert.Len(t, names, 4)
}

func TestRoundsUnderOtherRulesAreCountedAndLeftOut(t *testing.T) {
	t.Parallel()
	dir := auction(t)
	s := keptIn(t, dir)
	played, _, err := s.play(t, 2)
	require.NoError(t, err)
	assert.Len(t, played[0].Games[0].Timings, 2)
	s.rules = "other"
	require.NoError(t, s.write(played[0]))
	s.Close()
	s = keptIn(t, dir)
	assert.Equal(t, []int{1, 1}, []int{len(s.Recorded), s.told("1 rounds on record were played under other rules")})
}

func TestAFoldersOwnRulesAndItsBotsAreKnownByThemselves(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "game"}))
	f, err := games.OpenFolder(t.Context(), games.Start{Game: dir}, observe.Observer{})
	require.NoError(t, err)
	defer f.Close()
	var players []*games.Entrant
	for _, description := range []string{"current:iters=300", "random"} {
		player, err := games.Enter(t.Context(), f, description, games.Clock{})
		require.NoError(t, err)
		players = append(players, player)
	}
	identity := players[0].Identity
	table, err := NewTable(t.Context(), f, players, TableOptions{Jobs: 3})
	require.NoError(t, err)
	defer table.Close()
	require.NoError(t, table.Keep(t.Context(), history.Store{Dir: yakidir.Of(dir).League()}, false))
	rules, err := f.RulesHash(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []any{rules, identity, 6}, []any{table.rules, players[0].Identity, table.Batch()})
	score, err := table.Duel(t.Context(), Duel{A: players[0], B: players[1], Games: 10, Hear: func(int, Round) error { return nil }})
	require.NoError(t, err)
	assert.Greater(t, score.Points, 0.75)
}

func TestATableRefusesABotThatCannotStartAndABookUnderAReferee(t *testing.T) {
	t.Parallel()
	s := sit(t, auction(t))
	missing := &games.Entrant{Name: "ghost", Bot: &games.Bot{Words: []string{"./no-such-bot"}}}
	_, err := NewTable(t.Context(), s.Game, []*games.Entrant{missing}, TableOptions{})
	assert.ErrorContains(t, err, "ghost cannot start")
	_, err = NewTable(t.Context(), s.Game, nil, TableOptions{Book: "book"})
	assert.ErrorContains(t, err, "the referee sets up each game")
}

func TestArchivesAreNumberedOnFromTheLatest(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(archivesOf(dir), "match7"), 0o777))
	archive, err := NewArchive(dir, "match")
	require.NoError(t, err)
	assert.Equal(t, "match8", archive.Name)
}
