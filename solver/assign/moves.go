package assign

import "github.com/yaki/yaki/solver"

const noPartner = -1

// Move gives a variable another value. In a swap, a partner that had this value gets the variable's.
type Move struct{ variable, value, partner int32 }

func change(variable, value int) Move { return Move{int32(variable), int32(value), noPartner} }

func (s *State) swap(a, b int) Move { return Move{int32(a), s.value[b], int32(b)} }

// Kind implements solver.Kinded.
func (*State) Kind(m Move) string {
	if m.partner == noPartner {
		return "change"
	}
	return "swap"
}

// Propose implements solver.Local. Half of the moves are swaps if loads cost something. Otherwise a swap would only be two changes.
func (s *State) Propose(r *solver.Rand) (Move, bool) {
	variable, value := r.Two(s.variables+s.unsettled.Len(), s.values-1)
	if variable >= s.variables {
		variable = int(s.unsettled.Items()[variable-s.variables])
	}
	swaps := s.loads != nil && r.Bool()
	if swaps {
		m := s.swap(variable, r.Intn(s.variables))
		return m, m.value != s.value[variable]
	}
	if value == int(s.value[variable]) {
		value = s.values - 1
	}
	return change(variable, value), s.values > 1
}

// Delta implements solver.Local. A change takes O(1), and a swap O(log of the variable's pairs).
func (s *State) Delta(m Move, _ float64) float64 {
	row := int(m.variable) * s.values
	gain := s.table[row+int(s.value[m.variable])] - s.table[row+int(m.value)]
	if s.loads != nil {
		gain += s.furtherGain(m)
	}
	return gain
}

// furtherGain is what the loads and the partner add to the gain of a move.
func (s *State) furtherGain(m Move) float64 {
	variable, from, to := int(m.variable), int(s.value[m.variable]), int(m.value)
	if m.partner == noPartner {
		return s.relief(from, -s.size(variable, from)) + s.relief(to, s.size(variable, to))
	}
	partner, row := int(m.partner), s.row(int(m.partner))
	// The table takes each of the two to meet the other at its new value.
	gain := row[to] - row[from] + 2*s.between(variable, partner)
	return gain + s.relief(from, s.size(partner, from)-s.size(variable, from)) + s.relief(to, s.size(variable, to)-s.size(partner, to))
}

// relief is the gain from a change in a value's load.
func (s *State) relief(value, change int) float64 {
	return s.loads[value].cost(s.load[value]) - s.loads[value].cost(s.load[value]+change)
}

// Apply implements solver.Local, in O(the pairs of the variables that change).
func (s *State) Apply(m Move) {
	if m.partner != noPartner {
		s.set(int(m.partner), s.value[m.variable])
	}
	s.set(int(m.variable), m.value)
}

func (s *State) set(variable int, to int32) {
	from := s.value[variable]
	s.value[variable] = to
	s.last = lastChange{s.last.number + 1, from, to}
	if s.loads != nil {
		s.load[from] -= s.size(variable, int(from))
		s.load[to] += s.size(variable, int(to))
	}
	left, entered, value := s.table[from:], s.table[to:], s.value
	for _, l := range s.links[variable] {
		left[l.row] -= l.cost
		entered[l.row] += l.cost
		if others := value[l.other]; others == from || others == to {
			s.review(int(l.other))
		}
	}
	s.review(variable)
}
