package heuristics

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// number is its own score, and a child is a copy of its mother. It is infeasible below zero.
type number struct{ value, progress float64 }

func (n *number) CopyFrom(src *number)               { *n = *src }
func (n *number) Score() float64                     { return n.value }
func (n *number) Judge() (float64, bool)             { return n.value, n.value >= 0 }
func (n *number) Adapt(progress float64)             { n.progress = progress }
func (n *number) Propose(r *solver.Rand) (int, bool) { return 2*r.Intn(2) - 1, true }
func (n *number) Delta(step int, _ float64) float64  { return float64(step) }
func (n *number) Apply(step int)                     { n.value += float64(step) }
func (n *number) Randomize(r *solver.Rand)           { n.value = float64(r.Range(-10, 10)) }
func (n *number) Cross(a, _ *number, _ *solver.Rand) { *n = *a }

func member(value float64) individual[*number] {
	rated := standing{level: exactSum{high: value}, feasible: true}
	return individual[*number]{state: &number{value: value}, standing: rated, identity: math.Float64bits(value)}
}

func populationOf(values ...float64) *population[*number] {
	p := newPopulation(&number{})
	for _, value := range values {
		p.add(member(value))
	}
	return p
}

// valuesOf also checks the counts of clones.
func valuesOf(t *testing.T, p *population[*number]) (values []float64) {
	copies := map[uint64]int{}
	for _, m := range p.members {
		values = append(values, m.state.value)
		copies[m.identity]++
	}
	assert.True(t, maps.Equal(copies, p.copies), "the counts of %v", values)
	return values
}

func TestAChildReplacesTheWeakerParent(t *testing.T) {
	for _, c := range []struct {
		members []float64
		child   float64
		want    []float64
	}{
		{[]float64{5, 2, 9}, 3, []float64{5, 3, 9}},
		{[]float64{2, 5, 9}, 3, []float64{3, 5, 9}},
		{[]float64{5, 2, 9}, 1, []float64{5, 2, 9}},
		{[]float64{5, 2, 9}, 9, []float64{5, 2, 9}}, // a clone is dropped
		{[]float64{5, 2, 2}, 1, []float64{5, 1, 2}}, // and gives way
		{[]float64{5, 5, 2}, 1, []float64{5, 5, 2}}, // unless it is the best
	} {
		p, child := populationOf(c.members...), member(c.child)
		p.replaceParent(&child, &p.members[0], &p.members[1])
		assert.Equal(t, c.want, valuesOf(t, p))
	}
}

func TestTruncatingKeepsTheFittest(t *testing.T) {
	p := populationOf(1, 7, 3, 7, 5)
	p.truncate(3)
	assert.Equal(t, []float64{7, 7, 5}, valuesOf(t, p))
}

func TestAMemberIsAnnealedFromItsOwnStateAndRatedByItsJudge(t *testing.T) {
	w := NewWalker(budgetOf(1000), &number{value: 500})
	e := &evolution[*number]{GeneticOptions: GeneticOptions{ParentAnneal: 1}, walker: w, population: populationOf(-300, 5)}
	e.nursery, e.plan.childLength, e.given = &nursery{method: byAnnealing, cooling: &cooling{temps: []float64{0}}}, 0.1, member(0)
	e.improveMember(&e.population.members[0])
	annealed, other := e.population.members[0], e.population.members[1]
	assert.InDelta(t, -250, valuesOf(t, e.population)[0], 20)
	assert.False(t, annealed.feasible)
	assert.InDelta(t, 0.1, other.state.progress, 2*adaptStep, "all members are rated at one progress")

	w.mutate(other.state)
	assert.Equal(t, 1.0, math.Abs(other.state.value-5))
}

func TestUniformCrossoverTossesForEachElement(t *testing.T) {
	child, changes := make([]int, 1000), 0
	UniformCrossover(child, make([]int, 1000), slices.Repeat([]int{1}, 1000), solver.NewRand(1))
	for i := 1; i < len(child); i++ {
		changes += child[i] ^ child[i-1]
	}
	assert.InDelta(t, 500, changes, 60)
}

func TestOrderCrossoverKeepsAStretchAndGoesOnInTheOthersOrder(t *testing.T) {
	a, b := []int{0, 1, 2, 3, 4, 5, 6, 7}, []int{3, 6, 0, 5, 2, 7, 4, 1}
	for seed := range uint64(30) {
		from, to := stretch(len(a), solver.NewRand(seed))
		if from == to {
			continue
		}
		child := make([]int, len(a))
		OrderCrossover(child, a, b, solver.NewRand(seed))
		resume := slices.Index(b, a[to-1])
		rest := slices.DeleteFunc(slices.Concat(b[resume:], b[:resume]), func(v int) bool { return v >= from && v < to })
		require.Equal(t, slices.Concat(a[from:to], rest), slices.Concat(child[from:], child[:from]))
	}
}
