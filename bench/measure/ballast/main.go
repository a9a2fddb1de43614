// Ballast runs any search on a state of a chosen size, beside a heap of a chosen size, to show
// whether the process keeps its limits. It reads no input. It prints the share of the budget
// that filling the heap took, and its peak memory.
package main

import (
	"bufio"
	"fmt"
	"os"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

var (
	algo       = solver.Choice("algo", "beam", "chokudai", "greedy", "anneal", "climb", "race", "genetic", "rollout", "mcts", "alphabeta")
	stateBytes = solver.Int("state-bytes", 100, 1, 1e7)
	steps      = solver.Int("steps", 250, 1, 1e5)
	heap       = solver.Int("heap-megabytes", 0, 0, 1000)
)

var ballast [][]byte

func fillHeap() {
	for range heap.Value() {
		megabyte := make([]byte, 1<<20)
		for i := 0; i < len(megabyte); i += os.Getpagesize() {
			megabyte[i] = 1
		}
		ballast = append(ballast, megabyte)
	}
}

func search(run *solver.Run) (err error) {
	state := &cargo{bytes: make([]byte, stateBytes.Value())}
	switch algo.Value() {
	case "beam":
		_, err = heuristics.Beam(run, state, heuristics.BeamOptions{})
	case "chokudai":
		_, err = heuristics.Chokudai(run, state, heuristics.ChokudaiOptions{})
	case "greedy":
		_, err = heuristics.Greedy(run, state, heuristics.GreedyOptions{Restart: true})
	case "anneal":
		_, err = heuristics.Anneal(run, state, heuristics.AnnealOptions{})
	case "climb":
		_, err = heuristics.Climb(run, state, heuristics.ClimbOptions{})
	case "race":
		_, err = heuristics.Race(run, state, heuristics.RaceOptions{})
	case "genetic":
		_, err = heuristics.Genetic(run, state, heuristics.GeneticOptions{})
	case "rollout":
		// All moves are equally good, so none is dropped for long.
		luck := func(_ int, future *solver.Rand) float64 { return future.Float64() + run.Rand.Float64() }
		for left := steps.Value(); left > 0 && err == nil; left-- {
			_, err = heuristics.Rollout(run, []int{0, 1, 2, 3, 4, 5, 6, 7}, luck, heuristics.RolloutOptions{TurnsLeft: left})
		}
	case "mcts":
		_, err = game.MCTS(run, &duel{}, game.Options{})
	case "alphabeta":
		_, err = game.AlphaBeta(run, &duel{}, game.Options{})
	}
	return err
}

func solve(run *solver.Run, _ *solver.Reader, out *bufio.Writer) (float64, error) {
	fillHeap()
	fmt.Fprintf(out, "filling: %.3f\n", run.Progress())
	if err := search(run); err != nil {
		return 0, err
	}
	status, err := os.ReadFile("/proc/self/status")
	fmt.Fprintf(out, "%s", status)
	return 0, err
}

func main() { solver.Main(2*time.Second, solve) }
