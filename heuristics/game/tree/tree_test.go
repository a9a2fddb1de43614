package tree_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/problems/tictactoe"
)

func build(t testing.TB, start *tictactoe.Position, options tree.Options) *tree.Tree {
	built, err := tree.Build[int](start, options)
	require.NoError(t, err)
	return built
}

func TestSizesValuesAndTraces(t *testing.T) {
	for _, order := range []tree.Order{tree.DepthFirst, tree.BreadthFirst} {
		assert.Equal(t, 986_410, build(t, &tictactoe.Position{PlayOn: true}, tree.Options{Order: order}).Len())
		assert.Equal(t, 6046, build(t, &tictactoe.Position{PlayOn: true}, tree.Options{Order: order, Merge: tree.MergeEqual}).Len())
		for merge, size := range []int{549_946, 5478, 765} {
			start := &tictactoe.Position{}
			built := build(t, start, tree.Options{Order: order, Merge: tree.Merging(merge)})
			require.Equal(t, size, built.Len())
			for _, scoring := range []tree.Order{tree.AlphaBeta, 1 - order} {
				value, err := built.Score(scoring, nil)
				require.NoError(t, err)
				assert.Zero(t, value)
			}
			for n := 1; n < size; n += size / 200 {
				line, err := tree.Trace[int](built, start, n)
				require.NoError(t, err)
				position := &tictactoe.Position{}
				for _, move := range line {
					position.Play(move)
				}
				value, err := build(t, position, tree.Options{}).Score(tree.AlphaBeta, nil)
				require.NoError(t, err)
				require.Equal(t, value, built.Value(n))
			}
		}
	}
}

func TestFrames(t *testing.T) {
	built := build(t, &tictactoe.Position{}, tree.Options{})
	frames := func(order tree.Order) (steps []tree.Step) {
		_, err := built.Score(order, func(_ int, step tree.Step) { steps = append(steps, step) })
		require.NoError(t, err)
		return steps
	}
	assert.Equal(t, 1_649_837, len(frames(tree.DepthFirst)))
	assert.Equal(t, 549_946, slices.Index(frames(tree.BreadthFirst), tree.Scored))
}

func TestSavedTreeOpensWholeOrNotAtAll(t *testing.T) {
	built := build(t, &tictactoe.Position{}, tree.Options{Merge: tree.MergeSymmetric, Depth: 3})
	built.Label = "noughts"
	_, err := built.Score(tree.DepthFirst, nil)
	require.NoError(t, err)
	data, err := built.MarshalBinary()
	require.NoError(t, err)
	var loaded tree.Tree
	require.NoError(t, loaded.UnmarshalBinary(data))
	again, err := loaded.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, data, again)
	assert.Equal(t, built.Value(0), loaded.Value(0))
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i] ^= 4
		require.Error(t, loaded.UnmarshalBinary(damaged))
		require.Error(t, loaded.UnmarshalBinary(data[:i]))
	}
}

func TestLargeTreeIsRefused(t *testing.T) {
	for _, order := range []tree.Order{tree.DepthFirst, tree.BreadthFirst} {
		start := &tictactoe.Position{}
		_, err := tree.Build[int](start, tree.Options{Order: order, MaxNodes: 1000})
		require.ErrorIs(t, err, tree.ErrTooLarge)
		assert.Equal(t, "---------", start.Cells())
	}
}

func BenchmarkBuildAndScore(b *testing.B) {
	for name, order := range map[string]tree.Order{"depth-first": tree.DepthFirst, "breadth-first": tree.BreadthFirst} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := build(b, &tictactoe.Position{}, tree.Options{Order: order}).Score(order, nil)
				require.NoError(b, err)
			}
		})
	}
}
