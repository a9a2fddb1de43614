package othellolab

import (
	"cmp"
	"context"
	"fmt"

	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

const matchOpenings, matchDepth, matchTableKiB = 500, 3, 16

// Match is how new weights did against the built-in ones of their model, at equal depth.
type Match struct {
	Games int `json:"games"`
	// Points is their share, and Low and High are its 95% interval.
	Points float64 `json:"points"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// match plays each opening from both sides.
func match(ctx context.Context, weights, rival *othello.Weights) (Match, error) {
	own, other := othello.NewEngine(weights, matchTableKiB), othello.NewEngine(rival, matchTableKiB)
	own.Margins, other.Margins = nil, nil // new weights have none yet
	r := solver.NewRand(0)
	score, err := rating.Match(func(hear func(rating.Round) error) (err error) {
		for played := 0; played < matchOpenings && err == nil; played++ {
			if ctx.Err() != nil {
				return errInterrupted
			}
			b := othello.Start()
			for _, move := range kit.LevelOpening(r) {
				b = b.Play(move)
			}
			share := (moversPoints(b, own, other) + 1 - moversPoints(b, other, own)) / 2
			err = hear(rating.Round{Share: share, Games: 2, Signature: fmt.Sprint(b)})
		}
		return err
	}, nil)
	return Match{score.Games, score.Points, score.Low, score.High}, err
}

// moversPoints plays a game out, and returns 1 if the mover wins and a half for a draw.
func moversPoints(b othello.Board, mover, waiter *othello.Engine) float64 {
	mover.Forget()
	waiter.Forget()
	run, sign := unlimited(), 1
	for ; !b.Over(); sign = -sign {
		move := othello.Pass
		if b.Moves() != 0 {
			move = mover.Search(run, b, matchDepth).Move
		}
		b = b.Play(move)
		mover, waiter = waiter, mover
	}
	return float64(1+cmp.Compare(sign*b.Score(), 0)) / 2
}
