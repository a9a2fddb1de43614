package tsp

import (
	"bufio"
	"fmt"
	"strconv"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// TimeLimit is the default budget.
const TimeLimit = 2 * time.Second

var (
	algo      = solver.Choice("algo", "anneal", "greedy", "beam", "chokudai", "climb", "genetic")
	startTemp = solver.LogFloat("start-temp", 0, 1e-3, 1e12)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-3, 1e12)
	width     = solver.Int("width", 0, 0, 1_000_000)
)

// Solve is a solver.Solve. It writes a TSPLIB tour and returns its length.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(score float64) float64 { return -score / input.unit })
	cities := newAtlas(input)
	path, err := construct(run, newRoute(cities))
	if err != nil {
		return 0, err
	}
	state := tourAlong(cities, path.Moves)
	if _, err = heuristics.Parallel(run, state, improve); err != nil {
		return 0, err
	}
	state.Print(out)
	return -state.Score() / input.unit, nil
}

func construct(run *solver.Run, r *route) (heuristics.Path[leg], error) {
	switch algo.Value() {
	case "beam":
		return heuristics.Beam(run.UntilSolved(), r, heuristics.BeamOptions{Width: width.Value()})
	case "chokudai":
		return heuristics.Chokudai(run.UntilSolved(), r, heuristics.ChokudaiOptions{})
	default:
		return heuristics.Greedy(run.UntilSolved(), r, heuristics.GreedyOptions{Restart: algo.Value() == "greedy"})
	}
}

func improve(run *solver.Run, t *tour) (heuristics.Result, error) {
	hot, cold := startTemp.Value(), endTemp.Value()
	switch algo.Value() {
	case "anneal":
		return heuristics.AnnealTrial(run, t, heuristics.AnnealOptions{StartTemp: hot, EndTemp: cold})
	case "climb":
		return heuristics.ClimbTrial(run, t, heuristics.ClimbOptions{Stall: int64(20 * t.n), Kick: 10})
	case "genetic":
		return heuristics.GeneticTrial(run, t, heuristics.GeneticOptions{StartTemp: hot, EndTemp: cold})
	default:
		return heuristics.Result{Score: t.Score()}, nil
	}
}

func tourAlong(cities *atlas, legs []leg) *tour {
	order := make([]int32, cities.n)
	for i, leg := range legs {
		order[i] = leg.from
	}
	return newTour(cities, order)
}

// Print implements solver.Printer.
func (t *tour) Print(out *bufio.Writer) {
	fmt.Fprintf(out, "NAME : %s\nCOMMENT : Length = %s\nTYPE : TOUR\nDIMENSION : %d\nTOUR_SECTION\n",
		t.name, strconv.FormatFloat(-t.Score()/t.unit, 'f', -1, 64), t.n)
	var text []byte
	for _, city := range t.order {
		text = append(strconv.AppendInt(text, int64(t.original[city]+1), 10), '\n')
	}
	fmt.Fprintf(out, "%s-1\nEOF\n", text)
}

// PrintPath implements solver.PathPrinter.
func (r *route) PrintPath(out *bufio.Writer, legs []leg) { tourAlong(r.atlas, legs).Print(out) }
