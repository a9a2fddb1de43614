// Checkers is a bot for English draughts, whose search follows captures past its depth, sees repetitions and counts the moves to a win.
// In each turn it is told whose turn it is, how many moves were idle, and the board.
package main

import (
	"bufio"
	_ "embed"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

var eval = solver.Choice("eval", "hand", "net")

//go:embed network.txt
var network string

// LoudMoves are the captures.
func (b *Board) LoudMoves(list []Move) []Move { return b.jumps(list) }

func (b *Board) RepetitionsToDraw() int { return 3 }

func (b *Board) QuickWins() bool { return true }

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	options := game.Options{Memory: &game.Memory{}, History: &game.History{}}
	if eval.Value() == "net" {
		options.Evaluation = game.Network(network)
	}
	for in.More() {
		turn, board := run.Turn(1), read(in)
		result, err := game.NegaScout(turn, game.OnCopies(board), options)
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(out, board.Name(result.Move))
		options.History.Add(board)
		board.Play(result.Move)
		options.History.Add(board)
	}
	return solver.NoScore, nil
}

func main() {
	game.Serve(func(uint64) game.Game[Move] { return game.OnCopies(newBoard()) }, game.ServeOptions{OpeningMoves: 4})
	solver.Main(50*time.Millisecond, solve)
}
