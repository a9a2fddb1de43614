package assign

import (
	"math"
	"sort"
)

// Costs that differ by this share of their size may differ only by rounding.
const roundingShare = 1e-14

// model is the costs in the form that the moves read. Copies of a state share it.
type model struct {
	variables, values int
	constant          float64
	// ofValue and sizes have a row for each variable. sizes and loads are nil if no load costs anything.
	ofValue []float64
	sizes   []int
	loads   []Load
	// links has the pairs of each variable, in the order of the other variable.
	links [][]link
	// settled is, for each variable, the cost at or below which no change of its value can gain.
	settled []float64
	// isSymmetric says that the values can be renamed without a change in cost.
	isSymmetric bool
}

// link is a cost of being equal to another variable.
type link struct {
	// row is where the other's row begins in a table.
	other, row int32
	cost       float64
}

func newModel(c *Costs) *model {
	m := &model{variables: c.variables, values: c.values, constant: c.constant, ofValue: make([]float64, c.variables*c.values)}
	copy(m.ofValue, c.ofValue)
	if c.loads != nil {
		m.loads, m.sizes = append(m.loads, c.loads...), unitSizes(len(m.ofValue))
		copy(m.sizes, c.sizes)
	}
	m.link(c.pairs)
	m.settled, m.isSymmetric = make([]float64, m.variables), allEqual(m.loads)
	for variable := range m.settled {
		m.settled[variable] = m.settledCost(variable)
		from, to := variable*m.values, (variable+1)*m.values
		m.isSymmetric = m.isSymmetric && allEqual(m.ofValue[from:to]) && (m.loads == nil || allEqual(m.sizes[from:to]))
	}
	return m
}

func allEqual[T comparable](items []T) bool {
	for _, item := range items {
		if item != items[0] {
			return false
		}
	}
	return true
}

// link lists the pairs by variable, and adds up those that were declared twice. Turning the lists round sorts them.
func (m *model) link(pairs []pair) {
	degrees := make([]int, m.variables)
	for _, p := range pairs {
		degrees[p.a]++
		degrees[p.b]++
	}
	unsorted := emptyLists(degrees, 2*len(pairs))
	for _, p := range pairs {
		unsorted[p.a] = append(unsorted[p.a], link{other: p.b, cost: p.cost})
		unsorted[p.b] = append(unsorted[p.b], link{other: p.a, cost: p.cost})
	}
	m.links = emptyLists(degrees, 2*len(pairs))
	for variable, links := range unsorted {
		for _, l := range links {
			sorted := m.links[l.other]
			if last := len(sorted) - 1; last >= 0 && int(sorted[last].other) == variable {
				sorted[last].cost += l.cost
			} else {
				m.links[l.other] = append(sorted, link{int32(variable), int32(variable * m.values), l.cost})
			}
		}
	}
}

func emptyLists(capacities []int, total int) [][]link {
	lists, room := make([][]link, len(capacities)), make([]link, total)
	for i, capacity := range capacities {
		lists[i], room = room[:0:capacity], room[capacity:]
	}
	return lists
}

func (m *model) settledCost(variable int) float64 {
	if m.loads != nil { // any variable may relieve a load
		return math.Inf(-1)
	}
	least := math.Inf(1)
	for _, cost := range m.ofValue[variable*m.values:][:m.values] {
		least = min(least, cost)
	}
	scale := math.Abs(least)
	for _, l := range m.links[variable] {
		least += min(l.cost, 0)
		scale += math.Abs(l.cost)
	}
	return least + roundingShare*scale
}

// between returns the cost of two variables' being equal.
func (m *model) between(a, b int) float64 {
	links := m.links[a]
	i := sort.Search(len(links), func(i int) bool { return int(links[i].other) >= b })
	if i < len(links) && int(links[i].other) == b {
		return links[i].cost
	}
	return 0
}
