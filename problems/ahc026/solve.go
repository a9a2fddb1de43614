package ahc026

import (
	"bufio"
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
	// The search first improves a plan of rules of thumb, and then the operations that it gives.
	planShare = solver.Float("plan-share", 0.1, 0, 1)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(score float64) float64 { return judgeScore(int(-score)) })
	sketch := newPlan(input)
	if _, err := heuristics.Parallel(run.Phase(planShare.Value()), sketch, improve[*plan]); err != nil {
		return 0, err
	}
	state := sketch.schedule()
	result, err := heuristics.Parallel(run, state, improve[*schedule])
	if err != nil {
		return 0, err
	}
	state.Print(out)
	return judgeScore(int(-result.Score)), nil
}

func improve[S solver.Trial[S]](run *solver.Run, state S) (heuristics.Result, error) {
	if algo.Value() == "climb" {
		return heuristics.ClimbTrial(run, state, heuristics.ClimbOptions{})
	}
	return heuristics.AnnealTrial(run, state, heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
}

func (p *plan) schedule() *schedule {
	var operations []operation
	p.playAll(&operations)
	return newSchedule(p.input, operations)
}

// Print implements solver.Printer.
func (p *plan) Print(out *bufio.Writer) { p.schedule().Print(out) }
