package othellolab

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/problems/othello"
)

func TestAMatchIsLevelBetweenEqualsAndLostByRawWeights(t *testing.T) {
	level, err := match(t.Context(), othello.Pattern(), othello.Pattern())
	require.NoError(t, err)
	assert.InDelta(t, 0.5, level.Points, 0)

	raw, err := Train(t.Context(), TrainOptions{Games: 20, Depth: 1})
	require.NoError(t, err)
	assert.Less(t, raw.Match.High, 0.2)
}
