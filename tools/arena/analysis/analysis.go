// Package analysis values each move of a game, from the last to the first.
package analysis

import (
	"context"
	"errors"
	"slices"

	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
)

// Verdict is what is found of one move. Values are for its player.
type Verdict struct {
	// Index is the move's place in the game, from 0.
	Index, Mover int
	// Played is the move that was made, valued by all that followed it. Best is that too, unless another has a higher value.
	Played, Best games.Found
	// IsExact says that the played move's value is proved, and that no other move's is left in doubt.
	IsExact bool
}

var errNoDepth = errors.New("the budget is too small to look one move ahead")

// Backward tells hear of each move from an index on, the last first. A move is worth what the position after it was
// found to be, so that only its rivals are searched, and what the end has proved reaches the middle.
// The position must be the game's first, and is left so.
func Backward(ctx context.Context, adviser *games.Adviser, p games.Position, moves []int, from int, hear func(Verdict)) error {
	made := 0
	defer func() {
		for ; made > 0; made-- {
			p.Undo(moves[made-1])
		}
	}()
	for ; made < len(moves); made++ {
		p.Play(moves[made])
	}
	var later *Verdict
	for made > from {
		made--
		p.Undo(moves[made])
		verdict, err := judge(ctx, adviser, games.Turn{Position: p, Played: moves[:made]}, moves[made], later)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		hear(verdict)
		later = &verdict
	}
	return nil
}

// judge takes the verdict on the next move, or nil for the last of the game.
func judge(ctx context.Context, adviser *games.Adviser, t games.Turn, move int, later *Verdict) (v Verdict, err error) {
	v.Index, v.Mover = len(t.Played), t.Turn()
	if !adviser.HasValues() {
		v.Played.Move = move
		v.Best, err = adviser.Ask(ctx, t, games.Question{})
		return v, err
	}
	others := slices.DeleteFunc(t.Moves(nil), func(other int) bool { return other == move })
	if later == nil {
		v.Played, err = ask(ctx, adviser, t, games.Question{Without: others})
	} else {
		v.Played = later.Best.Before(move, later.Mover == v.Mover)
		v.Played.Exact = later.IsExact
	}
	v.Best, v.IsExact = v.Played, v.Played.Exact
	q := games.Question{Without: withImages(t, move)}
	if err != nil || len(q.Without) > len(others) {
		return v, err
	}
	if v.Played.Exact {
		q.Rival = &v.Played.Value
	}
	rival, err := ask(ctx, adviser, t, q)
	if adviser.Worth(rival.Value) > adviser.Worth(v.Played.Value) {
		v.Best = rival
	}
	v.IsExact = v.Played.Exact && rival.Exact
	return v, err
}

// withImages returns a move and those that lead to a mirror image of its position. They are equal, whatever an estimate says.
func withImages(p games.Position, move int) []int {
	type outline struct {
		canonical uint64
		turn      int
	}
	after := func(move int) outline {
		p.Play(move)
		defer p.Undo(move)
		return outline{p.Canonical(), p.Turn()}
	}
	played := after(move)
	return slices.DeleteFunc(p.Moves(nil), func(other int) bool { return other != move && after(other) != played })
}

func ask(ctx context.Context, adviser *games.Adviser, t games.Turn, q games.Question) (games.Found, error) {
	found, err := adviser.Ask(ctx, t, q)
	if err == nil && ctx.Err() == nil && found.Depth == 0 && !found.Exact {
		err = usage.Mistake(errNoDepth)
	}
	return found, err
}
