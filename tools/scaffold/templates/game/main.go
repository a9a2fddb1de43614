// This example plays Connect Four. It is told its player number once, and in each
// turn the board and the legal columns. Replace the parts marked EDIT with your own
// game, and run `yaki check` as you go.
package main

import (
	"bufio"
	_ "embed"
	"fmt"
	"math/bits"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

var (
	// The first name is the algorithm that runs.
	algo        = solver.Choice("algo", "negascout", "negascout", "mtdf", "mcts")
	eval        = solver.Choice("eval", "hand", "net")
	exploration = solver.LogFloat("exploration", 1, 0.1, 5)
	// The weights of the evaluation, which `yaki tune` can improve.
	lineWeight   = solver.Int("line-weight", 4, -10, 10)
	centreWeight = solver.Int("centre-weight", 2, -20, 20)
)

// `yaki game train .` writes the network that eval=net uses.
//
//go:embed network.txt
var network string

// EDIT: a position. Here each column has eight bits, from the bottom up.

const (
	columns, rows = 7, 6
	allCells      = 0x3f3f3f3f3f3f3f
	centreColumn  = 0x3f000000
	// A win must outweigh any estimate.
	win = 10_000
)

// directions are the steps between the bits of a line: up, and across in three ways.
var directions = [...]int{1, 7, 8, 9}

type Board struct {
	discs [2]uint64
	turn  int
}

func (b *Board) Turn() int { return b.turn }

func (b *Board) height(column int) int {
	return bits.Len8(uint8((b.discs[0] | b.discs[1]) >> (8 * column)))
}

// EDIT: the legal moves, making one and taking it back. A pass must be a move.

func (b *Board) Moves(list []int) []int {
	for _, column := range [columns]int{3, 2, 4, 1, 5, 0, 6} {
		if b.height(column) < rows {
			list = append(list, column)
		}
	}
	return list
}

func (b *Board) Play(column int) {
	b.discs[b.turn] |= 1 << (8*column + b.height(column))
	b.turn ^= 1
}

func (b *Board) Undo(column int) {
	b.turn ^= 1
	b.discs[b.turn] &^= 1 << (8*column + b.height(column) - 1)
}

// EDIT: values, for the player to move.

// lines counts the lines of four within some cells.
func lines(cells uint64) (count int) {
	for _, step := range directions {
		pairs := cells & (cells >> step)
		count += bits.OnesCount64(pairs & (pairs >> (2 * step)))
	}
	return count
}

func (b *Board) Outcome() (value int, over bool) {
	free := allCells &^ (b.discs[0] | b.discs[1])
	if lines(b.discs[b.turn^1]) > 0 {
		return -win - bits.OnesCount64(free), true // a quick win is better
	}
	return 0, free == 0
}

// Evaluate compares the lines that each player can still make, and their discs in the centre.
func (b *Board) Evaluate() int {
	mine, theirs := b.discs[b.turn], b.discs[b.turn^1]
	openLines := lines(allCells&^theirs) - lines(allCells&^mine)
	centre := bits.OnesCount64(mine&centreColumn) - bits.OnesCount64(theirs&centreColumn)
	return lineWeight.Value()*openLines + centreWeight.Value()*centre
}

// threats returns the free cells that would complete a line of some discs.
func threats(discs, free uint64) (cells uint64) {
	for _, step := range directions {
		before, after := discs<<step&(discs<<(2*step)), discs>>step&(discs>>(2*step))
		cells |= before&(discs<<(3*step)|discs>>step) | after&(discs>>(3*step)|discs<<step)
	}
	return cells & free
}

// Features is optional. It is all that a network sees: each player's discs and threats, and who began.
func (b *Board) Features(list []int32) []int32 {
	const planes, planeSize = 4, 8 * columns
	mine, theirs := b.discs[b.turn], b.discs[b.turn^1]
	free := allCells &^ (mine | theirs)
	for plane, cells := range [planes]uint64{mine, theirs, threats(mine, free), threats(theirs, free)} {
		for first := (planes*b.turn + plane) * planeSize; cells != 0; cells &= cells - 1 {
			list = append(list, int32(first+bits.TrailingZeros64(cells)))
		}
	}
	return list
}

// Symmetries and Mirror are optional too. The board is the same from left to right.
func (b *Board) Symmetries() int { return 2 }

func (b *Board) Mirror(feature int32, symmetry int) int32 {
	column := feature / 8 % columns
	return feature + int32(symmetry)*8*(columns-1-2*column)
}

// Hash is optional. It gives a transposition table, and lets MCTS keep its tree.
func (b *Board) Hash() uint64 { return solver.Scramble(b.discs[0]) + b.discs[1] }

// EDIT: the referee's side of the exchange, by which `yaki game match` plays your bots against each other.

func (b *Board) Name(column int) string { return fmt.Sprint(column) }

func (b *Board) String() (text string) {
	for row := rows - 1; row >= 0; row-- {
		for column := range columns {
			switch cell := uint64(1) << (8*column + row); {
			case b.discs[0]&cell != 0:
				text += "0"
			case b.discs[1]&cell != 0:
				text += "1"
			default:
				text += "."
			}
		}
		text += "\n"
	}
	return text
}

func (b *Board) WriteTurn(out *bufio.Writer, first bool) {
	if first {
		fmt.Fprintln(out, b.turn)
	}
	moves := b.Moves(nil)
	fmt.Fprint(out, b.String())
	fmt.Fprintln(out, len(moves))
	for _, column := range moves {
		fmt.Fprintln(out, column)
	}
}

// EDIT: the bot's side of the exchange, and the time of one turn.

func read(in *solver.Reader, me int) *Board {
	b := &Board{turn: me}
	for row := rows - 1; row >= 0; row-- {
		for column, cell := range in.Word() {
			if cell == '0' || cell == '1' {
				b.discs[cell-'0'] |= 1 << (8*column + row)
			}
		}
	}
	in.Ints(in.IntIn("the number of legal moves", 1, columns))
	return b
}

func search(turn *solver.Run, board *Board, options game.Options) (game.Result[int], error) {
	switch algo.Value() {
	case "mtdf":
		return game.MTDF(turn, board, options)
	case "mcts":
		return game.MCTS(turn, board, options)
	default:
		return game.NegaScout(turn, board, options)
	}
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	me := in.IntIn("the player number", 0, 1)
	options := game.Options{Memory: &game.Memory{}, Exploration: exploration.Value()}
	if eval.Value() == "net" {
		options.Evaluation = game.Network(network)
	}
	for in.More() { // More waits for the next turn
		turn := run.Turn(1)
		result, err := search(turn, read(in, me), options)
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(out, result.Move)
		if err := out.Flush(); err != nil { // the referee waits for the answer
			return 0, err
		}
	}
	return solver.NoScore, nil
}

func main() {
	game.Serve(func(uint64) game.Game[int] { return &Board{} }, game.ServeOptions{OpeningMoves: 4})
	solver.Main(50*time.Millisecond, solve)
}
