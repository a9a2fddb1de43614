package arena

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/internal/nim"
	"github.com/yaki/yaki/tools/arena/rating"
)

func namesOf(table rating.Table) (names []string) {
	for _, player := range table.Players {
		names = append(names, player.Name)
	}
	return names
}

func TestALeagueRanksItsPlayersByStrength(t *testing.T) {
	table, err := League(t.Context(), noughts, []string{"random", "perfect", "mcts:iters=20", "random"}, LeagueOptions{MatchOptions: MatchOptions{Games: 400}})
	require.NoError(t, err)
	assert.Equal(t, []string{"perfect", "mcts:iters=20", "random"}, namesOf(table))
	assert.Equal(t, 400, table.Games)
	assert.Greater(t, table.Players[0].Points, 0.5)

	_, err = League(t.Context(), noughts, []string{"random"}, LeagueOptions{})
	assert.ErrorContains(t, err, "and has 1")
}

func TestAFoldersLeagueGoesOnFromItsRecordAndRatesANewcomer(t *testing.T) {
	t.Parallel()
	dir := nim.Folder(t)
	require.NoError(t, Save(t.Context(), dir, "timid", SaveOptions{Set: []string{"habit=timid"}}))
	league := func(isFresh bool, further ...string) (table rating.Table, notices string) {
		options := LeagueOptions{MatchOptions: MatchOptions{Games: 24}, Fresh: isFresh}
		options.OnNotice = func(notice string) { notices += notice + "\n" }
		table, err := League(t.Context(), games.Start{Game: dir}, further, options)
		require.NoError(t, err)
		return table, notices
	}
	first, notices := league(false, "current")
	assert.Equal(t, []string{"current", "timid"}, namesOf(first))
	assert.Equal(t, 24, first.Games)
	assert.Positive(t, first.Players[0].Timing.First)
	assert.GreaterOrEqual(t, first.Repeated, 16, "there are four piles")
	assert.NotContains(t, notices, "on record")

	grown, notices := league(false, "current", "current:habit=crash")
	assert.Contains(t, notices, "24 games of these players are on record")
	assert.Equal(t, 1, strings.Count(notices, "current:habit=crash forfeits"))
	assert.Equal(t, "current:habit=crash", grown.Players[2].Name)
	assert.GreaterOrEqual(t, grown.Players[2].Games, 4)
	assert.Zero(t, grown.Players[2].Points)

	_, notices = league(true, "current")
	assert.NotContains(t, notices, "on record")
}
