package assign

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// List pairs each variable with at most this many others, for swaps.
const listedPartners = 32

// bound says that no other value of a variable cost less than so much, after a number of changes. It spares List most rows.
type bound struct {
	least float64
	asOf  int64
}

// lastChange is the last that a value has had.
type lastChange struct {
	number   int64
	variable int
	from, to int32
}

// dropBounds must follow a change to the table that was not a move.
func (s *State) dropBounds() { s.last.number += 2 }

// List implements solver.Lister. It lists the changes of the variables that cost more than they must, and swaps if loads cost something.
func (s *State) List(r *solver.Rand, out *solver.Moves[Move]) {
	if s.loads != nil {
		s.listWithLoads(r, out)
		return
	}
	if len(s.bounds) != s.variables {
		s.bounds = make([]bound, s.variables)
	}
	for _, unsettled := range s.unsettled.Items() {
		variable := int(unsettled)
		row, own := s.row(variable), s.value[variable]
		least := s.carryBound(variable, row)
		if row[own]-least >= out.Floor {
			least = s.listChanges(variable, out)
		}
		s.bounds[variable] = bound{least, s.last.number}
	}
}

// carryBound returns a cost that no other value of a variable is below. A change touches only two cells of the row.
func (s *State) carryBound(variable int, row []float64) float64 {
	known, last, own := s.bounds[variable], &s.last, s.value[variable]
	if known.asOf+1 != last.number || variable == last.variable {
		return math.Inf(-1)
	}
	if row[last.from] < known.least && last.from != own {
		known.least = row[last.from]
	}
	if row[last.to] < known.least && last.to != own {
		known.least = row[last.to]
	}
	return known.least
}

// listChanges returns a cost that no other value of the variable is below.
func (s *State) listChanges(variable int, out *solver.Moves[Move]) (least float64) {
	row, own := s.row(variable), int(s.value[variable])
	// Looking a little further than the floor asks keeps rounding from hiding a move.
	limit := row[own] - out.Floor
	limit += roundingShare * (math.Abs(row[own]) + math.Abs(limit))
	least = limit
	for value := nextWithin(row, 0, limit); value < len(row); value = nextWithin(row, value+1, limit) {
		if value != own {
			least = min(least, row[value])
			out.Add(change(variable, value), row[own]-row[value])
		}
	}
	return least
}

// nextWithin returns the first place from a start whose cost is within a limit. It is on its own so that the scan stays in registers.
//
//go:noinline
func nextWithin(costs []float64, start int, limit float64) int {
	for start < len(costs) && costs[start] > limit {
		start++
	}
	return start
}

func (s *State) listWithLoads(r *solver.Rand, out *solver.Moves[Move]) {
	// Partners are a stretch of distances ahead. Those up to half of the variables make all pairs.
	distances := s.variables / 2
	first := 1 + r.Intn(max(1, distances-listedPartners+1))
	for variable, own := range s.value {
		for value := 0; value < s.values; value++ {
			if value != int(own) {
				out.Add(change(variable, value), s.Delta(change(variable, value), out.Floor))
			}
		}
		for distance := first; distance <= min(distances, first+listedPartners-1); distance++ {
			if m := s.swap(variable, (variable+distance)%s.variables); m.value != own {
				out.Add(m, s.Delta(m, out.Floor))
			}
		}
	}
}

// Attributes implements solver.Lister. An attribute is a variable with a value.
func (s *State) Attributes(m Move, out *solver.Attributes) {
	from, to := int(s.value[m.variable]), int(m.value)
	row := int(m.variable) * s.values
	out.Replace(row+from, row+to)
	if m.partner != noPartner {
		row = int(m.partner) * s.values
		out.Replace(row+to, row+from)
	}
}
