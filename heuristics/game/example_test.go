package game_test

import (
	"fmt"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// Heap is a game.Game. Players take one to three stones, and whoever takes the last wins.
type Heap struct{ stones, turn int }

func (h *Heap) Turn() int                       { return h.turn }
func (h *Heap) Play(take int)                   { h.stones, h.turn = h.stones-take, 1-h.turn }
func (h *Heap) Undo(take int)                   { h.Play(-take) }
func (h *Heap) Outcome() (value int, over bool) { return -1, h.stones == 0 }
func (h *Heap) Evaluate() int                   { return 0 }
func (h *Heap) Hash() uint64                    { return uint64(h.stones) }

func (h *Heap) Moves(list []int) []int {
	for take := 1; take <= 3 && take <= h.stones; take++ {
		list = append(list, take)
	}
	return list
}

func newRun() *solver.Run { return solver.NewRun(solver.Config{Iters: 100_000}) }

func ExampleMinimax() {
	result, err := game.Minimax(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1 true <nil>
}

func ExampleNegamax() {
	result, err := game.Negamax(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1 true <nil>
}

func ExampleAlphaBeta() {
	result, err := game.AlphaBeta(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1 true <nil>
}

func ExampleAlphaBetaMaxMin() {
	result, err := game.AlphaBetaMaxMin(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1 true <nil>
}

func ExampleNegaScout() {
	result, err := game.NegaScout(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1 true <nil>
}

func ExampleMTDF() {
	result, err := game.MTDF(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1 true <nil>
}

func ExampleMCTS() {
	result, err := game.MCTS(newRun(), &Heap{stones: 10}, game.Options{})
	fmt.Println(result.Move, result.Value, result.Exact, err)
	// Output: 2 1000 true <nil>
}
