package colour

import (
	"bufio"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/assign"
)

// TimeLimit is the default budget.
const TimeLimit = 2 * time.Second

// The first attempt gets firstShare of the budget. Each one that fails makes the next so many times longer.
const firstShare, lengthening = 0.01, 3

var (
	algo       = solver.Choice("algo", "genetic", "greedy", "climb", "anneal", "tabu")
	startTemp  = solver.LogFloat("start-temp", 0, 1e-3, 1e3)
	endTemp    = solver.LogFloat("end-temp", 0, 1e-3, 1e3)
	tenure     = solver.Int("tenure", 0, 0, 10_000)
	population = solver.Int("population", 0, 0, 10_000)
	children   = solver.Int("children", 0, 0, 100_000)
)

// Solve is a solver.Solve. It writes a colour for each vertex, and returns their number.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	g, err := Read(in)
	if err != nil {
		return 0, err
	}
	best, err := g.reduce(run, improve)
	if err != nil {
		return 0, err
	}
	printColours(out, best.colours)
	return float64(best.count), nil
}

// reduce tries for one colour less, again and again. It cannot know how long that takes, so its attempts grow.
func (g *Input) reduce(run *solver.Run, search func(*solver.Run, *assign.State) (heuristics.Result, error)) (colouring, error) {
	best, fewest := g.saturate(), g.cliqueSize()
	// A search counts conflicts, and the answer changes only once it has none.
	run.ConvertScores(func(float64) float64 { return float64(best.count) })
	run.Found(0)
	// Setting an attempt up cannot be cut short, and takes about as long as all that has been done so far.
	setUp := run.Progress()
	for share := firstShare; algo.Value() != "greedy" && best.count > fewest && !run.Done() && run.Progress()+setUp < 1; {
		state := g.withOneLess(best, run.Rand)
		result, err := heuristics.Parallel(attempt(run, share).UntilScore(0), state, search)
		if err != nil {
			return best, err
		}
		if result.Score < 0 {
			share *= lengthening
			continue
		}
		best = newColouring(state.Values())
		run.Found(0)
	}
	return best, nil
}

// attempt returns a share of the whole budget, or all that is left if no longer attempt could follow.
func attempt(run *solver.Run, share float64) *solver.Run {
	left := 1 - run.Progress()
	if share*(1+lengthening) > left {
		return run
	}
	return run.Phase(share / left)
}

// withOneLess spreads the smallest class of a colouring over the others. The state's cost is its conflicts.
func (g *Input) withOneLess(c colouring, r *solver.Rand) *assign.State {
	count := c.count - 1
	costs := assign.NewCosts(len(g.neighbours), count)
	g.eachEdge(func(a, b int) { costs.Equal(a, b, 1) })
	colours := append([]int{}, c.colours...)
	for vertex, colour := range colours {
		if colour == count {
			colours[vertex] = r.Intn(count)
		}
	}
	state := costs.State(colours)
	state.Printer = printColours
	return state
}

func improve(run *solver.Run, s *assign.State) (heuristics.Result, error) {
	hot, cold := startTemp.Value(), endTemp.Value()
	switch algo.Value() {
	case "climb":
		return heuristics.Climb(run, s, heuristics.ClimbOptions{})
	case "anneal":
		return heuristics.Anneal(run, s, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	case "tabu":
		return heuristics.Tabu(run, s, heuristics.TabuOptions{Tenure: tenure.Value()})
	default:
		return heuristics.Genetic(run, s, heuristics.GeneticOptions{Population: population.Value(), Children: children.Value(), NoAnneal: true})
	}
}
