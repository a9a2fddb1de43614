//go:build yakicheck

package solver_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
	"github.com/yaki/yaki/solver/infer"
	"github.com/yaki/yaki/solver/route"
	"github.com/yaki/yaki/solver/undo"
)

func TestEachMisuseIsNamed(t *testing.T) {
	set, queue, g, tour := container.NewIndexSet(4), container.NewQueue[int](1), grid.New(2, 2), route.New(3, 0, 1)
	roads, board := graph.New[int](2), bitset.NewBoard(2, 3)
	roads.AddEdge(0, 1, -1)
	var journal undo.Journal
	undo.Set(&journal, new(int), 1)
	copied := journal
	for want, misuse := range map[string]func(){
		"container.IndexSet.Remove: 2 is not in the set":                           func() { set.Remove(2) },
		"container.IndexSet.Remove: 1 is not in the set":                           func() { set.RemoveWith(&journal, 1) },
		"container.IndexSet: 4 is out of range; it must be at least 0 and below 4": func() { set.Add(4) },
		"container.IndexSet.Random: the set is empty":                              func() { set.Random(solver.NewRand(1)) },
		"container.Queue.Pop: the queue is empty":                                  func() { queue.Pop() },
		"container.Heap: the heap is empty":                                        func() { new(container.Heap[int, int]).Pop() },
		"container.Heap.PushWith: the heap is full":                                func() { new(container.Heap[int, int]).PushWith(&journal, 1, 1) },
		"bitset.Board, the column: 3 is out of range":                              func() { board.Add(0, 3) },
		"bitset.Set: a set of 1 words meets one of 2":                              func() { bitset.New(64).Or(bitset.New(65)) },
		"grid.Grid.Cell: row 0, column 3 is beyond the border":                     func() { g.Cell(0, 3) },
		"grid.RingOf: cell 0 is on the border":                                     func() { grid.RingOf(&g, grid.Fill(&g, 0, 0), 0, 0) },
		"graph.Paths.Dijkstra: edge 0 has a weight that is negative":               func() { new(graph.Paths[int]).Dijkstra(roads, 1, 0) },
		"graph.UnionFind: 0 is out of range":                                       func() { new(graph.UnionFind).Find(0) },
		"route.Route.Insert: stop 1 is on the route already":                       func() { tour.Insert(0, 1) },
		"route.Route, an index: 2 is out of range":                                 func() { tour.Remove(2) },
		"infer.Pick: the probabilities add up to less than 1":                      func() { infer.Pick(solver.NewRand(1), []float64{0}) },
		"undo: this journal was copied from another state":                         func() { copied.Undo() },
		"undo.Steps.Undo: there is no mark":                                        func() { new(undo.Steps[int]).Undo(0) },
	} {
		func() {
			defer func() { require.Contains(t, fmt.Sprint(recover()), want) }()
			misuse()
		}()
	}
}
