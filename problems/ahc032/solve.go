package ahc032

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the contest's.
const TimeLimit = 2 * time.Second

var (
	algo          = solver.Choice("algo", "beam", "greedy", "chokudai")
	width         = solver.Int("width", 0, 0, 1_000_000)
	pressPrice    = solver.LogFloat("press-price", 3e7, 1e6, 3e8)
	stiffness     = solver.LogFloat("stiffness", 5e7, 1e6, 1e9)
	edgePresses   = solver.Float("edge-presses", 2.7, 1, 4)
	cornerPresses = solver.Float("corner-presses", 5, 2, 6)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	state := &board{cells: input.board, plan: newPlan(input, tuning{
		pressPrice.Value(), stiffness.Value(), edgePresses.Value(), cornerPresses.Value(),
	})}
	var path heuristics.Path[int32]
	switch algo.Value() {
	case "greedy":
		path, err = heuristics.Greedy(run.UntilSolved(), state, heuristics.GreedyOptions{Restart: true})
	case "chokudai":
		path, err = heuristics.Chokudai(run.UntilSolved(), state, heuristics.ChokudaiOptions{})
	default:
		path, err = heuristics.Beam(run.UntilSolved(), state, heuristics.BeamOptions{Width: width.Value()})
	}
	if err != nil {
		return 0, err
	}
	state.PrintPath(out, path.Moves)
	return path.Score, nil
}

// PrintPath implements solver.PathPrinter.
func (b *board) PrintPath(out *bufio.Writer, combos []int32) {
	presses := 0
	for _, index := range combos {
		presses += int(b.combos[index].count)
	}
	fmt.Fprintln(out, presses)
	for step, index := range combos {
		c, corner := b.combos[index], b.places[step].corner
		for _, m := range c.stamps[:c.count] {
			fmt.Fprintln(out, m, corner/size, corner%size)
		}
	}
}
