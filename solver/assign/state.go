package assign

import (
	"bufio"
	"fmt"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/container"
)

// State is a value for each variable. It is a solver.Local, Lister, Genome and Distanced. Make one with Costs.State.
type State struct {
	// Printer, if set, writes the values as the contest's output. Otherwise Print writes each on a line.
	Printer func(out *bufio.Writer, values []int)

	*model
	value []int32
	// table has, for each variable and value, what the variable would cost with it, the others staying. Loads are not in it.
	table []float64
	load  []int
	// unsettled holds the variables that cost more than they must.
	unsettled container.IndexSet
	last      lastChange
	marks     []marks
}

// State returns a state with these values. It is not changed by costs that are declared later.
func (c *Costs) State(values []int) *State {
	if len(values) != c.variables {
		panic(fmt.Sprintf("assign.Costs.State: %d values are given for %d variables", len(values), c.variables))
	}
	s := &State{model: newModel(c), value: make([]int32, c.variables), unsettled: container.NewIndexSet(c.variables)}
	for variable, value := range values {
		requireIndex("value", value, c.values)
		s.value[variable] = int32(value)
	}
	s.tabulate()
	return s
}

// tabulate derives all else from the values.
func (s *State) tabulate() {
	s.table = append(s.table[:0], s.ofValue...)
	s.unsettled.Clear()
	s.dropMarks()
	for variable, links := range s.links {
		row := s.row(variable)
		for _, l := range links {
			row[s.value[l.other]] += l.cost
		}
		s.review(variable)
	}
	s.load = s.countLoads()
}

func (s *State) countLoads() []int {
	if s.loads == nil {
		return nil
	}
	load := make([]int, s.values)
	for variable, value := range s.value {
		load[value] += s.size(variable, int(value))
	}
	return load
}

func (s *State) row(variable int) []float64 { return s.table[variable*s.values:][:s.values] }

func (s *State) size(variable, value int) int { return s.sizes[variable*s.values+value] }

// review notes whether a variable is settled.
func (s *State) review(variable int) {
	isUnsettled := s.table[variable*s.values+int(s.value[variable])] > s.settled[variable]
	switch {
	case isUnsettled == s.unsettled.Has(variable):
	case isUnsettled:
		s.unsettled.Add(variable)
	default:
		s.unsettled.Remove(variable)
	}
}

// Values returns a copy of the variables' values.
func (s *State) Values() []int {
	values := make([]int, s.variables)
	for variable, value := range s.value {
		values[variable] = int(value)
	}
	return values
}

// CopyFrom implements solver.Copier, in O(variables × values).
func (s *State) CopyFrom(src *State) {
	s.Printer, s.model = src.Printer, src.model
	s.value = append(s.value[:0], src.value...)
	s.table = append(s.table[:0], src.table...)
	s.load = append(s.load[:0], src.load...)
	s.unsettled.CopyFrom(&src.unsettled)
	s.dropMarks()
}

// Score returns minus the sum of the costs, from scratch.
func (s *State) Score() float64 {
	cost := s.constant
	for variable, value := range s.value {
		cost += s.ofValue[variable*s.values+int(value)]
		for _, l := range s.links[variable] {
			if int(l.other) > variable {
				break
			}
			if s.value[l.other] == value {
				cost += l.cost
			}
		}
	}
	for value, load := range s.countLoads() {
		cost += s.loads[value].cost(load)
	}
	return 0 - cost
}

// Randomize implements solver.Randomizer.
func (s *State) Randomize(r *solver.Rand) {
	for variable := range s.value {
		s.value[variable] = int32(r.Intn(s.values))
	}
	s.tabulate()
}

// Print implements solver.Printer.
func (s *State) Print(out *bufio.Writer) {
	if s.Printer != nil {
		s.Printer(out, s.Values())
		return
	}
	for _, value := range s.value {
		fmt.Fprintln(out, value)
	}
}
