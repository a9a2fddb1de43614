package heuristics_test

import (
	"slices"

	"github.com/yaki/yaki/solver"
)

// handBeam is a beam search for the mixer alone, as strong contestants write one: a single state follows
// an Euler tour of the tree, and a heap with a hash table keeps the best steps.
type handBeam struct {
	state *mixer
	width int
	// tour goes down and up the edges of the tree, and has a stop at each leaf.
	tour, nextTour []tourStop
	// chosen has the steps of the next depth, and heap their indices with the worst on top.
	chosen []handStep
	heap   []int32
	slots  []int32
	// firstChild and sibling link the chosen steps of each leaf.
	firstChild, sibling []int32
}

type tourStop struct {
	move mixing
	kind int8
}

const (
	goDown = iota
	goUp
	visitLeaf
)

type handStep struct {
	eval   float64
	hash   uint64
	move   mixing
	parent int32
}

func handBeamSearch(state *mixer, width int) (best float64) {
	b := &handBeam{state: state, width: width, slots: make([]int32, 16*width), tour: []tourStop{{kind: visitLeaf}}}
	var out solver.Candidates[mixing]
	for range harvests {
		b.chosen, b.heap = b.chosen[:0], b.heap[:0]
		clear(b.slots)
		floor, leaves := solver.Rejected, int32(0)
		for _, stop := range b.tour {
			if stop.kind == goUp {
				state.Undo(stop.move)
				continue
			}
			if stop.kind == goDown {
				state.Apply(stop.move)
				continue
			}
			out.Reset(floor, best)
			state.Expand(&out)
			for _, c := range out.Finished {
				best = max(best, c.Eval)
			}
			for _, c := range out.Open {
				if c.Eval > floor {
					floor = b.offer(handStep{c.Eval, c.Hash, c.Move, leaves})
				}
			}
			leaves++
		}
		b.grow(leaves)
	}
	return best
}

// offer returns the evaluation that later steps must exceed.
func (b *handBeam) offer(step handStep) (floor float64) {
	slot := &b.slots[(step.hash*0x9e3779b97f4a7c15>>32)*uint64(len(b.slots))>>32]
	switch {
	case *slot > 0 && b.chosen[*slot-1].hash == step.hash:
	case len(b.chosen) < b.width:
		b.heap = append(b.heap, int32(len(b.chosen)))
		b.chosen = append(b.chosen, step)
		*slot = int32(len(b.chosen))
		for i := b.width/2 - 1; i >= 0 && len(b.chosen) == b.width; i-- {
			b.sink(i)
		}
	default:
		b.chosen[b.heap[0]] = step
		*slot = b.heap[0] + 1
		b.sink(0)
	}
	if len(b.chosen) < b.width {
		return solver.Rejected
	}
	return b.chosen[b.heap[0]].eval
}

func (b *handBeam) sink(i int) {
	heap, moving := b.heap, b.heap[i]
	for child := 2*i + 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && b.chosen[heap[child+1]].eval < b.chosen[heap[child]].eval {
			child++
		}
		if b.chosen[heap[child]].eval >= b.chosen[moving].eval {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = moving
}

// grow hangs the chosen steps under their leaves, and drops the branches that end without one.
func (b *handBeam) grow(leaves int32) {
	b.firstChild = slices.Grow(b.firstChild[:0], int(leaves))[:leaves]
	clear(b.firstChild)
	b.sibling = b.sibling[:0]
	for i, step := range b.chosen {
		b.sibling = append(b.sibling, b.firstChild[step.parent])
		b.firstChild[step.parent] = int32(i + 1)
	}
	next, leaf := b.nextTour[:0], 0
	for _, stop := range b.tour {
		switch {
		case stop.kind == visitLeaf:
			for child := b.firstChild[leaf]; child > 0; child = b.sibling[child-1] {
				move := b.chosen[child-1].move
				next = append(next, tourStop{move, goDown}, tourStop{move, visitLeaf}, tourStop{move, goUp})
			}
			leaf++
		case stop.kind == goUp && next[len(next)-1].kind == goDown:
			next = next[:len(next)-1]
		default:
			next = append(next, stop)
		}
	}
	// A step that all leaves share is taken for good.
	trunk := 0
	for ; 2*trunk+3 < len(next) && next[trunk].kind == goDown && next[trunk].move == next[len(next)-1-trunk].move; trunk++ {
		b.state.Apply(next[trunk].move)
	}
	b.tour, b.nextTour = next[trunk:len(next)-trunk], b.tour
}
