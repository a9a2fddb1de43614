package analysis

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/games"
)

func open(t *testing.T, name string, options games.AdviserOptions) (games.Game, games.Position, *games.Adviser) {
	g, err := games.Open(t.Context(), games.Start{Game: name}, observe.Observer{})
	require.NoError(t, err)
	p, err := g.Open(t.Context(), 0)
	require.NoError(t, err)
	adviser, err := games.NewAdviser(t.Context(), g, options)
	require.NoError(t, err)
	return g, p, adviser
}

func randomGame(p games.Position, r *solver.Rand) (moves []int) {
	for _, over := p.Outcome(); !over; _, over = p.Outcome() {
		legal := p.Moves(nil)
		move := legal[r.Intn(len(legal))]
		moves = append(moves, move)
		p.Play(move)
		defer p.Undo(move)
	}
	return moves
}

func verdictsOn(t *testing.T, adviser *games.Adviser, p games.Position, moves []int, from int) map[int]Verdict {
	verdicts := map[int]Verdict{}
	require.NoError(t, Backward(t.Context(), adviser, p, moves, from, func(v Verdict) { verdicts[v.Index] = v }))
	require.Len(t, verdicts, len(moves)-from)
	return verdicts
}

func TestExactValuesAreThoseOfEachPositionSolvedAlone(t *testing.T) {
	for seed := range uint64(6) {
		options := games.AdviserOptions{Player: []string{"engine", "negascout"}[seed%2], Depth: 30}
		_, p, adviser := open(t, games.Othello, options)
		moves := randomGame(p, solver.NewRand(seed))
		from := len(moves) - 11
		verdicts := verdictsOn(t, adviser, p, moves[:len(moves)-int(seed%3)], from)
		for index, move := range moves {
			if v, isJudged := verdicts[index]; isJudged {
				_, _, fresh := open(t, games.Othello, options)
				want, err := fresh.Ask(t.Context(), games.Turn{Position: p}, games.Question{})
				require.NoError(t, err)
				require.Equal(t, []any{true, want.Value, move, p.Turn()}, []any{v.IsExact, v.Best.Value, v.Played.Move, v.Mover})
				require.Equal(t, v.Best.Value == v.Played.Value, v.Best.Move == move)
			}
			p.Play(move)
		}
	}
}

func TestWhatTheEndHasShownReachesPastTheDepth(t *testing.T) {
	g, p, adviser := open(t, "tictactoe", games.AdviserOptions{Player: "alphabeta", Depth: 2})
	_, parsed, _ := open(t, "tictactoe", games.AdviserOptions{})
	moves, err := g.ParseMoves(parsed, "b2a2a1c3c1b1a3")
	require.NoError(t, err)
	verdicts := verdictsOn(t, adviser, p, moves, 0)
	assert.Equal(t, 100, verdicts[4].Played.Value, "the fork wins three moves later")
	assert.False(t, verdicts[0].IsExact)
	assert.Equal(t, "---------", p.Cells())
}

func TestAMirrorImageIsNoRivalAndNoBestMoveIsWorthLessThanThePlayedOne(t *testing.T) {
	for seed := range uint64(9) {
		_, p, adviser := open(t, games.Othello, games.AdviserOptions{Player: []string{"engine", "negascout", "negascout:eval=classic"}[seed%3], Depth: 3})
		verdicts := verdictsOn(t, adviser, p, randomGame(p, solver.NewRand(seed)), 0)
		assert.Equal(t, verdicts[0].Played, verdicts[0].Best)
		for _, v := range verdicts {
			require.Equal(t, v.Best.Move != v.Played.Move, adviser.Worth(v.Best.Value) > adviser.Worth(v.Played.Value))
		}
	}
}

func TestAnAnalysisEndsWithItsCause(t *testing.T) {
	_, p, starved := open(t, "tictactoe", games.AdviserOptions{Budget: trace.Budget{Iters: 1}})
	assert.ErrorContains(t, Backward(t.Context(), starved, p, []int{0, 1}, 0, func(Verdict) {}), "too small")

	_, p, adviser := open(t, "tictactoe", games.AdviserOptions{Depth: 2})
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	heard := 0
	err := Backward(ctx, adviser, p, []int{0, 1, 2}, 0, func(Verdict) {
		heard++
		interrupt()
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []any{1, "---------"}, []any{heard, p.Cells()})
}

func TestAPlayerWithoutValuesIsAskedForItsMove(t *testing.T) {
	_, p, adviser := open(t, "tictactoe", games.AdviserOptions{Player: "perfect"})
	const a1, b1, c1, a2, b2 = 0, 1, 2, 3, 4
	verdicts := verdictsOn(t, adviser, p, []int{a1, b2, b1, a2}, 0)
	assert.Equal(t, []any{a2, c1, false}, []any{verdicts[3].Played.Move, verdicts[3].Best.Move, verdicts[3].IsExact})
}
