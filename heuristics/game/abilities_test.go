package game_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
)

// loudMaze calls its even steps loud.
type loudMaze struct{ hashedMaze }

func (m *loudMaze) LoudMoves(list []int) []int {
	return append(list, slices.DeleteFunc(m.Moves(nil), func(step int) bool { return (step+m.at)%2 == 1 })...)
}

// quietValue is the slow twin of a search with quiescence, for the player to move.
func quietValue(m *loudMaze, depth int) int {
	if outcome, over := m.Outcome(); over {
		return outcome
	}
	moves, best, turn := m.Moves(nil), math.MinInt, m.Turn()
	if loud := m.LoudMoves(nil); depth == 0 && len(loud) < len(moves) {
		moves, best = loud, m.Evaluate()
	}
	for _, move := range moves {
		m.Play(move)
		best = max(best, (1-2*(turn^m.Turn()))*quietValue(m, max(0, depth-1)))
		m.Undo(move)
	}
	return best
}

func TestEverySearchFollowsTheLoudMoves(t *testing.T) {
	changed := 0
	for seed := range uint64(200) {
		m, depth := &loudMaze{hashedMaze{maze{seed: seed}}}, 1+int(seed%4)
		want := quietValue(m, depth)
		if want != value(m, m.Turn(), depth) {
			changed++
		}
		for name, search := range exact {
			result, err := search(budget(1e9), m, game.Options{Depth: depth, Plain: seed%5 == 0})
			require.NoError(t, err)
			require.Equal(t, want, result.Value, "%s, seed %d", name, seed)
			requireLegal(t, m, result)
		}
	}
	assert.Greater(t, changed, 100)
}

// din is a game of nothing but loud moves, which never ends.
type din struct{ textbook }

func (*din) Outcome() (int, bool)       { return 0, false }
func (*din) Moves(list []int) []int     { return append(list, 0) }
func (*din) LoudMoves(list []int) []int { return append(list, 0) }

func TestLoudMovesEndWithTheBudgetOrTheGreatestDepth(t *testing.T) {
	for iters, nodes := range map[int64]int64{20: 20, 1e6: game.MaxDepth + 1} {
		position := &din{}
		result, err := game.NegaScout[int](budget(iters), position, game.Options{Depth: 1})
		require.NoError(t, err)
		assert.Equal(t, nodes, result.Nodes)
		assert.Empty(t, position.path)
	}
}

// decisiveMaze has estimates that are too large, and outcomes that are too small.
type decisiveMaze struct {
	hashedMaze
	isDecisive bool
}

func (m *decisiveMaze) QuickWins() bool { return m.isDecisive }
func (m *decisiveMaze) Evaluate() int   { return m.hashedMaze.Evaluate() * 1e12 }

// timedValue is the slow twin of a whole search that counts the moves to a win.
func timedValue(g game.Game[int], ply int) int {
	if outcome, over := g.Outcome(); over {
		return max(-1, min(1, outcome)) * (game.Win - ply)
	}
	best, turn := math.MinInt, g.Turn()
	for _, move := range g.Moves(nil) {
		g.Play(move)
		best = max(best, (1-2*(turn^g.Turn()))*timedValue(g, ply+1))
		g.Undo(move)
	}
	return best
}

func TestADecisiveGameIsWonQuicklyAndLostSlowlyFromTurnToTurn(t *testing.T) {
	for seed := range uint64(150) {
		for name, search := range exact {
			m, options := &decisiveMaze{hashedMaze{maze{seed: seed}}, true}, game.Options{Memory: &game.Memory{}}
			for _, over := m.Outcome(); !over; _, over = m.Outcome() {
				result, err := search(budget(1e5), m, options)
				require.NoError(t, err)
				require.True(t, result.Exact)
				require.Equal(t, timedValue(m, 0), result.Value, "%s, seed %d", name, seed)
				m.Play(result.Move)
			}
		}
	}
}

type decisiveMarket struct {
	hashedMarket
	isDecisive bool
}

func (m *decisiveMarket) QuickWins() bool { return m.isDecisive }

func TestOnlyADecisiveGameUsesDeeperEntries(t *testing.T) {
	nodesAfterADeeperSearch := func(isDecisive bool) float64 {
		m, memory := &decisiveMarket{isDecisive: isDecisive}, &game.Memory{}
		nodesOf(t, "negascout", m, game.Options{Depth: 6, Memory: memory})
		return nodesOf(t, "negascout", m, game.Options{Depth: 4, Memory: memory})
	}
	assert.Less(t, 5*nodesAfterADeeperSearch(true), nodesAfterADeeperSearch(false))
}

func TestASearchEndsOnceAWinIsWithinItsDepth(t *testing.T) {
	result, err := game.NegaScout[int](budget(1e6), &ring{size: 9, goal: 2, isDecisive: true}, game.Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{game.Win - 3, 3, true}, []any{result.Value, result.Depth, result.Exact})
}

// ring has the first player walk round a ring, a step either way, while the second passes. The first leads, and wins at the goal if there is one.
type ring struct {
	size, goal, at, turn int
	repetitions          int
	isDecisive           bool
}

func (r *ring) Turn() int              { return r.turn }
func (r *ring) Play(step int)          { r.at, r.turn = (r.at+step+r.size)%r.size, 1-r.turn }
func (r *ring) Undo(step int)          { r.Play(-step) }
func (r *ring) Outcome() (int, bool)   { return -1, r.goal > 0 && r.at == r.goal }
func (r *ring) Evaluate() int          { return (1 - 2*r.turn) * (100 + r.at) }
func (r *ring) Hash() uint64           { return uint64(r.at) }
func (r *ring) RepetitionsToDraw() int { return r.repetitions }
func (r *ring) QuickWins() bool        { return r.isDecisive }

func (r *ring) Moves(list []int) []int {
	if r.turn == 1 {
		return append(list, 0)
	}
	return append(list, -1, 1)
}

func TestAReturnWithinTheLineIsADraw(t *testing.T) {
	for name, search := range exact {
		valueAt := func(depth, repetitions int) int {
			result, err := search(budget(1e6), &ring{size: 3, repetitions: repetitions}, game.Options{Depth: depth})
			require.NoError(t, err)
			return result.Value
		}
		assert.Equal(t, []int{102, 0, 102}, []int{valueAt(4, 3), valueAt(6, 3), valueAt(6, 0)}, name)
	}
	for repetitions, isDrawn := range map[int]bool{0: false, 3: true} {
		result, err := game.MCTS[int](budget(2000), &ring{size: 3, repetitions: repetitions}, game.Options{EvalScale: 100})
		require.NoError(t, err)
		assert.Equal(t, isDrawn, result.Exact && result.Value == 0)
	}
}

func TestTheGameSoFarDrawsOnlyAsOftenAsTheRuleSays(t *testing.T) {
	for _, search := range []search{exact["negascout"], exact["minimax"], game.MCTS[int, game.Game[int]]} {
		var moves []int
		history := &game.History{}
		for range 3 {
			result, err := search(budget(30), &ring{size: 90, repetitions: 3}, game.Options{Depth: 1, EvalScale: 200, History: history})
			require.NoError(t, err)
			moves = append(moves, result.Move)
			history.Add(&ring{at: 89, turn: 1})
			history.Add(&ring{at: 1, turn: 0}) // the other player's turn makes it another position
		}
		assert.Equal(t, []int{-1, -1, 1}, moves)
	}
}

type unhashedRing struct{ maze }

func (*unhashedRing) RepetitionsToDraw() int { return 3 }

func TestARuleOfRepetitionThatCannotHoldIsRefused(t *testing.T) {
	for want, position := range map[string]game.Game[int]{
		"the method RepetitionsToDraw() int": &maze{},
		"the method Hash":                    &unhashedRing{},
		"2 or more":                          &ring{size: 3, repetitions: 1},
	} {
		_, err := game.NegaScout(budget(10), position, game.Options{History: &game.History{}})
		assert.ErrorContains(t, err, want)
	}
}
