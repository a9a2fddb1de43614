package games

import (
	"context"
	"math/bits"
	"strings"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

// Othello is that game's name.
const Othello = "othello"

type othelloGame struct{ Start }

type othelloPosition struct {
	grid
	own *othello.Position
}

func (othelloGame) Facts() Facts {
	return Facts{
		Name: Othello, Sides: [2]string{"Black", "White"}, Seats: 2, Look: "discs", TreeDepth: 4,
		Opponents:  []string{"engine", "engine:depth=4", "engine:depth=1", "alphabeta:depth=3,eval=classic", "mcts", "random"},
		OwnPlayers: []string{"gtp:COMMAND", "codingame:COMMAND"},
	}
}

func (o othelloGame) Open(context.Context, uint64) (Position, error) {
	text, _, _ := strings.Cut(o.Position, ";")
	p, err := othello.Parse(text)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	return othelloPosition{grid{p, 8}, p}, nil
}

func (o othelloGame) Opening(_ Position, r *solver.Rand) []int {
	if o.Position != "" {
		return nil
	}
	return kit.LevelOpening(r)
}

func (othelloGame) ParseMoves(p Position, text string) ([]int, error) { return parseSquares(p, text) }

func (othelloGame) Close() {}

func (p othelloPosition) Leaves(ctx context.Context, depth int) int64 {
	if depth == 0 {
		return 1
	}
	return othelloLeaves(ctx, p.own.Board, depth)
}

func othelloLeaves(ctx context.Context, b othello.Board, depth int) (count int64) {
	const worthAsking = 5
	moves := b.Moves()
	switch {
	case depth == 1:
		return int64(max(1, bits.OnesCount64(moves)))
	case moves == 0 && b.Over(), depth > worthAsking && ctx.Err() != nil:
		return 1
	case moves == 0:
		return othelloLeaves(ctx, b.Play(othello.Pass), depth-1)
	}
	for ; moves != 0; moves &= moves - 1 {
		count += othelloLeaves(ctx, b.Play(bits.TrailingZeros64(moves)), depth-1)
	}
	return count
}
