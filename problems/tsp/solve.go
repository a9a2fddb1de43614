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
	cities := newAtlas(input)
	path, err := construct(run, newRoute(cities))
	if err != nil {
		return 0, err
	}
	order := make([]int32, input.n)
	for i, leg := range path.Moves {
		order[i] = leg.from
	}
	state := newTour(cities, order)
	if _, err = heuristics.Parallel(run, state, improve); err != nil {
		return 0, err
	}
	length := -state.Score() / input.unit
	fmt.Fprintf(out, "NAME : %s\nCOMMENT : Length = %s\nTYPE : TOUR\nDIMENSION : %d\nTOUR_SECTION\n",
		input.name, strconv.FormatFloat(length, 'f', -1, 64), input.n)
	var text []byte
	for _, city := range state.order {
		text = append(strconv.AppendInt(text, int64(cities.original[city]+1), 10), '\n')
	}
	fmt.Fprintf(out, "%s-1\nEOF\n", text)
	return length, nil
}

func construct(run *solver.Run, r *route) (heuristics.Path[leg], error) {
	switch algo.Get(run) {
	case "beam":
		return heuristics.Beam[leg](run, r, heuristics.BeamOptions{Width: width.Get(run)})
	case "chokudai":
		return heuristics.Chokudai[leg](run, r, heuristics.ChokudaiOptions{})
	default:
		return heuristics.Greedy[leg](run, r, heuristics.GreedyOptions{Restart: algo.Get(run) == "greedy"})
	}
}

func improve(run *solver.Run, t *tour) (heuristics.Result, error) {
	hot, cold := startTemp.Get(run), endTemp.Get(run)
	switch algo.Get(run) {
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
