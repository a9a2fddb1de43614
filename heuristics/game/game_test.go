package game_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/problems/tictactoe"
	"github.com/yaki/yaki/solver"
)

type search = func(*solver.Run, game.Game[int], game.Options) (game.Result[int], error)

var exact = map[string]search{
	"minimax": game.Minimax[int, game.Game[int]], "negamax": game.Negamax[int, game.Game[int]],
	"alphabeta": game.AlphaBeta[int, game.Game[int]], "maxmin": game.AlphaBetaMaxMin[int, game.Game[int]],
	"negascout": game.NegaScout[int, game.Game[int]], "mtdf": game.MTDF[int, game.Game[int]],
}

func budget(iters int64) *solver.Run { return solver.NewRun(solver.Config{Iters: iters}) }

// maze is a random game. Moves add to a counter, so lines transpose, at different
// depths too. Players may move twice running.
type maze struct {
	seed uint64
	at   int
}

func (m *maze) dice(salt, n int) int {
	return int(solver.Scramble(solver.Scramble(m.seed)+uint64(m.at*8+salt)) % uint64(n))
}
func (m *maze) Turn() int     { return m.dice(0, 2) }
func (m *maze) Play(step int) { m.at += step }
func (m *maze) Undo(step int) { m.at -= step }
func (m *maze) Evaluate() int { return m.dice(1, 41) - 20 }
func (m *maze) Outcome() (int, bool) {
	return m.dice(2, 41) - 20, m.at > 22 || m.at > 0 && m.dice(3, 12) == 0
}
func (m *maze) Moves(list []int) []int {
	return append(list, []int{3, 2, 5, 4, 7}[:1+m.dice(4, 5)]...)
}

type hashedMaze struct{ maze }

func (m *hashedMaze) Hash() uint64      { return uint64(m.at) }
func (m *hashedMaze) Rank(step int) int { return m.dice(5+step, 3) - 1 }

// value is the slow twin of every search, for a player.
func value(g game.Game[int], player, depth int) int {
	sign := 1 - 2*(g.Turn()^player)
	if outcome, over := g.Outcome(); over {
		return sign * outcome
	} else if depth == 0 {
		return sign * g.Evaluate()
	}
	var values []int
	for _, move := range g.Moves(nil) {
		values = append(values, sign*valueAfter(g, move, player, depth))
	}
	return sign * slices.Max(values)
}

func valueAfter(g game.Game[int], move, player, depth int) int {
	g.Play(move)
	defer g.Undo(move)
	return value(g, player, depth-1)
}

func TestExactSearchesGiveTheValueAndAMoveThatAttainsIt(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		for _, g := range []game.Game[int]{&maze{seed: seed}, &hashedMaze{maze{seed: seed}}} {
			options := game.Options{Depth: int(seed % 6), Plain: seed%5 == 0}
			depth := cmp.Or(options.Depth, 99)
			want := value(g, g.Turn(), depth)
			for name, search := range exact {
				options.Memory = &game.Memory{Entries: 2 + int(seed)}
				for range 2 { // the second time with a full table
					result, err := search(budget(1e9), g, options)
					require.NoError(t, err)
					require.Equal(t, want, result.Value, "%s, seed %d", name, seed)
					require.Equal(t, want, valueAfter(g, result.Move, g.Turn(), depth), "%s, seed %d", name, seed)
					require.True(t, result.Exact || options.Depth > 0)
					requireLegal(t, g, result)
				}
			}
			if result, err := game.MCTS(budget(1e6), g, game.Options{}); assert.NoError(t, err) && options.Depth == 0 {
				require.True(t, result.Exact)
				require.Equal(t, 1000*max(-1, min(1, want)), result.Value, seed)
				require.Equal(t, max(-1, min(1, want)), max(-1, min(1, valueAfter(g, result.Move, g.Turn(), 99))))
			}
		}
	}
}

func requireLegal(t *testing.T, g game.Game[int], result game.Result[int]) {
	require.Equal(t, result.Move, result.Line[0])
	for _, move := range result.Line {
		require.Contains(t, g.Moves(nil), move)
		g.Play(move)
		defer g.Undo(move)
	}
}

// textbook has branching 2, 2 and 3.
type textbook struct{ path []int }

func (b *textbook) Turn() int     { return len(b.path) % 2 }
func (b *textbook) Play(move int) { b.path = append(b.path, move) }
func (b *textbook) Undo(int)      { b.path = b.path[:len(b.path)-1] }
func (b *textbook) Evaluate() int { return 0 }
func (b *textbook) Moves(list []int) []int {
	return append(list, []int{0, 1, 2}[:2+len(b.path)/2]...)
}

func (b *textbook) Outcome() (int, bool) {
	if len(b.path) < 3 {
		return 0, false
	}
	return -[]int{1, 3, 6, 9, 2, 4, 5, 1, 2, 7, 8, 2}[b.path[0]*6+b.path[1]*3+b.path[2]], true
}

func TestTextbookTree(t *testing.T) {
	for name, leaves := range map[string]int64{"minimax": 12, "negamax": 12, "alphabeta": 7, "maxmin": 7} {
		result, err := exact[name](budget(1000), &textbook{}, game.Options{Plain: true})
		require.NoError(t, err)
		assert.Equal(t, 6, result.Value, name)
		assert.Equal(t, []int{0, 0, 2}, result.Line, name)
		assert.Equal(t, leaves, result.Leaves, name)
	}
}

func TestAnyBudgetGivesALegalMove(t *testing.T) {
	for _, search := range append([]search{game.MCTS[int, game.Game[int]]}, exact["minimax"], exact["maxmin"], exact["negascout"], exact["mtdf"]) {
		for iters := range int64(120) {
			position, run := &tictactoe.Position{}, budget(iters)
			position.Play(0)
			result, err := search(run, position, game.Options{Plain: iters%4 == 0})
			require.NoError(t, err)
			require.Equal(t, "X--------", position.Cells())
			require.LessOrEqual(t, run.Iters(), iters)
			requireLegal(t, position, result)
		}
	}
}

func TestNoExactSearchLosesAtTicTacToe(t *testing.T) {
	for name, search := range exact {
		for player := range 2 {
			position, options, seen := &tictactoe.Position{}, game.Options{Memory: &game.Memory{Entries: 4096}}, map[uint64]bool{}
			var everyReply func()
			everyReply = func() {
				moves := position.Moves(nil)
				if outcome, over := position.Outcome(); over || seen[position.Hash()] {
					require.False(t, outcome < 0 && position.Turn() == player, "%s lost %s", name, position.Cells())
					return
				}
				seen[position.Hash()] = true
				if position.Turn() == player {
					result, err := search(budget(1e9), position, options)
					require.NoError(t, err)
					moves = []int{result.Move}
				}
				for _, move := range moves {
					position.Play(move)
					everyReply()
					position.Undo(move)
				}
			}
			everyReply()
		}
	}
}

func TestNodesAllocateNothing(t *testing.T) {
	for _, search := range []search{game.MCTS[int, game.Game[int]], exact["negamax"], exact["negascout"], exact["mtdf"]} {
		var nodes int64
		allocations := testing.AllocsPerRun(1, func() {
			result, _ := search(budget(20_000), &tictactoe.Position{}, game.Options{Memory: &game.Memory{Entries: 1 << 16}})
			nodes = result.Nodes
		})
		assert.Greater(t, nodes, int64(3000))
		assert.Less(t, allocations, 70.0)
	}
}

func TestMCTSKeepsItsTree(t *testing.T) {
	position, options := &tictactoe.Position{}, game.Options{Memory: &game.Memory{Entries: 1 << 16}}
	first, err := game.MCTS(budget(5000), position, options)
	require.NoError(t, err)
	position.Play(first.Line[0])
	position.Play(first.Line[1])
	second, err := game.MCTS(budget(0), position, options)
	require.NoError(t, err)
	assert.Equal(t, first.Line[2:], second.Line)
}

type forgetful struct{ tictactoe.Position }

func (f *forgetful) Undo(square int) { f.Position.Undo(min(square, 7)) }

type blurred struct{ tictactoe.Position }

func (b *blurred) Hash() uint64 { return b.Position.Hash() & 511 }

func TestCheckerFindsFaults(t *testing.T) {
	for fault, g := range map[string]game.Game[int]{"Undo does not restore": &forgetful{}, "the same hash": &blurred{}, "": &tictactoe.Position{}} {
		for _, search := range []search{exact["negascout"], game.MCTS[int, game.Game[int]]} {
			if f, ok := g.(*forgetful); ok {
				*f = forgetful{}
			}
			_, err := search(solver.NewRun(solver.Config{Iters: 2000, Check: true}), g, game.Options{})
			if fault == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, fault)
			}
		}
	}
}
