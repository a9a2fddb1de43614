// Shapes holds small problems that are awkward for automatic temperatures. It prints how those
// compare with the best hand-set pair. The budgets are in iterations, so the table repeats exactly.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/sourcegraph/conc/iter"
	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// shape is one instance, with its budget and the best pair that -grid has found.
type shape struct {
	name       string
	moves      int64
	start, end float64
	anneal     annealer
}

type annealer func(run *solver.Run, options heuristics.AnnealOptions) float64

func of[M any, S solver.Local[M, S]](state S) annealer {
	return func(run *solver.Run, options heuristics.AnnealOptions) float64 {
		result, err := heuristics.Anneal(run, solver.Clone(state), options)
		if err != nil {
			log.Fatal(err)
		}
		return result.Score
	}
}

func shapes() []shape {
	r := solver.NewRand(1)
	small := func() float64 { return float64(r.Range(1, 9)) }
	decades := func() float64 { return math.Pow(10, 10*r.Float64()) }
	jumps := func() float64 {
		const rarity, jump = 300, 100
		if r.Intn(rarity) == 0 {
			return jump * small()
		}
		return small()
	}
	return []shape{
		{"Mostly illegal moves", 2e6, 75, 12.5, of(newPacking(r, 1000, 40, 0))},
		{"Huge penalties", 1e6, 100, 12.5, of(newPacking(r, 2000, 10, 1e12))},
		{"Mild penalties", 1e6, 100, 12.5, of(newPacking(r, 1000, 10, 200))},
		{"Losses of one size", 1e6, 0.3, 0.1, of(newCover(r, 1000, 10))},
		{"Mostly neutral moves", 2e6, 25, 1, of(newCut(r, 300, 5700, small))},
		{"Losses over ten decades", 1e6, 3e9, 3e7, of(newCut(r, 1000, 0, decades))},
		{"Rare large jumps", 1e6, 10, 1, of(newCut(r, 600, 0, jumps))},
		{"Plateaus", 1e6, 0.15, 0.05, of(newStepped(newCut(r, 400, 0, small), 50))},
		{"An empty start", 1e6, 1000, 250, of(newTeams(r, 200, 3))},
		{"A long first descent", 3e6, 1.2, 0.5, of(newTour(r, 1500))},
		{"A good start that must not melt", 3e6, 12.5, 2.5, of(newTour(r, 800).nearestFirst())},
		{"A small tour", 2e6, 50, 0.8, of(newTour(r, 100))},
		{"Very few moves", 2000, 8, 3, of(newCut(r, 60, 0, small))},
	}
}

// scores returns the score of each seed, worst first. Zero temperatures are automatic.
func (s shape) scores(seeds int, start, end float64) []float64 {
	const fewMoves, moreSeeds = 10_000, 20
	if s.moves < fewMoves {
		seeds *= moreSeeds // such runs scatter widely, and cost nothing
	}
	scores := make([]float64, seeds)
	iter.ForEachIdx(scores, func(seed int, score *float64) {
		*score = s.anneal(solver.NewRun(solver.Config{Seed: uint64(seed), Iters: s.moves}), heuristics.AnnealOptions{StartTemp: start, EndTemp: end})
	})
	slices.Sort(scores)
	return scores
}

// against returns the mean and the worst seed of automatic temperatures, as shares of the same for the hand-set pair.
func (s shape) against(seeds int) (mean, worst float64) {
	share := func(own, hand float64) float64 { return 1 + (own-hand)/math.Abs(hand) }
	own, hand := s.scores(seeds, 0, 0), s.scores(seeds, s.start, s.end)
	return share(stat.Mean(own, nil), stat.Mean(hand, nil)), share(own[0], hand[0])
}

// bestPair walks a grid with steps of 2.5 from the shape's pair, until no neighbour is better.
func (s shape) bestPair(seeds int) (start, end float64) {
	const step = 2.5
	start, end = s.start, s.end
	best := stat.Mean(s.scores(seeds, start, end), nil)
	for moved := true; moved; {
		moved = false
		for _, pair := range [][2]float64{{start * step, end}, {start / step, end}, {start, end * step}, {start, end / step}} {
			if mean := stat.Mean(s.scores(seeds, pair[0], pair[1]), nil); mean > best && pair[1] <= pair[0] {
				best, start, end, moved = mean, pair[0], pair[1], true
			}
		}
	}
	return start, end
}

func main() {
	seeds := flag.Int("seeds", 32, "runs of each setting")
	grid := flag.Bool("grid", false, "search for the best pairs anew")
	flag.Parse()
	fmt.Println("| Shape | Moves | Hand-set | Mean | Worst seed |\n|---|---|---|---|---|")
	for _, s := range shapes() {
		if *grid {
			s.start, s.end = s.bestPair(*seeds)
		}
		mean, worst := s.against(*seeds)
		fmt.Printf("| %s | %.0e | %.3g to %.3g | %.3f | %.3f |\n", s.name, float64(s.moves), s.start, s.end, mean, worst)
	}
}
