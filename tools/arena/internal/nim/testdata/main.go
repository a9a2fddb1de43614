// Players take one to three sticks in turn, and whoever takes the last wins. A multiple of four is lost.
package main

import (
	"bufio"
	"fmt"
	"os"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

var (
	habit = solver.Choice("habit", "search", "search", "timid", "greedy", "crash")
	depth = solver.Int("depth", 20, 1, 20)
)

const win = 100

type Pile struct{ sticks, turn int }

func (p *Pile) Turn() int { return p.turn }

func (p *Pile) Moves(list []int) []int {
	for taken := 1; taken <= min(3, p.sticks); taken++ {
		list = append(list, taken)
	}
	return list
}

func (p *Pile) Play(taken int) { p.sticks, p.turn = p.sticks-taken, 1-p.turn }
func (p *Pile) Undo(taken int) { p.sticks, p.turn = p.sticks+taken, 1-p.turn }

func (p *Pile) Outcome() (value int, over bool) {
	if p.sticks == 0 {
		return -win, true
	}
	return 0, false
}

func (p *Pile) Evaluate() int  { return 0 }
func (p *Pile) Hash() uint64   { return solver.Scramble(uint64(p.sticks)) }
func (p *Pile) String() string { return fmt.Sprintln(p.sticks) }

// Name makes each name begin with the one before it.
func (p *Pile) Name(taken int) string {
	return [...]string{1: "take", "take two", "take two more"}[taken]
}

func (p *Pile) WriteTurn(out *bufio.Writer, first bool) {
	if first {
		fmt.Fprintln(out, "seat", p.turn)
	}
	fmt.Fprintln(out, p.sticks)
}

func solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	in.Word()
	seat := in.Int()
	for in.More() {
		pile, taken := &Pile{in.Int(), seat}, 1
		switch habit.Value() {
		case "search":
			found, err := game.NegaScout(run.Turn(1), pile, game.Options{Depth: depth.Value()})
			if err != nil {
				return 0, err
			}
			taken = found.Move
		case "greedy":
			taken = min(3, pile.sticks)
		case "crash":
			fmt.Fprintln(os.Stderr, "I give up")
			os.Exit(3)
		}
		fmt.Fprintln(out, pile.Name(taken), "please")
		if err := out.Flush(); err != nil {
			return 0, err
		}
	}
	return solver.NoScore, nil
}

func main() {
	game.Serve(func(seed uint64) game.Game[int] { return &Pile{sticks: 9 + int(seed%4)} }, game.ServeOptions{OpeningMoves: 0})
	solver.Main(time.Minute, solve)
}
