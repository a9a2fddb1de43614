// Othellonet is a bot whose network, from `yaki game train .`, takes on the pattern evaluation under the same search.
// In each turn it is told its own discs and its opponent's, as two sets of 64 bits in halves.
package main

import (
	"bufio"
	_ "embed"
	"fmt"
	"math"
	"math/bits"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

var eval = solver.Choice("eval", "hand", "net")

//go:embed network.txt
var network string

const side, squares = 8, 64

type position struct{ *othello.Position }

func newPosition(b othello.Board) position {
	return position{&othello.Position{Board: b, Evaluator: othello.Pattern()}}
}

// Features are each player's discs and legal moves.
func (p position) Features(list []int32) []int32 {
	for kind, set := range [...]uint64{p.Own, p.Other, p.Board.Moves(), p.Board.Play(othello.Pass).Moves()} {
		for ; set != 0; set &= set - 1 {
			list = append(list, int32(kind*squares+bits.TrailingZeros64(set)))
		}
	}
	return list
}

// A symmetry is a set of these.
const (
	flipRows = 1 << iota
	flipColumns
	transpose
	symmetries
)

func (position) Symmetries() int { return symmetries }

func (position) Mirror(feature int32, symmetry int) int32 {
	kind, row, column := feature/squares, feature%squares/side, feature%side
	if symmetry&flipRows != 0 {
		row = side - 1 - row
	}
	if symmetry&flipColumns != 0 {
		column = side - 1 - column
	}
	if symmetry&transpose != 0 {
		row, column = column, row
	}
	return kind*squares + row*side + column
}

func (position) Name(square int) string { return fmt.Sprint(square) }

func (p position) WriteTurn(out *bufio.Writer, _ bool) {
	fmt.Fprintln(out, p.Own>>32, uint32(p.Own), p.Other>>32, uint32(p.Other))
}

func readSet(in *solver.Reader) uint64 {
	high := in.IntIn("the upper half of a set", 0, math.MaxUint32)
	low := in.IntIn("the lower half of a set", 0, math.MaxUint32)
	return uint64(high)<<32 | uint64(low)
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	options := game.Options{Memory: &game.Memory{}}
	if eval.Value() == "net" {
		options.Evaluation = game.Network(network)
	}
	for in.More() {
		turn := run.Turn(1)
		own := readSet(in)
		other := readSet(in)
		result, err := game.NegaScout(turn, newPosition(othello.Board{Own: own, Other: other}), options)
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(out, result.Move)
	}
	return solver.NoScore, nil
}

func main() {
	game.Serve(func(uint64) game.Game[int] { return newPosition(othello.Start()) }, game.ServeOptions{OpeningMoves: 8})
	solver.Main(50*time.Millisecond, solve)
}
