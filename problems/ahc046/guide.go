package ahc046

import (
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
	"github.com/yaki/yaki/solver/grid"
)

// helpersPerLeg is how many places for a block are weighed for each leg. A leg is the way to one target.
const helpersPerLeg = 32

// guide knows what each leg costs on an empty rink, and with one well-placed block.
type guide struct {
	*Input
	// distances[leg][rank] is how far each cell is from the target with the helper of that rank,
	// and at rank helpersPerLeg with none. Helpers are ranked by the actions that they save.
	distances [stops][helpersPerLeg + 1][cells]uint8
	savings   [stops][helpersPerLeg + 1]float64
	// helps lists the legs that a block on a cell would shorten.
	helps [cells][]help
	// after adds up the costs of the legs after each, on an empty rink.
	after [stops]float64
	// A saving counts for these shares once its block lies there, or could be put there.
	laidWorth, possibleWorth float64
}

type help struct {
	leg int
	bit uint32
}

// backwards returns the actions on a rink with at most one block, with each arc turned round.
func backwards(block int) *graph.Graph[int32] {
	actions, open := graph.New[int32](cells), grid.Fill(&rink, true, false)
	open[block] = false
	for cell := range open {
		for _, step := range rink.Steps {
			if !open[cell] || !open[cell+step] {
				continue
			}
			end := cell + step
			actions.AddArc(end, cell, 1)
			for open[end+step] {
				end += step
			}
			actions.AddArc(end, cell, 1)
		}
	}
	return actions
}

func newGuide(p *Input, laidWorth, possibleWorth float64) *guide {
	g := &guide{Input: p, laidWorth: laidWorth, possibleWorth: possibleWorth}
	var paths graph.Paths[int32]
	empty := backwards(0)
	for leg := stops - 1; leg > 0; leg-- {
		paths.BFS(empty, graph.NoGoal, p.stops[leg])
		plain := &g.distances[leg][helpersPerLeg]
		for cell := range plain {
			distance, _ := paths.Distance(cell)
			plain[cell] = uint8(distance)
		}
		g.after[leg-1] = g.after[leg] + float64(plain[p.stops[leg-1]])
	}
	forwards := reversed(empty)
	for leg := 1; leg < stops; leg++ {
		paths.BFS(forwards, graph.NoGoal, p.stops[leg-1])
		g.rankHelpers(leg, &paths, empty)
	}
	return g
}

func reversed(g *graph.Graph[int32]) *graph.Graph[int32] {
	turned := graph.New[int32](g.Len())
	for edge := range g.Weights {
		from, to := g.Ends(edge)
		turned.AddArc(to, from, 1)
	}
	return turned
}

// rankHelpers prices each block as one more place to stop, and leaves out that it is in the way too.
func (g *guide) rankHelpers(leg int, fromStart *graph.Paths[int32], empty *graph.Graph[int32]) {
	plain, start := &g.distances[leg][helpersPerLeg], g.stops[leg-1]
	var byCost container.Heap[int, int]
	for block := range plain {
		cost := int(plain[start])
		forEachSlideTo(block, func(from, stop int) {
			there, _ := fromStart.Distance(from)
			cost = min(cost, int(there)+1+int(plain[stop]))
		})
		if cost < int(plain[start]) {
			byCost.Push(cost*64+int(plain[block]), block) // of equals, those near the target first
		}
	}
	var pending container.Heap[int, int32]
	for rank := 0; rank < helpersPerLeg && byCost.Len() > 0; rank++ {
		_, block := byCost.Pop()
		distances := &g.distances[leg][rank]
		*distances = *plain
		shorten := func(cell int, distance uint8) {
			if distance < distances[cell] {
				distances[cell] = distance
				pending.Push(int(distance), int32(cell))
			}
		}
		forEachSlideTo(block, func(from, stop int) { shorten(from, plain[stop]+1) })
		for pending.Len() > 0 {
			_, cell := pending.Pop()
			for _, arc := range empty.Arcs(int(cell)) {
				shorten(int(arc.To), distances[cell]+1)
			}
		}
		g.savings[leg][rank] = float64(plain[start] - distances[start])
		g.helps[block] = append(g.helps[block], help{leg, 1 << rank})
	}
}

var onRink = grid.Fill(&rink, true, false)

// forEachSlideTo lists the slides that a block would stop.
func forEachSlideTo(block int, visit func(from, stop int)) {
	for _, step := range rink.Steps {
		for from := block + step; onRink[block] && onRink[from]; from += step {
			visit(from, block+step)
		}
	}
}
