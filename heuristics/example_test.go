package heuristics_test

import (
	"fmt"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// The examples pack a knapsack that holds 50. The best load is worth 115.
var weight, worth = []int{12, 7, 11, 8, 9, 21, 14, 5}, []int{24, 13, 23, 15, 16, 52, 35, 8}

// Load is a solver.Local, whose move puts in or takes out an item, and a solver.Genome.
type Load struct{ packed [8]bool }

func (l *Load) CopyFrom(src *Load)                 { *l = *src }
func (l *Load) Propose(r *solver.Rand) (int, bool) { return r.Intn(len(weight)), true }
func (l *Load) Apply(item int)                     { l.packed[item] = !l.packed[item] }

func (l *Load) Score() float64 {
	carried, total := 0, 0
	for item, packed := range l.packed {
		if packed {
			carried, total = carried+weight[item], total+worth[item]
		}
	}
	return float64(total) - 10*max(0, float64(carried-50))
}

// A real Delta works from running totals.
func (l *Load) Delta(item int, _ float64) float64 {
	changed := *l
	changed.Apply(item)
	return changed.Score() - l.Score()
}

func (l *Load) Randomize(r *solver.Rand) {
	for item := range l.packed {
		l.packed[item] = r.Bool()
	}
}

func (l *Load) Cross(a, b *Load, r *solver.Rand) {
	heuristics.UniformCrossover(l.packed[:], a.packed[:], b.packed[:], r)
}

// TriedLoad is the same problem as a solver.Trial.
type TriedLoad struct {
	load Load
	last int
}

func (t *TriedLoad) CopyFrom(src *TriedLoad) { *t = *src }
func (t *TriedLoad) Score() float64          { return t.load.Score() }
func (t *TriedLoad) Undo()                   { t.load.Apply(t.last) }

func (t *TriedLoad) Try(r *solver.Rand, _ float64) (gain float64, ok bool) {
	before := t.Score()
	t.last = r.Intn(len(weight))
	t.load.Apply(t.last)
	return t.Score() - before, true
}

// Packing is the same problem as a solver.Builder, which decides on one item a step.
type Packing struct{ item, carried, total int }

func (p *Packing) CopyFrom(src *Packing) { *p = *src }

func (p *Packing) Apply(take bool) {
	if take {
		p.carried, p.total = p.carried+weight[p.item], p.total+worth[p.item]
	}
	p.item++
}

func (p *Packing) Expand(out *solver.Candidates[bool]) {
	for _, take := range []bool{true, false} {
		next := *p
		next.Apply(take)
		switch {
		case next.carried > 50:
		case next.item == len(weight):
			out.Finish(take, float64(next.total))
		default:
			out.Add(take, float64(next.total), 0)
		}
	}
}

func newRun() *solver.Run { return solver.NewRun(solver.Config{Iters: 100_000}) }

func ExampleAnneal() {
	load := &Load{}
	result, err := heuristics.Anneal(newRun(), load, heuristics.AnnealOptions{})
	fmt.Println(result.Score, load.packed, err)
	// Output: 115 [false true false true false true true false] <nil>
}

func ExampleAnnealTrial() {
	result, err := heuristics.AnnealTrial(newRun(), &TriedLoad{}, heuristics.AnnealOptions{StartTemp: 30, EndTemp: 1})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

func ExampleClimb() {
	result, err := heuristics.Climb(newRun(), &Load{}, heuristics.ClimbOptions{Stall: 50})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

func ExampleGenetic() {
	result, err := heuristics.Genetic(newRun(), &Load{}, heuristics.GeneticOptions{Population: 8})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

func ExampleMultiStart() {
	result, err := heuristics.MultiStart(newRun(), &Load{}, 4, func(run *solver.Run, load *Load) (heuristics.Result, error) {
		return heuristics.Anneal(run, load, heuristics.AnnealOptions{})
	})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

func ExampleParallel() {
	run := solver.NewRun(solver.Config{Iters: 100_000, Threads: 2})
	result, err := heuristics.Parallel(run, &Load{}, func(run *solver.Run, load *Load) (heuristics.Result, error) {
		return heuristics.Anneal(run, load, heuristics.AnnealOptions{})
	})
	fmt.Println(result.Score, err)
	// Output: 115 <nil>
}

// Two knapsacks are to be worth 177 together.
func ExampleCombine() {
	parts := []*Load{{}, {}}
	_, err := heuristics.Combine(newRun(), parts, heuristics.CombineOptions{Target: 177})
	fmt.Println(parts[0].Score()+parts[1].Score(), err)
	// Output: 177 <nil>
}

func ExampleGreedy() {
	path, err := heuristics.Greedy(newRun(), &Packing{}, heuristics.GreedyOptions{})
	fmt.Println(path.Score, path.Moves, err)
	// Output: 91 [true true true true true false false false] <nil>
}

func ExampleBeam() {
	path, err := heuristics.Beam(newRun(), &Packing{}, heuristics.BeamOptions{})
	fmt.Println(path.Score, path.Moves, err)
	// Output: 115 [false true false true false true true false] <nil>
}

func ExampleChokudai() {
	path, err := heuristics.Chokudai(newRun(), &Packing{}, heuristics.ChokudaiOptions{})
	fmt.Println(path.Score, err)
	// Output: 115 <nil>
}

// How many dice should one throw, if a total above 12 scores nothing?
func ExampleRollout() {
	throw := func(dice int, future *solver.Rand) float64 {
		total := 0
		for range dice {
			total += future.Range(1, 6)
		}
		if total > 12 {
			return 0
		}
		return float64(total)
	}
	decision, err := heuristics.Rollout(newRun(), []int{1, 2, 4, 5}, throw, heuristics.RolloutOptions{})
	fmt.Println(decision.Move, err)
	// Output: 2 <nil>
}
