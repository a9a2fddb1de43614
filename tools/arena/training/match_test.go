package training

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/tools/arena/rating"
)

// challengeWith plays a challenge in which every stint has these shares.
func challengeWith(isLast bool, shares ...float64) (stints int, kept bool) {
	m := &match{test: rating.GainTest()}
	for ; m.goesOn(stints, isLast); stints++ {
		for _, share := range shares {
			m.add(share)
		}
	}
	return stints, m.test.IsGain()
}

func TestANetworkIsKeptOnlyOnEvidence(t *testing.T) {
	for name, c := range map[string]struct {
		isLast bool
		shares []float64
		stints int
		kept   bool
	}{
		"behind":                {false, []float64{0, 0.5, 0.5}, 1, false},
		"level at the last":     {true, []float64{0, 1}, lastGames / 4, false},
		"a lead in a few games": {false, []float64{1, 0.5, 0, 1}, mostStints, false},
		"a slight lead":         {true, []float64{1, 0, 1, 0, 1, 0, 1, 0, 1, 0.5}, lastGames / 20, false},
	} {
		stints, kept := challengeWith(c.isLast, c.shares...)
		assert.Equal(t, []any{c.stints, c.kept}, []any{stints, kept}, name)
	}
	stints, kept := challengeWith(true, 1, 1, 0.5, 1)
	assert.True(t, kept)
	assert.Less(t, stints, lastGames/8, "the match ends once it is decided")
}

func TestTheLastMatchEndsOnceTheNetworkIsShownToBeBehind(t *testing.T) {
	const gamesInAStint = 6
	stints, kept := challengeWith(true, 0, 0.5, 0.5)
	assert.False(t, kept)
	assert.Greater(t, stints, 1, "a poor start does not decide it")
	assert.Less(t, stints*gamesInAStint, lastGames)
}
