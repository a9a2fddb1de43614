// This example plays Connect Four. It is told its player number once, and in each
// turn the board and the legal columns. Replace the parts marked EDIT with your own
// game, and run `yaki check` as you go.
package main

import (
	"bufio"
	"fmt"
	"math/bits"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

var (
	// The first name is the algorithm that runs.
	algo        = solver.Choice("algo", "negascout", "negascout", "mtdf", "mcts")
	exploration = solver.LogFloat("exploration", 1, 0.1, 5)
)

// EDIT: a position. Here each column has eight bits, from the bottom up.

const columns, rows, whole = 7, 6, 0x3f3f3f3f3f3f3f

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

// EDIT: values, for the player to move. A win must outweigh any estimate.

func (b *Board) Outcome() (value int, over bool) {
	last, free := b.discs[b.turn^1], whole&^(b.discs[0]|b.discs[1])
	for _, step := range [...]int{1, 7, 8, 9} {
		if pairs := last & (last >> step); pairs&(pairs>>(2*step)) != 0 {
			return -1000 - bits.OnesCount64(free), true // a quick win is better
		}
	}
	return 0, free == 0
}

// Evaluate counts the lines of four that each player can still make.
func (b *Board) Evaluate() (value int) {
	for _, step := range [...]int{1, 7, 8, 9} {
		mine, theirs := whole&^b.discs[b.turn^1], whole&^b.discs[b.turn]
		mine, theirs = mine&(mine>>step), theirs&(theirs>>step)
		value += bits.OnesCount64(mine&(mine>>(2*step))) - bits.OnesCount64(theirs&(theirs>>(2*step)))
	}
	return value
}

// Hash is optional. It gives a transposition table, and lets MCTS keep its tree.
func (b *Board) Hash() uint64 { return solver.Scramble(b.discs[0]) + b.discs[1] }

// EDIT: the exchange with the referee, and the time of one turn.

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

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (score float64, err error) {
	me := in.IntIn("the player number", 0, 1)
	options := game.Options{Memory: &game.Memory{}, Exploration: exploration.Get(run)}
	for err == nil && in.More() { // More waits for the next turn
		turn, board := run.Turn(1), read(in, me)
		var result game.Result[int]
		switch algo.Get(run) {
		case "negascout":
			result, err = game.NegaScout[int](turn, board, options)
		case "mtdf":
			result, err = game.MTDF[int](turn, board, options)
		case "mcts":
			result, err = game.MCTS[int](turn, board, options)
		}
		if score = float64(result.Value); err == nil {
			fmt.Fprintln(out, result.Move)
			err = out.Flush() // the referee waits for the answer
		}
	}
	return score, err
}

func main() { solver.Main(50*time.Millisecond, solve) }
