package ahc026

import (
	"bufio"
	"fmt"

	"github.com/yaki/yaki/solver"
)

const mostRerouted = 6

var (
	rerouteKinds solver.Kinds
	oneBox       = rerouteKinds.Add("reroute one", 1)
	nextBoxes    = rerouteKinds.Add("reroute next numbers", 2)
	_            = rerouteKinds.Add("reroute neighbours", 2)
)

// operation shifts the top count boxes of a stack, or else carries out the box that is leaving.
// It names no other box, so it still makes sense when a box is taken out of the problem.
type operation struct{ from, to, count, leaving uint8 }

// spot is a place in a stack, with the number of boxes under it.
type spot struct{ stack, height uint8 }

// schedule is a complete list of operations. A move takes a few boxes out of the problem,
// and puts each back on its cheapest way through the operations that are left.
type schedule struct {
	*Input
	operations []operation
	cost       int

	// The rest is scratch space.
	before, spare []operation
	costBefore    int
	absent        []uint8
	router        router
}

func newSchedule(p *Input, operations []operation) *schedule {
	return &schedule{Input: p, operations: operations, cost: costOf(operations)}
}

func costOf(operations []operation) (cost int) {
	for _, op := range operations {
		if op.leaving == 0 {
			cost += int(op.count) + 1
		}
	}
	return cost
}

func (s *schedule) CopyFrom(src *schedule) {
	s.Input, s.cost = src.Input, src.cost
	s.operations = append(s.operations[:0], src.operations...)
}

func (s *schedule) Score() float64 { return -float64(costOf(s.operations)) }

func (s *schedule) Undo() {
	s.operations, s.before = s.before, s.operations
	s.cost = s.costBefore
}

func (s *schedule) Try(r *solver.Rand, floor float64) (float64, bool) {
	s.before, s.costBefore = append(s.before[:0], s.operations...), s.cost
	first, count, kind := r.Intn(boxes), r.Range(2, mostRerouted), rerouteKinds.Pick(r)
	if kind == oneBox {
		count = 1
	}
	for i := 0; i < count; i++ {
		at := (first + i) % boxes
		if kind == nextBoxes {
			s.takeOut(uint8(at + 1))
		} else {
			s.takeOut(s.stacks[at/(boxes/stacks)][at%(boxes/stacks)])
		}
	}
	// The box that leaves first has the least freedom, so it mostly goes back first.
	for i := range s.absent {
		for ; i > 0 && s.absent[i] > s.absent[i-1] && r.Intn(8) > 0; i-- {
			s.absent[i], s.absent[i-1] = s.absent[i-1], s.absent[i]
		}
	}
	for len(s.absent) > 0 {
		box := s.absent[len(s.absent)-1]
		start, heights := s.locate(box)
		var way []choice
		if float64(s.costBefore-s.cost) >= floor {
			way = s.router.cheapestWay(r, s.operations, box, start, heights)
		}
		if len(way) == 0 {
			s.absent = s.absent[:0]
			return solver.Rejected, true
		}
		s.absent = s.absent[:len(s.absent)-1]
		s.putBack(box, start, heights, way)
	}
	return float64(s.costBefore - s.cost), true
}

// locate returns where a box starts, and how high the stacks are without the absent boxes.
func (s *schedule) locate(box uint8) (start spot, heights [16]uint8) {
	start = s.starts[box]
	for stack := range s.stacks {
		heights[stack] = boxes / stacks
	}
	for _, other := range s.absent {
		at := s.starts[other]
		heights[at.stack]--
		if at.stack == start.stack && at.height < s.starts[box].height {
			start.height--
		}
	}
	return start, heights
}

// takeOut rewrites the operations as they would be without a box.
func (s *schedule) takeOut(box uint8) {
	at, heights := s.locate(box)
	s.absent = append(s.absent, box)
	above := heights[at.stack] - at.height - 1
	kept := 0
	for i, op := range s.operations {
		switch {
		case op.leaving == box:
			s.operations = append(s.operations[:kept], s.operations[i+1:]...)
			return
		case op.from == at.stack && op.leaving != 0:
			above--
		case op.from == at.stack && op.count > above:
			at.stack = op.to
			op.count--
			s.cost--
			if op.count == 0 {
				s.cost--
				continue
			}
		case op.from == at.stack:
			above -= op.count
		case op.to == at.stack:
			above += op.count
		}
		s.operations[kept] = op
		kept++
	}
}

// putBack works a box's choices, the earliest last, into the operations.
func (s *schedule) putBack(box uint8, start spot, heights [16]uint8, way []choice) {
	stack, above, rewritten := start.stack, heights[start.stack]-start.height, s.spare[:0]
	for i := 0; ; i++ {
		joins := false
		for ; int(way[len(way)-1].before) == i; way = way[:len(way)-1] {
			switch c := way[len(way)-1]; c.to {
			case leaves:
				rewritten = append(rewritten, operation{from: stack, leaving: box})
				s.operations, s.spare = append(rewritten, s.operations[i:]...), s.operations
				return
			case joinsPile:
				joins = true
			default:
				if c.to != stack {
					rewritten = append(rewritten, operation{from: stack, to: c.to, count: 1})
					stack = c.to
					s.cost += 2
				}
			}
		}
		op := s.operations[i]
		switch {
		case op.from == stack && op.leaving != 0:
			above--
		case op.from == stack && (op.count > above || joins):
			stack = op.to
			op.count++
			s.cost++
		case op.from == stack:
			above -= op.count
		case op.to == stack:
			above += op.count
		}
		rewritten = append(rewritten, op)
	}
}

// Print implements solver.Printer.
func (s *schedule) Print(out *bufio.Writer) {
	var piles [stacks][]uint8
	for stack := range piles {
		piles[stack] = append(piles[stack], s.stacks[stack][:]...)
	}
	for _, op := range s.operations {
		pile := piles[op.from]
		if op.leaving != 0 {
			fmt.Fprintln(out, op.leaving, 0)
			piles[op.from] = pile[:len(pile)-1]
			continue
		}
		bottom := len(pile) - int(op.count)
		fmt.Fprintln(out, pile[bottom], op.to+1)
		piles[op.from], piles[op.to] = pile[:bottom], append(piles[op.to], pile[bottom:]...)
	}
}
