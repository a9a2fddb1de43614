package ahc039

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
	algo      = solver.Choice("algo", "race", "anneal", "multistart", "climb")
	startTemp = solver.LogFloat("start-temp", 0, 1e-3, 1e9)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-3, 1e9)
	// The search begins on a chart with this many cells a side, and then halves the cells again and again.
	coarseSide  = solver.Int("coarse-side", 20, 4, 40)
	refinements = solver.Int("refinements", 4, 0, 5)
	coarseShare = solver.Float("coarse-share", 0.4, 0.05, 0.9)
	starts      = solver.Int("starts", 16, 1, 256)
)

// Solve is a solver.Solve.
func Solve(run *solver.Run, in *solver.Reader, out *bufio.Writer) (float64, error) {
	input, err := Read(in)
	if err != nil {
		return 0, err
	}
	run.ConvertScores(func(worth float64) float64 { return judgeScore(int(worth)) })
	side, levels := coarseSide.Value(), refinements.Value()
	coarse := newChart(input, side, seaSide/side>>levels<<levels)
	state := newNet(coarse, func(int) bool { return true })
	_, err = heuristics.Parallel(run.Phase(coarseShare.Value()), state, shape)
	for ; levels > 0 && err == nil; levels-- {
		state = state.refined()
		_, err = heuristics.Parallel(run.Phase(1/float64(levels)), state, improve)
	}
	if err != nil {
		return 0, err
	}
	// The fish on the net's edge count too, so the answer goes one step beyond the search.
	run.Found(state.Score())
	run.Found(float64(state.catch()))
	state.Print(out)
	return judgeScore(state.catch()), nil
}

// shape searches the coarse chart, where it is settled which shoals the net takes in.
func shape(run *solver.Run, n *net) (heuristics.Result, error) {
	switch algo.Value() {
	case "race":
		return heuristics.Race(run, n, heuristics.RaceOptions{Starts: starts.Value(), StartTemp: startTemp.Value(), EndTemp: endTemp.Value()})
	case "multistart":
		return heuristics.MultiStart(run, n, starts.Value(), improve)
	default:
		return improve(run, n)
	}
}

func improve(run *solver.Run, n *net) (heuristics.Result, error) {
	if algo.Value() == "climb" {
		return heuristics.Climb(run, n, heuristics.ClimbOptions{})
	}
	// Temperatures set by hand are for the coarse chart, and shrink with the cells.
	shrunk := float64(coarseSide.Value()) / float64(n.Rows)
	return heuristics.Anneal(run, n, heuristics.AnnealOptions{StartTemp: shrunk * startTemp.Value(), EndTemp: shrunk * endTemp.Value()})
}

// Print implements solver.Printer.
func (n *net) Print(out *bufio.Writer) {
	corners := n.outline()
	fmt.Fprintln(out, len(corners))
	for _, corner := range corners {
		fmt.Fprintln(out, corner.x, corner.y)
	}
}
