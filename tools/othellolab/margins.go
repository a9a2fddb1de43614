package othellolab

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/othellolab/kit"
)

// MarginOptions configures the fitting of ProbCut's margins.
type MarginOptions struct {
	// Weights names a file, or is "compact". Empty means the built-in weights.
	Weights string
	// Boards is how many are searched. Zero means 2,000.
	Boards int
	Seed   uint64
}

// FitMargins measures the errors of shallow searches on boards from self-play, on all cores. It
// returns the file that EngineOptions.Margins names, which depends only on the options.
func FitMargins(ctx context.Context, options MarginOptions) ([]byte, error) {
	const leastBoards, mostBoards = 100, 1_000_000
	count := cmp.Or(options.Boards, 2000)
	if count < leastBoards || count > mostBoards {
		return nil, usage.Mistake(fmt.Errorf("the boards must be from %d to %d", leastBoards, mostBoards))
	}
	weights, err := kit.LoadWeights(options.Weights)
	if err != nil {
		return nil, err
	}
	// The boards come from a search that owes nothing to margins.
	r, boards := solver.NewRand(options.Seed), make([]othello.Board, count)
	for i := range boards {
		const fewest, most = 3, 59
		boards[i] = undecidedBoard(r, weights, fewest+i%(most-fewest+1))
	}
	solver.Shuffle(r, boards)
	run := solver.NewRun(solver.Config{Iters: math.MaxInt64, Threads: runtime.GOMAXPROCS(0), Cancel: ctx.Done()})
	margins := othello.FitMargins(run, weights, boards)
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return margins.File(), nil
}

// undecidedBoard plays well after a random opening. The last move may be random too, as most in a search are poor.
func undecidedBoard(r *solver.Rand, weights *othello.Weights, empties int) othello.Board {
	const openingEnds, depth, decided = 54, 3, 16 * othello.Disc
	for {
		p := &othello.Position{Board: othello.Start(), Evaluator: weights}
		for p.Empties() > empties && !p.Over() {
			moves := p.Moves(nil)
			if p.Empties() > openingEnds || p.Empties() == empties+1 && r.Bool() {
				p.Play(moves[r.Intn(len(moves))])
			} else {
				found, _ := game.AlphaBeta[int](unlimited(), p, game.Options{Depth: depth, Plain: true}) // the game is not over
				p.Play(found.Move)
			}
		}
		if value := p.Evaluate(); p.Board.Moves() != 0 && max(value, -value) < decided {
			return p.Board
		}
	}
}
