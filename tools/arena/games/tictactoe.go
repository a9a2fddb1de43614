package games

import (
	"context"
	"errors"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/tictactoe"
	"github.com/yaki/yaki/solver"
)

const ticTacToeName = "tictactoe"

var errPlayOn = errors.New("only tictactoe can be played on after its end")

type ticTacToe struct{ Start }

func (ticTacToe) Facts() Facts {
	return Facts{
		Name: ticTacToeName, Sides: [2]string{"X", "O"}, Seats: 2, Look: "marks",
		Opponents: []string{"perfect", "mcts:iters=30", "alphabeta:depth=1", "random"},
	}
}

func (t ticTacToe) Open(context.Context, uint64) (Position, error) {
	p, err := tictactoe.Parse(t.Position)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	p.PlayOn = t.PlayOn
	return grid{p, 3}, nil
}

func (ticTacToe) Opening(Position, *solver.Rand) []int { return nil }

func (ticTacToe) ParseMoves(p Position, text string) ([]int, error) { return parseSquares(p, text) }

func (ticTacToe) OwnPlayer(context.Context, string, Clock) (*Entrant, error) { return nil, nil }

func (ticTacToe) Engine(s Search) (Engine, error) {
	return Engine{Shown: s.shown, Thinker: func() Thinker {
		memory := &game.Memory{Entries: smallTable}
		return func(ctx context.Context, p Position, s Search) (Found, error) {
			return s.run(ctx, p.(grid).board, memory)
		}
	}}, s.refuseExtras()
}

func (ticTacToe) Close() {}
