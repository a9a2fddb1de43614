package intro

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
	algo       = solver.Choice("algo", "beam", "greedy", "chokudai", "climb", "anneal", "genetic")
	startTemp  = solver.LogFloat("start-temp", 0, 0.1, 1e6)
	endTemp    = solver.LogFloat("end-temp", 0, 0.1, 1e6)
	width      = solver.Int("width", 0, 0, 1_000_000)
	priceShare = solver.Float("price-share", 0.1, 0, 0.5)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(total float64) float64 { return max(0, total) })
	guide := newGuide(input, findPrices(run.Phase(priceShare.Value()), input))
	var path heuristics.Path[uint8]
	switch algo.Value() {
	case "beam":
		path, err = heuristics.Beam(run.UntilSolved(), &draft{guide: guide}, heuristics.BeamOptions{Width: width.Value()})
	case "chokudai":
		path, err = heuristics.Chokudai(run.UntilSolved(), &draft{guide: guide}, heuristics.ChokudaiOptions{})
	case "greedy":
		path, err = heuristics.Greedy(run.UntilSolved(), &draft{guide: guide}, heuristics.GreedyOptions{Restart: true})
	default:
		if path, err = heuristics.Greedy(run.UntilSolved(), &draft{guide: guide}, heuristics.GreedyOptions{}); err == nil {
			state := newSchedule(guide, path.Moves)
			_, err = heuristics.Parallel(run, state, improve)
			path.Moves = state.held[1:]
		}
	}
	if err != nil {
		return 0, err
	}
	printTypes(out, path.Moves)
	return max(0, float64(input.total(path.Moves))), nil
}

func improve(run *solver.Run, s *schedule) (heuristics.Result, error) {
	hot, cold := startTemp.Value(), endTemp.Value()
	switch algo.Value() {
	case "climb":
		return heuristics.Climb(run, s, heuristics.ClimbOptions{Stall: 100_000, Kick: 3})
	case "genetic":
		return heuristics.Genetic(run, s, heuristics.GeneticOptions{StartTemp: hot, EndTemp: cold})
	default:
		return heuristics.Anneal(run, s, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	}
}

func printTypes(out *bufio.Writer, held []uint8) {
	for _, t := range held {
		fmt.Fprintln(out, t+1)
	}
}

// Print implements solver.Printer.
func (s *schedule) Print(out *bufio.Writer) { printTypes(out, s.held[1:]) }

// PrintPath implements solver.PathPrinter.
func (*draft) PrintPath(out *bufio.Writer, held []uint8) { printTypes(out, held) }
