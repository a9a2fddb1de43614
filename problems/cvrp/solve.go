package cvrp

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the default budget.
const TimeLimit = 2 * time.Second

var (
	algo        = solver.Choice("algo", "anneal", "greedy", "climb", "genetic")
	startTemp   = solver.LogFloat("start-temp", 0, 1e-6, 1e12)
	endTemp     = solver.LogFloat("end-temp", 0, 1e-6, 1e12)
	meanRemoved = solver.Float("removed", 12, 2, 50)
	population  = solver.Int("population", 0, 0, 10_000)
	children    = solver.Int("children", 0, 0, 100_000)
)

// Solve is a solver.Solve. It writes a CVRPLIB solution and returns the cost.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	if !input.rounded {
		run.Warn("distances are not rounded, as the file's comment or ROUNDING says")
	}
	s := newPlan(input)
	if err := s.start(run, savings(run, input, s.fleet.Map)); err != nil {
		return 0, err
	}
	run.Found(s.Score())
	if algo.Value() != "greedy" {
		if _, err := heuristics.Parallel(run, s, improve); err != nil {
			return 0, err
		}
	}
	s.Print(out)
	return s.cost(s.routes()), nil
}

func improve(run *solver.Run, s *plan) (heuristics.Result, error) {
	hot, cold := startTemp.Value(), endTemp.Value()
	switch algo.Value() {
	case "climb":
		return heuristics.ClimbMixed(run, s, heuristics.ClimbOptions{})
	case "genetic":
		return heuristics.GeneticMixed(run, s, heuristics.GeneticOptions{
			Population: population.Value(), Children: children.Value(), StartTemp: hot, EndTemp: cold,
		})
	default:
		return heuristics.AnnealMixed(run, s, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	}
}
