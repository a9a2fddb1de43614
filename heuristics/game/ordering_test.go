package game_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/problems/tictactoe"
	"github.com/yaki/yaki/solver"
)

// market is a game in which players take goods in turn. The best are listed last, and lines transpose.
type market struct {
	taken [2]uint64
	turn  int
}

const goods = 12

func (m *market) Turn() int            { return m.turn }
func (m *market) Outcome() (int, bool) { return m.Evaluate(), m.taken[0]|m.taken[1] == 1<<goods-1 }

func (m *market) Play(good int) {
	m.taken[m.turn] ^= 1 << good
	m.turn = 1 - m.turn
}

func (m *market) Undo(good int) {
	m.turn = 1 - m.turn
	m.taken[m.turn] ^= 1 << good
}

func (m *market) Moves(list []int) []int {
	for good := range goods {
		if (m.taken[0]|m.taken[1])>>good&1 == 0 {
			list = append(list, good)
		}
	}
	return list
}

func (m *market) Evaluate() (lead int) {
	for good := range goods {
		lead += good * good * (int(m.taken[m.turn]>>good&1) - int(m.taken[1-m.turn]>>good&1))
	}
	return lead + int(solver.Scramble(m.taken[m.turn]<<goods|m.taken[1-m.turn])%30)
}

type hashedMarket struct{ market }

func (m *hashedMarket) Hash() uint64 { return m.taken[0]<<goods | m.taken[1] }

type rankedMarket struct {
	market
	sign int
}

func (m *rankedMarket) Rank(good int) int { return m.sign * good }

func nodesOf(t *testing.T, name string, g game.Game[int], options game.Options) float64 {
	if options.Depth == 0 {
		options.Depth = 6
	}
	run := budget(1e9)
	result, err := exact[name](run, g, options)
	require.NoError(t, err)
	require.Equal(t, []int64{int64(options.Depth), result.Nodes}, []int64{int64(result.Depth), run.Iters()})
	return float64(result.Nodes)
}

func TestEachWayToOrderMovesSavesNodes(t *testing.T) {
	plain := nodesOf(t, "alphabeta", &market{}, game.Options{Plain: true})
	learned := nodesOf(t, "alphabeta", &market{}, game.Options{})
	ranked := nodesOf(t, "alphabeta", &rankedMarket{sign: 1}, game.Options{})
	misled := nodesOf(t, "alphabeta", &rankedMarket{sign: -1}, game.Options{})
	hashed := nodesOf(t, "alphabeta", &hashedMarket{}, game.Options{})

	assert.Less(t, learned, plain/20, "killers and history")
	assert.Less(t, ranked, learned)
	assert.Greater(t, misled, 5*learned)
	assert.Less(t, hashed, 0.7*learned)
	assert.Equal(t, plain, nodesOf(t, "alphabeta", &hashedMarket{}, game.Options{Plain: true}))
	assert.Equal(t, plain, nodesOf(t, "maxmin", &market{}, game.Options{Plain: true}))
}

// roughMarket has an evaluation that foretells the next one only roughly.
type roughMarket struct{ hashedMarket }

func (m *roughMarket) Evaluate() int {
	return m.market.Evaluate() + int(solver.Scramble(m.Hash())%150)
}

func TestNullWindowsSaveNodes(t *testing.T) {
	options := game.Options{Depth: 8}
	full := nodesOf(t, "alphabeta", &roughMarket{}, options)
	assert.Less(t, nodesOf(t, "negascout", &roughMarket{}, options), full)
	assert.Less(t, nodesOf(t, "mtdf", &roughMarket{}, options), full)
}

func TestAMemoryCarriesItsTableToTheNextSearch(t *testing.T) {
	options := game.Options{Memory: &game.Memory{Entries: 1 << 14}}
	first := nodesOf(t, "alphabeta", &hashedMarket{}, options)
	assert.Less(t, nodesOf(t, "alphabeta", &hashedMarket{}, options), 0.8*first)
}

func TestALineIsAsLongAsTheSearchIsDeep(t *testing.T) {
	for _, name := range []string{"alphabeta", "negascout", "mtdf"} {
		g, options := &hashedMarket{}, game.Options{Depth: 6, Memory: &game.Memory{Entries: 1 << 14}}
		for range 2 { // the second time the table cuts the line off
			result, err := exact[name](budget(1e9), g, options)
			require.NoError(t, err)
			assert.Len(t, result.Line, 6, name)
			assert.False(t, result.Exact)
			assert.Zero(t, g.market)
		}
	}
}

func TestAnUnfinishedPassCountsOnlyWithABetterMove(t *testing.T) {
	changedMind := 0
	for seed := range uint64(40) {
		g := &hashedMaze{maze{seed: seed}}
		for _, name := range []string{"alphabeta", "mtdf", "negamax"} {
			for iters := int64(20); iters < 100; iters += 3 {
				options := game.Options{Memory: &game.Memory{Entries: 256}}
				cut, err := exact[name](budget(iters), g, options)
				require.NoError(t, err)
				require.Positive(t, cut.Depth)
				whole, err := exact[name](budget(1e9), g, game.Options{Depth: cut.Depth, Memory: &game.Memory{Entries: 256}})
				require.NoError(t, err)
				if cut.Move == whole.Move {
					require.Equal(t, whole.Value, cut.Value)
					continue
				}
				changedMind++
				require.Greater(t, valueAfter(g, cut.Move, g.Turn(), cut.Depth+1), valueAfter(g, whole.Move, g.Turn(), cut.Depth+1))
			}
		}
	}
	assert.Positive(t, changedMind)
}

// broken is a heap that goes wrong once few stones are left.
type broken struct {
	Heap
	flaw string
}

func (b *broken) Turn() int {
	if b.flaw == "turn" && b.stones < 5 {
		return 2
	}
	return b.turn
}

func (b *broken) Moves(list []int) []int {
	if b.flaw == "moves" && b.stones < 5 {
		return list
	}
	return b.Heap.Moves(list)
}

func (b *broken) Outcome() (int, bool) {
	if b.flaw == "huge" {
		return math.MinInt, b.stones == 0
	}
	return b.Heap.Outcome()
}

func TestBrokenRulesAreNamed(t *testing.T) {
	for _, search := range []search{exact["minimax"], exact["negascout"], game.MCTS[int, game.Game[int]]} {
		for _, stones := range []int{4, 9} {
			for flaw, want := range map[string]string{"turn": "must return 0 or 1, not 2", "moves": "list a pass as a move"} {
				_, err := search(budget(1000), &broken{Heap{stones: stones}, flaw}, game.Options{})
				assert.ErrorContains(t, err, want)
			}
		}
		_, err := search(budget(1000), &Heap{}, game.Options{})
		assert.ErrorIs(t, err, game.ErrOver)
		result, err := search(budget(1000), &broken{Heap{stones: 6}, "huge"}, game.Options{})
		require.NoError(t, err)
		assert.Equal(t, 2, result.Move)
	}
	for _, depth := range []int{-1, game.MaxDepth + 1} {
		_, err := game.NegaScout(budget(1), &tictactoe.Position{}, game.Options{Depth: depth})
		assert.ErrorContains(t, err, "the depth must be")
	}
}
