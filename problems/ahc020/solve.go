package ahc020

import (
	"bufio"
	"fmt"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the contest's.
const TimeLimit = 2 * time.Second

var (
	algo      = solver.Choice("algo", "anneal", "climb")
	startTemp = solver.LogFloat("start-temp", 0, 1e-3, 1e9)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-3, 1e9)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(score float64) float64 { return judgeScore(-score) })
	state := newNetwork(newSurvey(input))
	result, err := heuristics.Parallel(run, state, improve)
	if err != nil {
		return 0, err
	}
	state.Print(out)
	return judgeScore(-result.Score), nil
}

func improve(run *solver.Run, n *network) (heuristics.Result, error) {
	if algo.Value() == "climb" {
		return heuristics.ClimbTrial(run, n, heuristics.ClimbOptions{})
	}
	return heuristics.AnnealTrial(run, n, heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
}

// Print implements solver.Printer.
func (n *network) Print(out *bufio.Writer) {
	radii, switches := make([]int, len(n.stations)), make([]int, len(n.cables.Weights))
	for station := range radii {
		radii[station] = n.radius(station)
	}
	cables, _ := n.tree()
	for _, cable := range cables {
		switches[cable] = 1
	}
	for _, line := range [][]int{radii, switches} {
		fmt.Fprintln(out, strings.Trim(fmt.Sprint(line), "[]"))
	}
}
