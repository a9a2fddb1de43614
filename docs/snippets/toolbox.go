package snippets

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
	"github.com/yaki/yaki/solver/infer"
	"github.com/yaki/yaki/solver/replay"
	"github.com/yaki/yaki/solver/undo"
)

// Bag is journalled.
type Bag struct {
	undo.Journal
	chosen container.IndexSet
	total  int
}

// Take changes it.
func (b *Bag) Take(item, worth int) {
	b.chosen.AddWith(&b.Journal, item)
	undo.Set(&b.Journal, &b.total, b.total+worth)
}

const empty, border = 0, -1

// Grids shows package grid.
func Grids(rows, columns int) (neighbours int, staysConnected bool) {
	board := grid.New(rows, columns)
	owner := grid.Fill(&board, empty, border)
	cell := board.Cell(2, 3)
	for _, step := range board.Steps {
		if owner[cell+step] == owner[cell] {
			neighbours++
		}
	}
	flood := grid.NewFlood[int](&board)
	staysConnected = flood.Removable(owner, cell)
	return neighbours, staysConnected
}

// Sets shows packages container and bitset.
func Sets(r *solver.Rand, walkable *bitset.Board) (int, int) {
	frontier := container.NewIndexSet(100)
	frontier.Add(42)
	picked := frontier.Random(r)

	reached := bitset.NewBoard(20, 20)
	reached.Add(0, 0)
	reached.Fill(walkable)
	return picked, reached.Rows.Len()
}

// Graphs shows package graph.
func Graphs(start, goal int) (int, bool, []graph.Arc) {
	roads := graph.New[int](100)
	roads.AddEdge(0, 1, 7)
	var paths graph.Paths[int]
	paths.Dijkstra(roads, goal, start)
	distance, reached := paths.Distance(goal)
	arcs := paths.To(goal)
	return distance, reached, arcs
}

// Replaying simulates a changed plan.
func Replaying(checkpoints *replay.Checkpoints[*Walk], plan []Step, firstChanged int) {
	sim, from := checkpoints.Rewind(firstChanged)
	for step := from; step < len(plan); step++ {
		checkpoints.Before(step)
		sim.Apply(plan[step])
	}
}

// Weighing shows a belief that learns from comparisons.
func Weighing(items int, meanWeight, variance float64, heavier, lighter []int) float64 {
	belief := infer.NewComparisons(items, meanWeight, variance)
	belief.ObserveAbove(infer.Difference(heavier, lighter), 0, 0) // the threshold, and the variance of the noise
	chance := belief.ChanceAbove(infer.Difference([]int{0}, []int{1}), 0, 0)
	return chance
}

// Regressing shows package infer.
func Regressing(unknowns int, answer, noiseVariance float64) (float64, float64) {
	belief := infer.NewRegression(unknowns, 0, 1)
	sum := []infer.Term{{Index: 3, Coefficient: 1}, {Index: 8, Coefficient: 1}}
	belief.Observe(sum, answer, noiseVariance)
	mean, variance := belief.Predict(sum[:1])
	return mean, variance
}
