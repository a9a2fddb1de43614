// Package assign is a ready state for problems that give each variable one of some values, such as colouring,
// clustering and assigning jobs to agents. Declare the costs, and every local search runs on it:
//
//	costs := assign.NewCosts(vertices, colours)
//	for _, e := range edges {
//		costs.Equal(e.a, e.b, 1)
//	}
//	state := costs.State(make([]int, vertices))
//	result, err := heuristics.Tabu(run, state, heuristics.TabuOptions{})
//
// Variables and values count from 0. Costs add up and may be negative, and the score is minus their sum.
package assign

import (
	"fmt"
	"math"
)

// Load prices the load of a value, which is the total size of the variables that have it.
type Load struct {
	// Under is paid for each unit that the load is below Least, and Over for each that it is above Most.
	Least, Most int
	Under, Over float64
	// Square is paid for each unit of the load's square, which evens loads out.
	Square float64
	// Used is paid unless the load is zero.
	Used float64
}

func (l *Load) cost(load int) float64 {
	cost := l.Square * float64(load) * float64(load)
	if load < l.Least {
		cost += l.Under * float64(l.Least-load)
	}
	if load > l.Most {
		cost += l.Over * float64(load-l.Most)
	}
	if load != 0 {
		cost += l.Used
	}
	return cost
}

// Costs gathers the terms of a problem. Its methods panic on a variable or a value that is out of range, and on a cost that is not finite.
type Costs struct {
	variables, values int
	// ofValue and sizes have a row for each variable. They and loads are nil until a term needs them.
	ofValue []float64
	sizes   []int
	loads   []Load
	pairs   []pair
	// constant is what would be paid if all pairs differed.
	constant float64
}

// pair is a cost of two variables' being equal.
type pair struct {
	a, b int32
	cost float64
}

// NewCosts returns a problem without any cost.
func NewCosts(variables, values int) *Costs {
	if variables < 1 || values < 1 || variables > math.MaxInt32/values {
		panic(fmt.Sprintf("assign.NewCosts: %d variables with %d values; both must be positive, and their product below 2^31", variables, values))
	}
	return &Costs{variables: variables, values: values}
}

func requireIndex(what string, index, count int) {
	if index < 0 || index >= count {
		panic(fmt.Sprintf("assign: there is no %s %d; they go from 0 to %d", what, index, count-1))
	}
}

func requireFinite(costs ...float64) {
	for _, cost := range costs {
		if math.IsNaN(cost) || math.IsInf(cost, 0) {
			panic(fmt.Sprintf("assign: a cost is %v; give a rule a cost that is large but finite", cost))
		}
	}
}

func (c *Costs) cell(variable, value int) int {
	requireIndex("variable", variable, c.variables)
	requireIndex("value", value, c.values)
	return variable*c.values + value
}

// Value adds a cost that is paid when a variable has a value.
func (c *Costs) Value(variable, value int, cost float64) {
	requireFinite(cost)
	if c.ofValue == nil {
		c.ofValue = make([]float64, c.variables*c.values)
	}
	c.ofValue[c.cell(variable, value)] += cost
}

// Equal adds a cost that is paid when two variables have the same value.
func (c *Costs) Equal(a, b int, cost float64) {
	requireIndex("variable", a, c.variables)
	requireIndex("variable", b, c.variables)
	requireFinite(cost)
	if a == b {
		c.constant += cost
	} else {
		c.pairs = append(c.pairs, pair{int32(a), int32(b), cost})
	}
}

// Differ adds a cost that is paid when two variables have different values.
func (c *Costs) Differ(a, b int, cost float64) {
	c.constant += cost
	c.Equal(a, b, -cost)
}

// Load says what the load of a value costs. A value has one Load, which holds all its terms.
func (c *Costs) Load(value int, load Load) {
	requireIndex("value", value, c.values)
	if c.loads == nil {
		c.loads = make([]Load, c.values)
	}
	requireFinite(load.Under, load.Over, load.Square, load.Used)
	if c.loads[value] != (Load{}) {
		panic(fmt.Sprintf("assign: the value %d has a Load already; put all its terms into one", value))
	}
	c.loads[value] = load
}

// Size sets what a variable adds to the load of any value. It is 1 otherwise.
func (c *Costs) Size(variable, size int) {
	for value := 0; value < c.values; value++ {
		c.SizeAt(variable, value, size)
	}
}

// SizeAt is Size for one value.
func (c *Costs) SizeAt(variable, value, size int) {
	if c.sizes == nil {
		c.sizes = unitSizes(c.variables * c.values)
	}
	c.sizes[c.cell(variable, value)] = size
}

func unitSizes(cells int) []int {
	sizes := make([]int, cells)
	for i := range sizes {
		sizes[i] = 1
	}
	return sizes
}
