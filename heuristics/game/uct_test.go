package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// In the game of coins both players show heads or tails at once. Player 0 gains 1 if they match, and else
// loses 0.5. Player 0 may instead withdraw for nothing. At the equilibrium both toss fairly, which is worth
// 0.25. A search that lets the opponent see its move expects to lose, and withdraws.
const (
	heads = iota
	tails
	withdraw
	coinsValue = 0.25
)

func payoff(first, second int) float64 {
	switch first {
	case withdraw:
		return 0
	case second:
		return 1
	default:
		return -0.5
	}
}

type coins struct{ shown []int }

func (c *coins) CopyFrom(src *coins)              { c.shown = append(c.shown[:0], src.shown...) }
func (*coins) Players() int                       { return 2 }
func (c *coins) Play(moves []int, _ *solver.Rand) { c.shown = append(c.shown, moves...) }

func (*coins) Moves(player int, list []int) []int {
	if player == 0 {
		return append(list, heads, tails, withdraw)
	}
	return append(list, heads, tails)
}

func (c *coins) Outcome(results []float64) bool {
	if len(c.shown) < 2 {
		return false
	}
	results[0] = payoff(c.shown[0], c.shown[1])
	results[1] = -results[0]
	return true
}

// coinsInTurn is the same game with the moves taken one after the other. It has no Undo.
type coinsInTurn struct{ coins }

func (c *coinsInTurn) CopyFrom(src *coinsInTurn) { c.coins.CopyFrom(&src.coins) }
func (c *coinsInTurn) Turn() int                 { return len(c.shown) % 2 }
func (c *coinsInTurn) Moves(list []int) []int    { return c.coins.Moves(c.Turn(), list) }
func (c *coinsInTurn) Play(move int)             { c.shown = append(c.shown, move) }
func (*coinsInTurn) Evaluate() int               { return 0 }

func (c *coinsInTurn) Outcome() (int, bool) {
	if len(c.shown) < 2 {
		return 0, false
	}
	return int(2 * payoff(c.shown[0], c.shown[1])), true
}

func seeded(seed uint64, iters int64) *solver.Run {
	return solver.NewRun(solver.Config{Seed: seed, Iters: iters})
}

func TestDecoupledUCTBeatsTakingTheMovesInTurn(t *testing.T) {
	const games, playouts = 1600, 500
	var decoupled, inTurn [2]float64 // the mean payoff against heads, and against tails
	for seed := range uint64(games) {
		a, err := game.DecoupledUCT(seeded(seed, playouts), &coins{}, 0, game.Options{})
		require.NoError(t, err)
		b, err := game.MCTS(seeded(seed, playouts), game.OnCopies(&coinsInTurn{}), game.Options{})
		require.NoError(t, err)
		for reply := range decoupled {
			decoupled[reply] += payoff(a.Move, reply) / games
			inTurn[reply] += payoff(b.Move, reply) / games
		}
	}
	t.Logf("decoupled %.3f and in turn %.3f", min(decoupled[0], decoupled[1]), min(inTurn[0], inTurn[1]))
	assert.InDelta(t, coinsValue, min(decoupled[0], decoupled[1]), 0.08)
	assert.InDelta(t, 0, min(inTurn[0], inTurn[1]), 0.02)
}

// doors is a long game in which only the first move matters, and only its hints say which is good.
type doors struct{ first, moves int }

const goodDoor, doorsLength = 7, 1000

func (d *doors) CopyFrom(src *doors)  { *d = *src }
func (d *doors) Turn() int            { return d.moves % 2 }
func (d *doors) Outcome() (int, bool) { return 0, d.moves == doorsLength }
func (*doors) Moves(list []int) []int { return append(list, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) }

func (d *doors) Play(move int) {
	if d.moves == 0 {
		d.first = move
	}
	d.moves++
}

func (d *doors) Evaluate() int {
	if (d.first == goodDoor) == (d.Turn() == 0) {
		return 100
	}
	return -100
}

type doorsWithPlayout struct{ doors }

func (d *doorsWithPlayout) CopyFrom(src *doorsWithPlayout) { *d = *src }
func (d *doorsWithPlayout) Playout(*solver.Rand) float64   { return float64(d.Evaluate()) / 200 }

type doorsWithPrior struct{ doors }

func (d *doorsWithPrior) CopyFrom(src *doorsWithPrior) { *d = *src }

func (*doorsWithPrior) Prior(move int) float64 {
	if move == goodDoor {
		return 50
	}
	return 1
}

func TestMCTSFollowsAPlayoutAnEvaluationOrAPrior(t *testing.T) {
	const playouts = 300
	byPlayout, err := game.MCTS(seeded(1, playouts), game.OnCopies(&doorsWithPlayout{}), game.Options{})
	require.NoError(t, err)
	byEvaluation, err := game.MCTS(seeded(1, playouts), game.OnCopies(&doors{}), game.Options{EvalScale: 100})
	require.NoError(t, err)
	byPrior, err := game.MCTS(seeded(1, playouts), game.OnCopies(&doorsWithPrior{}), game.Options{})
	require.NoError(t, err)
	for _, result := range []game.Result[int]{byPlayout, byEvaluation, byPrior} {
		assert.Equal(t, goodDoor, result.Move)
		require.Len(t, result.RootMoves, 10)
		assert.Greater(t, result.RootMoves[0].Visits, playouts/2)
	}
	assert.InDelta(t, 0.5, byPlayout.RootMoves[0].Value, 1e-6)
	assert.InDelta(t, -0.5, byPlayout.RootMoves[1].Value, 1e-6)
}

func TestSearchingCopiesGivesTheExactValue(t *testing.T) {
	position := &coinsInTurn{coins{shown: []int{tails}}}
	result, err := game.NegaScout(seeded(1, 100), game.OnCopies(position), game.Options{})
	require.NoError(t, err)
	assert.Equal(t, heads, result.Move)
	assert.Equal(t, 1, result.Value)
	assert.Equal(t, []int{tails}, position.shown)
}
