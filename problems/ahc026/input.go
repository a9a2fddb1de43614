// Package ahc026 solves AtCoder Heuristic Contest 026, "Stack of Boxes": carry out numbered
// boxes in order, and shift as few others as can be.
package ahc026

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
)

const (
	boxes, stacks = 200, 10
	maxOperations = 5000
)

// Input is one case: the boxes of each stack, from the bottom up.
type Input struct {
	stacks [stacks][boxes / stacks]uint8
	starts [boxes + 1]spot
}

// Read reads a case in the contest's format.
func Read(in *solver.Reader) (*Input, error) {
	in.IntIn("the number of boxes", boxes, boxes)
	in.IntIn("the number of stacks", stacks, stacks)
	p, seen := &Input{}, bitset.New(boxes+1)
	for s := range p.stacks {
		for i := range p.stacks[s] {
			box := in.IntIn("a box", 1, boxes)
			if seen.Has(box) {
				return nil, in.Failf("box %d is listed twice", box)
			}
			seen.Add(box)
			p.stacks[s][i], p.starts[box] = uint8(box), spot{uint8(s), uint8(i)}
		}
	}
	return p, in.End()
}

func judgeScore(cost int) float64 { return max(1, float64(10_000-cost)) }
