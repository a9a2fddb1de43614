package ahc026

import "github.com/yaki/yaki/solver"

// A way's label holds its cost in the high bits, then noise, and
// then the index of its last choice. So the least label is the cheapest way.
const (
	choiceBits = 20
	unit       = 1 << (choiceBits + 10)
	noWay      = 1 << 60
	// Each choice gets up to this many 1,024ths of a unit as noise, so a slightly dearer way can win.
	noise = 1400
)

// What a choice has in place of a stack to go to.
const (
	joinsPile = stacks + iota // goes along as the bottom of the pile that is shifted
	leaves
)

// choice is what a box does before an operation, beside being shifted in the midst of a pile.
type choice struct {
	before   int16
	to       uint8
	previous int32
}

// router finds one box's cheapest way through the operations on the others, by dynamic programming.
type router struct {
	// labels has the best way to each spot, by stack and the number of boxes under it.
	labels  [16][256]int
	choices []choice
	way     []choice
}

// extend returns a label with one more choice, at a cost.
func (t *router) extend(label, cost, before int, to uint8) int {
	const mask = 1<<choiceBits - 1
	t.choices = append(t.choices, choice{int16(before), to, int32(label & mask)})
	return label&^mask + cost + len(t.choices) - 1
}

// cheapestWay returns the box's choices, the earliest last, or none if it stays buried. It takes O(operations × stacks).
func (t *router) cheapestWay(r *solver.Rand, operations []operation, box uint8, start spot, heights [16]uint8) []choice {
	t.choices = append(t.choices[:0], choice{})
	for stack := range stacks {
		for height := range t.labels[stack][:heights[stack]+1] {
			t.labels[stack][height] = noWay
		}
	}
	t.labels[start.stack][start.height] = 0
	// tops holds the labels of the spots with nothing on them, and best the least of those.
	var tops [16]int
	best := noWay
	for stack := range tops[:stacks] {
		tops[stack] = t.labels[stack][heights[stack]]
		best = min(best, tops[stack])
	}
	mayLeaveFrom, leaving := 0, noWay
	for i := len(operations) - 1; i >= 0 && mayLeaveFrom == 0; i-- {
		if operations[i].leaving != 0 && operations[i].leaving < box {
			mayLeaveFrom = i + 1
		}
	}
	for i := 0; ; i++ {
		if i >= mayLeaveFrom && best < noWay {
			leaving = min(leaving, t.extend(best, r.Intn(noise)<<choiceBits, i, leaves))
		}
		if i == len(operations) || operations[i].leaving > box {
			break
		}
		op := operations[i]
		from, to := op.from&15, op.to&15
		source := &t.labels[from]
		hop, join := r.Two(noise, noise)
		if best < noWay {
			t.shiftAlone(&tops, best, 2*unit+hop<<choiceBits, i)
		}
		if op.leaving != 0 {
			heights[from]--
		} else {
			target, base, under := &t.labels[to], heights[to], heights[from]-op.count
			source[heights[from]], target[base] = tops[from], tops[to]
			if source[under]+unit < target[base] {
				target[base] = min(target[base], t.extend(source[under], unit+join<<choiceBits, i, joinsPile))
			}
			for k := uint8(1); k <= op.count; k++ {
				target[base+k] = source[under+k] + unit
			}
			heights[from], heights[to] = under, base+op.count
			tops[to] = target[heights[to]]
		}
		tops[from], best = source[heights[from]], noWay
		for _, label := range tops[:stacks] {
			best = min(best, label)
		}
	}
	t.way = t.way[:0]
	for at := int32(leaving & (1<<choiceBits - 1)); at != 0; at = t.choices[at].previous {
		t.way = append(t.way, t.choices[at])
	}
	return t.way
}

// shiftAlone lets the box go from the best top to any other, as an operation of its own.
func (t *router) shiftAlone(tops *[16]int, best, cost, before int) {
	for stack, label := range tops[:stacks] {
		if best+cost+1<<choiceBits < label {
			tops[stack] = t.extend(best, cost, before, uint8(stack))
		}
	}
}
