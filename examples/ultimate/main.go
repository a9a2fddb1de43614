// Ultimate is a bot for CodinGame's Ultimate Tic-Tac-Toe. It shows MCTS with the game's own
// playout, on a position that is copied and so needs no Undo.
//
//	yaki game match . current current:exploration=2
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/yaki/yaki/examples/ultimate/board"
	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

var exploration = solver.LogFloat("exploration", 1, 0.2, 4)

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	position := &board.Board{}
	options := game.Options{Memory: &game.Memory{}, Exploration: exploration.Value()}
	for in.More() {
		turn := run.Turn(1)
		row, column := in.IntIn("a row", -1, 8), in.IntIn("a column", -1, 8)
		if row >= 0 {
			position.Play(board.At(row, column))
		}
		in.Ints(2 * in.IntIn("the number of legal moves", 1, 81))
		result, err := game.MCTS(turn, game.OnCopies(position), options)
		if err != nil {
			return 0, err
		}
		position.Play(result.Move)
		fmt.Fprintln(out, name(result.Move))
		if err := out.Flush(); err != nil {
			return 0, err
		}
		fmt.Fprintln(os.Stderr, "playouts", result.Leaves)
	}
	return solver.NoScore, nil
}

func name(move board.Move) string {
	row, column := move.Place()
	return fmt.Sprint(row, column)
}

// refereed is a position with what a referee needs too.
type refereed struct {
	board.Board
	last string
}

func (r *refereed) CopyFrom(src *refereed) { *r = *src }

func (r *refereed) Play(move board.Move) {
	r.Board.Play(move)
	r.last = name(move)
}

func (r *refereed) Name(move board.Move) string { return name(move) }

func (r *refereed) WriteTurn(out *bufio.Writer, _ bool) {
	moves := r.Moves(nil)
	fmt.Fprintln(out, r.last)
	fmt.Fprintln(out, len(moves))
	for _, move := range moves {
		fmt.Fprintln(out, name(move))
	}
}

func (r *refereed) String() string {
	var text strings.Builder
	for row := range 9 {
		for column := range 9 {
			move := board.At(row, column)
			first, second := r.Marks[0][move/16]>>(move%16)&1, r.Marks[1][move/16]>>(move%16)&1
			text.WriteByte(".XO"[first+2*second])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func main() {
	game.Serve(func(uint64) game.Game[board.Move] { return game.OnCopies(&refereed{last: "-1 -1"}) }, game.ServeOptions{})
	solver.Main(100*time.Millisecond, solve)
}
