package qap

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the default budget.
const TimeLimit = 2 * time.Second

var (
	algo       = solver.Choice("algo", "genetic", "greedy", "beam", "chokudai", "climb", "anneal", "tabu", "race", "multistart")
	startTemp  = solver.LogFloat("start-temp", 0, 1e-3, 1e15)
	endTemp    = solver.LogFloat("end-temp", 0, 1e-3, 1e15)
	width      = solver.Int("width", 0, 0, 1_000_000)
	population = solver.Int("population", 0, 0, 10_000)
	children   = solver.Int("children", 0, 0, 100_000)
	tenure     = solver.Int("tenure", 0, 0, 10_000)
	starts     = solver.Int("starts", 16, 1, 1000)
	annealing  = solver.Choice("annealing", "on", "off")
)

// Solve is a solver.Solve. It writes a QAPLIB .sln file and returns the cost.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	partial := newDraft(input)
	sites := partial.sites
	switch algo.Value() {
	case "beam":
		_, err = heuristics.Beam(run.UntilSolved(), partial, heuristics.BeamOptions{Width: width.Value()})
	case "chokudai":
		_, err = heuristics.Chokudai(run.UntilSolved(), partial, heuristics.ChokudaiOptions{})
	case "greedy":
		_, err = heuristics.Greedy(run.UntilSolved(), partial, heuristics.GreedyOptions{Restart: true})
	default:
		if _, err = heuristics.Greedy(run.UntilSolved(), partial, heuristics.GreedyOptions{}); err == nil {
			state := newLayout(input, sites)
			_, err = heuristics.Parallel(run, state, improve)
			sites = state.sites
		}
	}
	if err != nil {
		return 0, err
	}
	input.printSites(out, sites)
	return float64(input.cost(sites)), nil
}

func improve(run *solver.Run, l *layout) (heuristics.Result, error) {
	hot, cold := startTemp.Value(), endTemp.Value()
	switch algo.Value() {
	case "climb":
		return heuristics.Climb(run, l, heuristics.ClimbOptions{Stall: int64(2 * l.n * l.n), Kick: l.n/4 + 2})
	case "anneal":
		return heuristics.Anneal(run, l, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	case "tabu":
		return heuristics.Tabu(run, l, heuristics.TabuOptions{Tenure: tenure.Value()})
	case "race":
		return heuristics.Race(run, l, heuristics.RaceOptions{Starts: starts.Value(), StartTemp: hot, EndTemp: cold})
	case "multistart":
		return heuristics.MultiStart(run, l, starts.Value(), func(run *solver.Run, l *layout) (heuristics.Result, error) {
			if !run.Done() { // with no time to anneal, the greedy layout is the better one
				l.Randomize(run.Rand)
			}
			return heuristics.Anneal(run, l, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
		})
	default:
		isPlain := annealing.Value() == "off"
		return heuristics.Genetic(run, l, heuristics.GeneticOptions{
			Population: population.Value(), Children: children.Value(),
			StartTemp: hot, EndTemp: cold, NoAnneal: isPlain, NoTabu: isPlain,
		})
	}
}

func (p *Input) printSites(out *bufio.Writer, sites []int) {
	fmt.Fprintln(out, p.n, p.cost(sites))
	for _, site := range sites[:p.n-1] {
		fmt.Fprint(out, site+1, " ")
	}
	fmt.Fprintln(out, sites[p.n-1]+1)
}

// Print implements solver.Printer.
func (l *layout) Print(out *bufio.Writer) { l.printSites(out, l.sites) }

// Print implements solver.Printer.
func (d *draft) Print(out *bufio.Writer) { d.printSites(out, d.sites) }
