package assign

import (
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// List pairs each variable with at most this many others, for swaps.
const listedPartners = 32

const wordBits = 64

// marks spare List most of the table. They cover a stretch of wordBits values of one variable.
type marks struct {
	// lossless has a bit for each value that costs no more than own, which is the cost of the variable's value.
	lossless uint64
	own      float64
	// asOf is the number of the last change that they know of.
	asOf int64
}

// lastChange is the last that a value has had.
type lastChange struct {
	number   int64
	from, to int32
}

// dropMarks must follow a change to the table that was not a move.
func (s *State) dropMarks() { s.last.number += 2 }

// List implements solver.Lister. It lists the changes of the variables that cost more than they must, and swaps if loads cost something.
func (s *State) List(r *solver.Rand, out *solver.Moves[Move]) {
	if s.loads != nil {
		s.listWithLoads(r, out)
		return
	}
	if words := (s.values + wordBits - 1) / wordBits; len(s.marks) != words*s.variables {
		s.marks = make([]marks, words*s.variables)
	}
	// Most steps find a move that loses nothing, and such moves are few.
	for first := 0; first < s.values; first += wordBits {
		s.listLossless(first, out)
	}
	if out.Floor < 0 {
		s.listLosses(out)
	}
}

// listLossless looks at a stretch of values, from the first on.
func (s *State) listLossless(first int, out *solver.Moves[Move]) {
	all, last := s.marks[first/wordBits*s.variables:][:s.variables], s.last
	fromBit, toBit := bitOf(last.from, first), bitOf(last.to, first)
	for _, variable := range s.unsettled.Items() {
		m, row, value := &all[variable], s.row(int(variable)), s.value[variable]
		own := row[value]
		if m.asOf+1 == last.number && m.own == own { // only two of its costs can have changed
			m.lossless = m.lossless&^(fromBit|toBit) | fromBit*oneIf(row[last.from] <= own) | toBit*oneIf(row[last.to] <= own)
		} else {
			m.lossless, m.own = markWithin(row[first:min(first+wordBits, len(row))], own), own
		}
		m.asOf = last.number
		for others := m.lossless &^ bitOf(value, first); others != 0; others &= others - 1 {
			other := first + bits.TrailingZeros64(others)
			out.Add(change(int(variable), other), own-row[other])
		}
	}
}

// bitOf is zero for a value outside the stretch, as its unsigned distance from the first is then too large a shift.
func bitOf(value int32, first int) uint64 { return 1 << uint(int(value)-first) }

// markWithin has no branch, as the processor could not foresee one.
func markWithin(costs []float64, limit float64) (within uint64) {
	for i := len(costs) - 1; i >= 0; i-- {
		within = 2*within + oneIf(costs[i] <= limit)
	}
	return within
}

func oneIf(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func (s *State) listLosses(out *solver.Moves[Move]) {
	for _, variable := range s.unsettled.Items() {
		row := s.row(int(variable))
		own := row[s.value[variable]]
		for value, cost := range row {
			if gain := own - cost; gain >= out.Floor && gain < 0 {
				out.Add(change(int(variable), value), gain)
			}
		}
	}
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
