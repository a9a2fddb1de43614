package othellolab

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/problems/othello"
)

func TestATrainingEndsByLevellingItsDepths(t *testing.T) {
	options := TrainOptions{Games: 300, Depth: 1, Compact: true, Jobs: 2}
	fitted, err := learn(t.Context(), options)
	require.NoError(t, err)
	trained, err := Train(t.Context(), options)
	require.NoError(t, err)
	middle := Endgames(1, 30, 1)[0].Board
	assert.Greater(t, trained.Weights.Evaluate(middle), fitted.Weights.Evaluate(middle), "having the move is worth more")
}

func TestAMatchIsLevelBetweenEqualsAndLostByRawWeights(t *testing.T) {
	level, err := match(t.Context(), othello.Pattern(), othello.Pattern())
	require.NoError(t, err)
	assert.InDelta(t, 0.5, level.Points, 0)

	raw, err := Train(t.Context(), TrainOptions{Games: 20, Depth: 1})
	require.NoError(t, err)
	assert.Less(t, raw.Match.High, 0.2)
}
