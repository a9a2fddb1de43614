package partition

import (
	"bufio"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the default budget.
const TimeLimit = time.Second

var (
	algo       = solver.Choice("algo", "combine", "climb", "anneal", "genetic")
	partCount  = solver.Int("parts", 4, 1, 16)
	population = solver.Int("population", 0, 0, 100_000)
	startTemp  = solver.LogFloat("start-temp", 0, 0.1, 1e18)
	endTemp    = solver.LogFloat("end-temp", 0, 0.1, 1e18)
	annealing  = solver.Choice("annealing", "on", "off")
)

// Solve is a solver.Solve. It writes each number's set, 0 or 1, and returns the
// difference between the two sums.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	parts := []*split{newSplit(input.numbers, false)}
	var result heuristics.Result
	if algo.Value() == "combine" {
		parts = cut(input.numbers, partCount.Value())
		result, err = heuristics.Combine(run, parts, heuristics.CombineOptions{Population: population.Value()})
	} else {
		result, err = heuristics.Parallel(run, parts[0], improve)
	}
	if err != nil {
		return 0, err
	}
	for _, part := range parts {
		part.Print(out)
	}
	return 0 - result.Score, nil
}

// cut makes up to count parts of nearly equal length.
func cut(numbers []int, count int) (parts []*split) {
	for ; len(numbers) > 0; count-- {
		length := (len(numbers) + count - 1) / count
		parts, numbers = append(parts, newSplit(numbers[:length], true)), numbers[length:]
	}
	return parts
}

func improve(run *solver.Run, s *split) (heuristics.Result, error) {
	switch algo.Value() {
	case "climb":
		return heuristics.Climb(run, s, heuristics.ClimbOptions{Stall: 10_000})
	case "anneal":
		return heuristics.Anneal(run, s, heuristics.AnnealOptions{StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
	default:
		return heuristics.Genetic(run, s, heuristics.GeneticOptions{
			Population: population.Value(), StartTemp: startTemp.Value(), EndTemp: endTemp.Value(), NoAnneal: annealing.Value() == "off",
		})
	}
}

// Print implements solver.Printer.
func (s *split) Print(out *bufio.Writer) {
	for _, sign := range s.signs {
		fmt.Fprintln(out, (1-sign)/2)
	}
}
