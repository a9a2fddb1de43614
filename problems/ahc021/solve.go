package ahc021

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
	algo     = solver.Choice("algo", "beam", "greedy")
	width    = solver.Int("width", 0, 0, 1_000_000)
	perGroup = solver.Int("per-group", 0, 0, 1000)
	bonus    = solver.Int("bonus", 750, 0, 3000)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(score float64) float64 { return judgeScore(int(-score)) })
	state := newPyramid(input, bonus.Value())
	options := heuristics.BeamOptions{Width: width.Value(), PerGroup: perGroup.Value(), StopAtFirst: true, MaxDepth: maxSwaps}
	if algo.Value() == "greedy" {
		options.Width = 1
	}
	var path heuristics.Path[swap]
	if state.rising < balls {
		path, err = heuristics.Beam(run.UntilSolved(), state, options)
	}
	if err != nil {
		return 0, err
	}
	state.PrintPath(out, path.Moves)
	return judgeScore(len(path.Moves)), nil
}

// PrintPath implements solver.PathPrinter.
func (*pyramid) PrintPath(out *bufio.Writer, swaps []swap) {
	fmt.Fprintln(out, len(swaps))
	for _, m := range swaps {
		row, column := frame.Place(int(m.a))
		otherRow, otherColumn := frame.Place(int(m.b))
		fmt.Fprintln(out, row, column, otherRow, otherColumn)
	}
}
