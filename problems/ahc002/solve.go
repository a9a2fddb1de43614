package ahc002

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
	algo      = solver.Choice("algo", "anneal", "climb")
	startTemp = solver.LogFloat("start-temp", 0, 1, 10_000)
	endTemp   = solver.LogFloat("end-temp", 0, 0.1, 1000)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	state := newWalk(input)
	result, err := heuristics.Parallel(run, state, improve)
	if err != nil {
		return 0, err
	}
	state.Print(out)
	return result.Score, nil
}

func improve(run *solver.Run, w *walk) (heuristics.Result, error) {
	if algo.Value() == "climb" {
		return heuristics.Climb(run, w, heuristics.ClimbOptions{})
	}
	return heuristics.Anneal(run, w, heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
}

// Print implements solver.Printer.
func (w *walk) Print(out *bufio.Writer) {
	for i, cell := range w.cells[1:] {
		for d, direction := range directions {
			if int(cell-w.cells[i]) == direction {
				fmt.Fprint(out, letters[d:d+1])
			}
		}
	}
	fmt.Fprintln(out)
}
