package jobshop

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the default budget.
const TimeLimit = 2 * time.Second

var (
	algo       = solver.Choice("algo", "genetic", "greedy", "climb", "anneal", "tabu")
	startTemp  = solver.LogFloat("start-temp", 0, 1e-3, 1e9)
	endTemp    = solver.LogFloat("end-temp", 0, 1e-3, 1e9)
	tenure     = solver.Int("tenure", 0, 0, 10_000)
	population = solver.Int("population", 0, 0, 10_000)
	children   = solver.Int("children", 0, 0, 100_000)
)

// Solve is a solver.Solve. It writes a line of start times for each job, and returns the makespan.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	s := newSchedule(input, input.dispatch())
	run.Found(s.Score())
	if algo.Value() != "greedy" {
		if _, err := heuristics.Parallel(run.UntilBound(-float64(input.lowerBound())), s, improve); err != nil {
			return 0, err
		}
	}
	s.Print(out)
	return float64(s.makespan), nil
}

func improve(run *solver.Run, s *schedule) (heuristics.Result, error) {
	hot, cold := startTemp.Value(), endTemp.Value()
	switch algo.Value() {
	case "climb":
		return heuristics.ClimbMixed(run, s, heuristics.ClimbOptions{Stall: 2000, Kick: 5})
	case "anneal":
		return heuristics.AnnealMixed(run, s, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	case "tabu":
		return heuristics.Tabu(run, s, heuristics.TabuOptions{Tenure: tenure.Value()})
	default:
		// Tabu search is by far the better here, and the trial that would show so takes time.
		return heuristics.GeneticMixed(run, s, heuristics.GeneticOptions{Population: population.Value(), Children: children.Value(), NoAnneal: true})
	}
}

// dispatch orders the operations by a rule: next is the one that can start first, and of those the one whose job has most work left.
func (p *Input) dispatch() (order []operation) {
	type progress struct {
		next, stop    operation
		end, workLeft int32
	}
	jobs, machineEnds := make([]progress, p.jobs), make([]int32, p.machines)
	for job := range jobs {
		jobs[job] = progress{next: p.firstOf(job), stop: p.firstOf(job + 1), workLeft: p.workOf(job)}
	}
	for len(jobs) > 0 {
		chosen, start := &jobs[0], int32(maxWork+1)
		for i := range jobs {
			job := &jobs[i]
			if at := max(job.end, machineEnds[p.machine[job.next]]); at < start || at == start && job.workLeft > chosen.workLeft {
				chosen, start = job, at
			}
		}
		op := chosen.next
		order = append(order, op)
		chosen.next++
		chosen.end = start + p.duration[op]
		chosen.workLeft -= p.duration[op]
		machineEnds[p.machine[op]] = chosen.end
		if chosen.next == chosen.stop {
			*chosen, jobs = jobs[len(jobs)-1], jobs[:len(jobs)-1]
		}
	}
	return order
}
