package rounds

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/tools/arena/games"
)

func TestEveryPlayerGetsEverySeat(t *testing.T) {
	players, seen := []string{"a", "b", "c"}, map[string]map[int]bool{"a": {}, "b": {}, "c": {}}
	for shift := range players {
		for seat, player := range Seated(players, shift) {
			seen[player][seat] = true
		}
	}
	for _, seats := range seen {
		assert.Len(t, seats, len(players))
	}
}

func TestARoundRepeatsAnotherIfTheSameSeatsPlayedTheSameGames(t *testing.T) {
	round := func(a, b string, signatures ...string) Round {
		r := Round{Players: []string{a, b}}
		for _, signature := range signatures {
			r.Games = append(r.Games, games.Played{Signature: signature})
		}
		return r
	}
	assert.NotEmpty(t, round("a", "b", "x", "y").Signature())
	assert.Equal(t, round("a", "b", "x", "y").Signature(), round("b", "a", "y", "x").Signature())
	assert.NotEqual(t, round("a", "b", "x", "y").Signature(), round("a", "b", "y", "x").Signature())
	assert.Empty(t, round("a", "b", "x", "").Signature(), "its moves are not known")
}
