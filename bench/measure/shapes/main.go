// Shapes holds small problems that are awkward for automatic temperatures. It reads no
// input: the parameter "shape" chooses the problem.
package main

import (
	"bufio"
	"math"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

var (
	shape     = solver.Choice("shape", "illegal", "neutral", "one-size", "decades", "descent", "good-start", "penalties", "quick", "slow")
	algo      = solver.Choice("algo", "anneal", "climb")
	startTemp = solver.LogFloat("start-temp", 0, 1e-9, 1e15)
	endTemp   = solver.LogFloat("end-temp", 0, 1e-9, 1e15)
)

func search[M any, S solver.Local[M, S]](run *solver.Run, state S) (float64, error) {
	if algo.Get(run) == "climb" {
		result, err := heuristics.Climb(run, state, heuristics.ClimbOptions{})
		return result.Score, err
	}
	result, err := heuristics.Anneal(run, state, heuristics.AnnealOptions{StartTemp: startTemp.Get(run), EndTemp: endTemp.Get(run)})
	return result.Score, err
}

func solve(run *solver.Run, _ *solver.Reader, _ *bufio.Writer) (float64, error) {
	r := solver.NewRand(1) // every run has the same instance
	small := func() float64 { return float64(r.Range(1, 9)) }
	switch shape.Get(run) {
	case "illegal":
		return search[int](run, newPacking(r, 3000, 40, 0))
	case "penalties":
		return search[int](run, newPacking(r, 2000, 10, 1e12))
	case "one-size":
		return search[int](run, newCover(r, 4000, 10))
	case "neutral":
		return search[int](run, newCut(r, 1000, 19_000, small))
	case "decades":
		return search[int](run, newCut(r, 5000, 0, func() float64 { return math.Pow(10, 10*r.Float64()) }))
	case "descent":
		return search[twoOpt](run, newTour(r, 6000))
	case "good-start":
		return search[twoOpt](run, newTour(r, 3000).nearestFirst())
	case "quick":
		return search[twoOpt](run, newTour(r, 200))
	default:
		slow := newCut(r, 60, 0, small)
		slow.delay = time.Millisecond
		return search[int](run, slow)
	}
}

func main() { solver.Main(2*time.Second, solve) }
