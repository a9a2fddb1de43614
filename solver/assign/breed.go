package assign

import "github.com/yaki/yaki/solver"

const unplaced = -1

// Cross implements solver.Genome. Each variable takes the value of either parent. Where values can be renamed
// at no cost, what counts is which variables share one, so the child takes whole classes.
func (s *State) Cross(a, b *State, r *solver.Rand) {
	switch {
	case !s.isSymmetric:
		s.mix(a, b, 0, r)
	case s.values > 2:
		s.takeClasses([2]*State{a, b}, r)
	case 2*a.disagreements(b) > s.variables: // one class would decide the other, so the parents' sides are matched
		s.mix(a, b, 1, r)
	default:
		s.mix(a, b, 0, r)
	}
	s.tabulate()
}

// mix takes each value from a or b. A mirror of 1 turns b's two values round.
func (s *State) mix(a, b *State, mirror int32, r *solver.Rand) {
	for variable, value := range a.value {
		followsB := r.Bool()
		if followsB {
			value = b.value[variable] ^ mirror
		}
		s.value[variable] = value
	}
}

// takeClasses is the greedy partition crossover of Galinier and Hao: the parents take turns to give
// the class that has most variables left. Those that no class has brought get random values.
func (s *State) takeClasses(parents [2]*State, r *solver.Rand) {
	left := [2][]int{make([]int, s.values), make([]int, s.values)}
	for variable := range s.value {
		s.value[variable] = unplaced
		left[0][parents[0].value[variable]]++
		left[1][parents[1].value[variable]]++
	}
	for value := 0; value < s.values; value++ {
		class := int32(largest(left[value%2], r))
		for variable, own := range parents[value%2].value {
			if own == class && s.value[variable] == unplaced {
				s.value[variable] = int32(value)
				left[0][parents[0].value[variable]]--
				left[1][parents[1].value[variable]]--
			}
		}
	}
	for variable, value := range s.value {
		if value == unplaced {
			s.value[variable] = int32(r.Intn(s.values))
		}
	}
}

// largest looks from a random place on, which breaks ties.
func largest(counts []int, r *solver.Rand) int {
	first := r.Intn(len(counts))
	best := first
	for i := range counts {
		if at := (first + i) % len(counts); counts[at] > counts[best] {
			best = at
		}
	}
	return best
}

func (s *State) disagreements(other *State) (count int) {
	for variable, value := range s.value {
		if value != other.value[variable] {
			count++
		}
	}
	return count
}

// Distance implements solver.Distanced. It counts the variables with other values. Where values can be renamed at no
// cost, it counts those outside the largest overlap of their class with one of the other state's, as a mean of both ways.
func (s *State) Distance(other *State) float64 {
	if !s.isSymmetric {
		return float64(s.disagreements(other))
	}
	overlaps := make([]int32, s.values*s.values)
	own, others := make([]int32, s.values), make([]int32, s.values)
	for variable, a := range s.value {
		b := other.value[variable]
		overlap := &overlaps[int(a)*s.values+int(b)]
		*overlap++
		own[a], others[b] = max(own[a], *overlap), max(others[b], *overlap)
	}
	inside := 0
	for value := range own {
		inside += int(own[value] + others[value])
	}
	return float64(s.variables) - float64(inside)/2
}
