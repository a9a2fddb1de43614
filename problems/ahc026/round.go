package ahc026

import (
	"math"

	"github.com/yaki/yaki/solver/bitset"
)

// hint overrides the rules of thumb for one box. The zero value overrides nothing.
type hint struct {
	// dealTo and gatherTo are a stack plus one.
	dealTo, gatherTo uint8
	// Each of these turns round the rule: whether the box is dealt together with the one under it,
	// whether it is gathered again, and whether dealing stops at it.
	joins, returns, stops bool
}

// round sorts the stack that holds the next box: it deals the boxes onto the other stacks,
// and gathers them again, the largest first.
type round struct {
	*yard
	hints        *[256]hint
	number, home int
	// members are the boxes that the stack began with. Loose ones are dealt and wait to be gathered.
	members [4]uint64
	loose   [256]bool
}

func (y *yard) playRound(number int, hints *[256]hint) {
	y.carryOut()
	if y.next > boxes {
		return
	}
	r := round{yard: y, hints: hints, number: number, home: int(y.stackOf[y.next])}
	for box := y.top[r.home]; box != ground; box = y.below[box] {
		bitset.Set(r.members[:]).Add(int(box))
	}
	r.deal()
	r.gather()
}

func (r *round) hint(box uint8) *hint {
	if r.handled[box] == 0 {
		r.handled[box] = uint8(r.number + 1)
	}
	return &r.hints[box]
}

// follows reports whether a box comes right under another once the stack is sorted.
func (r *round) follows(lower, upper uint8) bool {
	return bitset.Set(r.members[:]).Next(int(upper)+1) == int(lower)
}

func (r *round) deal() {
	wanted, largestLoose := r.next, uint8(0)
	for r.top[r.home] != ground {
		top := r.top[r.home]
		if r.next > wanted && (r.tidy[top] && top > largestLoose) != r.hint(top).stops {
			return
		}
		// Boxes go together if they can come back together, or the upper one comes back first.
		bottom, inOrder := top, true
		for under := r.below[top]; under != ground && int(under) != r.next; under = r.below[under] {
			if (under < bottom || r.follows(under, bottom)) == r.hint(bottom).joins {
				break
			}
			bottom, inOrder = under, inOrder && under > bottom
		}
		to := r.dealTarget(bottom)
		under, settles := r.below[bottom], !r.loose[r.top[to]]
		for box := top; box != under; box = r.below[box] {
			rests := settles && r.tidy[r.top[to]] && r.top[to] > bottom && (inOrder || box == bottom)
			r.loose[box] = rests == r.hint(box).returns
			if r.loose[box] && box > largestLoose {
				largestLoose = box
			}
			if !r.loose[box] {
				bitset.Set(r.members[:]).Remove(int(box))
			}
		}
		r.shift(bottom, to)
	}
}

// What dealTarget charges for a place, beside the gap between the two boxes' numbers.
const (
	togetherCost = -1000 // the two come back as one pile
	restCost     = -30   // the box can stay for good
	freshCost    = 40    // it starts a new heap
	coverCost    = 70    // that heap hides a tidy stack
	buryCost     = 1000  // it lies on a box that must come back first
)

func (r *round) dealTarget(bottom uint8) int {
	if to := int(r.hint(bottom).dealTo) - 1; to >= 0 && to != r.home {
		return to
	}
	best, least := 0, math.MaxInt
	for stack, top := range &r.top {
		gap := int(top) - int(bottom)
		var cost int
		switch {
		case stack == r.home:
			continue
		case r.loose[top] && r.follows(top, bottom):
			cost = togetherCost
		case r.loose[top] && gap < 0:
			cost = -gap
		case r.loose[top]:
			cost = buryCost + gap
		case r.tidy[top] && gap > 0:
			cost = restCost + gap
		case r.tidy[top]:
			cost = coverCost
		default:
			cost = freshCost
		}
		if cost < least {
			best, least = stack, cost
		}
	}
	return best
}

func (r *round) gather() {
	for {
		var bottom uint8
		for _, box := range &r.top {
			if !r.loose[box] {
				continue
			}
			for r.loose[r.below[box]] && r.below[box] > box {
				box = r.below[box]
			}
			bottom = max(bottom, box)
		}
		if bottom == 0 {
			return
		}
		from := int(r.stackOf[bottom])
		for box := r.top[from]; box != r.below[bottom]; box = r.below[box] {
			r.loose[box] = false
		}
		to := int(r.hint(bottom).gatherTo) - 1
		if to < 0 {
			to = r.tightestFit(bottom)
		}
		if to != from {
			r.shift(bottom, to)
		}
	}
}

// tightestFit returns the tidy stack with the smallest top that a box can rest on, or else home.
func (r *round) tightestFit(box uint8) int {
	best, least := r.home, uint8(ground)
	for stack, top := range &r.top {
		if top > box && top <= least && r.tidy[top] && !r.loose[top] {
			best, least = stack, top
		}
	}
	return best
}
