package ahc001

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the contest's.
const TimeLimit = 5 * time.Second

var (
	algo      = solver.Choice("algo", "anneal", "climb")
	startTemp = solver.LogFloat("start-temp", 0, 1e-4, 1)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-7, 0.01)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(input.judgeScore)
	state := newLayout(input)
	result, err := heuristics.Parallel(run, state, improve)
	if err != nil {
		return 0, err
	}
	state.Print(out)
	return input.judgeScore(result.Score), nil
}

func improve(run *solver.Run, l *layout) (heuristics.Result, error) {
	if algo.Value() == "climb" {
		return heuristics.ClimbTrial(run, l, heuristics.ClimbOptions{})
	}
	return heuristics.AnnealTrial(run, l, heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
}

// judgeScore turns a sum of satisfactions into the contest's score.
func (p *Input) judgeScore(sum float64) float64 {
	return float64(int(1e9*sum/float64(len(p.companies)) + 0.5))
}

// Print implements solver.Printer.
func (l *layout) Print(out *bufio.Writer) {
	for _, r := range l.rects {
		fmt.Fprintln(out, -r[0], -r[1], r[2], r[3])
	}
}
