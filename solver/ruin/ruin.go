// Package ruin is ruin and recreate: it removes some elements of a solution, and puts each back where it
// costs least. Which elements are removed, in what order they return and where they may go is the problem's business.
package ruin

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Problem is a solution whose elements, which are numbers, stand in places of type P. A route.Fleet is one.
type Problem[P any] interface {
	// Remove takes an element out, and returns the place that it had and the cost that this saves.
	Remove(element int) (from P, saved float64)
	// Places offers each place that an element could take.
	Places(element int, choice *Choice[P])
	// Insert puts an element in a place that has just been offered, or that Remove has given.
	Insert(element int, at P)
}

// Limited is a Problem in which taking an element out can break a limit, as when a vehicle
// loses the pickup that a delivery needs. A Rebuilder rejects a move that raises the overload.
type Limited interface {
	// Overload returns by how much the solution passes its limits.
	Overload() int
}

// Choice keeps the cheapest place that is offered.
type Choice[P any] struct {
	// Cost is what a place must cost less than. Places may skip the work for those that cannot.
	Cost float64

	place       P
	found       bool
	blink, salt uint64
	// overlooked holds the costs of the places that have been overlooked.
	overlooked []float64
}

// Offer lists a place with what the element would cost there.
func (c *Choice[P]) Offer(place P, cost float64) {
	if cost < c.Cost && !c.overlooks(cost) {
		c.Cost, c.place, c.found = cost, place, true
	}
}

// overlooks goes by a hash of the cost and of how many places had it before. Unlike a random
// draw, that picks the same places whatever the floor lets Places skip.
func (c *Choice[P]) overlooks(cost float64) bool {
	hash := solver.Scramble(c.salt ^ math.Float64bits(cost))
	for _, earlier := range c.overlooked {
		if earlier == cost {
			hash = solver.Scramble(hash + 1)
		}
	}
	if hash>>1 >= c.blink {
		return false
	}
	c.overlooked = append(c.overlooked, cost)
	return true
}

// Rebuilder makes one move at a time, and can take it back. Its zero value works, and a state's CopyFrom need not copy it.
type Rebuilder[P any] struct {
	// Blink is the chance that a place is overlooked, which varies the result. 0.01 is usual.
	Blink float64
	// Slack is the most that one insertion can save, such as 1 where distances are rounded.
	Slack float64

	problem Problem[P]
	// removed holds the elements with their old places, and the first inserted of them are back.
	removed  []removal[P]
	inserted int
	choice   Choice[P]
}

type removal[P any] struct {
	element int
	from    P
}

// Try removes different elements and inserts them again in their order, and returns the cost saved. It is the body of a
// solver.Trial's Try. Once the gain can no longer reach floor, it stops and returns solver.Rejected.
func (b *Rebuilder[P]) Try(r *solver.Rand, problem Problem[P], elements []int32, floor float64) (gain float64) {
	b.problem, b.removed, b.inserted = problem, b.removed[:0], 0
	overload := overloadOf(problem)
	for _, element := range elements {
		from, saved := problem.Remove(int(element))
		b.removed = append(b.removed, removal[P]{int(element), from})
		gain += saved
	}
	blink, salt := uint64(b.Blink*(1<<63)), r.Uint64()
	for i, element := range elements {
		affordable := gain - floor + b.Slack*float64(len(elements)-1-i)
		b.choice = Choice[P]{
			Cost:       math.Nextafter(affordable, math.Inf(1)),
			blink:      blink,
			salt:       salt + uint64(element),
			overlooked: b.choice.overlooked[:0],
		}
		problem.Places(int(element), &b.choice)
		if !b.choice.found {
			return solver.Rejected
		}
		problem.Insert(int(element), b.choice.place)
		gain -= b.choice.Cost
		b.inserted++
	}
	if overloadOf(problem) > overload {
		return solver.Rejected
	}
	return gain
}

func overloadOf[P any](problem Problem[P]) int {
	if limited, ok := problem.(Limited); ok {
		return limited.Overload()
	}
	return 0
}

// Undo takes back the last Try, by one Remove and one Insert for each element at most.
func (b *Rebuilder[P]) Undo() {
	for ; b.inserted > 0; b.inserted-- {
		b.problem.Remove(b.removed[b.inserted-1].element)
	}
	for i := len(b.removed) - 1; i >= 0; i-- {
		b.problem.Insert(b.removed[i].element, b.removed[i].from)
	}
	b.removed = b.removed[:0]
}

// Insert puts an element that is out in its cheapest place, and reports whether it has any.
func Insert[P any](problem Problem[P], element int) bool {
	choice := Choice[P]{Cost: math.Inf(1)}
	problem.Places(element, &choice)
	if choice.found {
		problem.Insert(element, choice.place)
	}
	return choice.found
}
