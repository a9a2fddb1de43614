package games

import (
	"cmp"
	"context"
	"fmt"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver"
)

const studiedGames, studiedMoves = 40, 200

// RulesHash knows the rules by how some random games go, since their program changes with every edit of the bot.
func (f *Folder) RulesHash(ctx context.Context) (string, error) {
	var told []byte
	err := f.playAtRandom(ctx, studiedMoves, func(p *lentPosition) {
		sign, _ := Result(p, 0)
		if _, over := p.Outcome(); !over {
			sign = 0
		}
		told = fmt.Append(told, p.Turn(), sign, p.now().Names)
	})
	return history.Hash(told), err
}

// FindBlindOpening tries whether two openings look alike to a bot, as they do if it is told only the last move.
func (f *Folder) FindBlindOpening(ctx context.Context) error {
	p, err := f.Open(ctx, 0)
	if err != nil {
		return err
	}
	moves := p.(*lentPosition).now().OpeningMoves
	p.Close()
	if moves == 0 || f.Position != "" {
		return nil
	}
	type view struct {
		turn    int
		message string
	}
	boards := map[view]string{}
	return f.playAtRandom(ctx, moves, func(p *lentPosition) {
		if len(p.line) < moves || p.now().Over {
			return
		}
		// A game with no String is told apart by its hash.
		seen, board := view{p.Turn(), p.message(true)}, cmp.Or(p.Cells(), fmt.Sprint(p.Hash()))
		if earlier, known := boards[seen]; known && earlier != board {
			f.BlindOpening = moves
		}
		boards[seen] = board
	})
}

func (f *Folder) playAtRandom(ctx context.Context, length int, visit func(*lentPosition)) error {
	position, err := f.Open(ctx, 0)
	if err != nil {
		return err
	}
	defer position.Close()
	p, r := position.(*lentPosition), solver.NewRand(1)
	start := len(p.line)
	for range studiedGames {
		for !p.now().Over && len(p.line) < start+length {
			p.Play(pick(r, p.Moves(nil)))
			visit(p)
		}
		for len(p.line) > start {
			p.Undo(0)
		}
	}
	return p.Err()
}
