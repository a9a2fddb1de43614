package othellolab

import (
	"cmp"
	"context"

	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

const matchOpenings, matchDepth, matchTableKiB = 100, 3, 16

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
	r, total := solver.NewRand(0), 0.0
	var pairs rating.Sample
	for range matchOpenings {
		if ctx.Err() != nil {
			return Match{}, errInterrupted
		}
		b := othello.Start()
		for _, move := range kit.LevelOpening(r) {
			b = b.Play(move)
		}
		share := (moversPoints(b, own, other) + 1 - moversPoints(b, other, own)) / 2
		pairs.Add(share, 2)
		total += share
	}
	m := Match{Games: pairs.Games, Points: total / matchOpenings}
	m.Low, m.High = pairs.Interval(m.Points)
	return m, nil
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
