package heuristics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

func TestMoreSettlingsGiveMoreMembersAndShorterChildren(t *testing.T) {
	for name, planFor := range map[string]func(float64) breedingPlan{
		"tabu":      planForTabu,
		"annealing": func(settlings float64) breedingPlan { return planForAnnealing(settlings, false) },
	} {
		small, large := planFor(10_000), planFor(1_000_000)
		assert.Zero(t, planFor(5).population, name)
		assert.GreaterOrEqual(t, small.population, 3, name)
		assert.Greater(t, large.population, 2*small.population, name)
		assert.Greater(t, large.children(), 3*small.children(), name)
		assert.LessOrEqual(t, float64(large.population)*large.founderLength, 0.5, name)
	}
	assert.Equal(t, 1, planForAnnealing(5, true).population)
	assert.Zero(t, breedingPlan{population: 200}.children())
}

func TestOnlyAMeasuredPopulationShrinks(t *testing.T) {
	sizes := func(p breedingPlan) []int {
		return []int{p.populationAt(0.01), p.populationAt(0.5), p.populationAt(0.99)}
	}
	assert.Equal(t, []int{9, 6, 2}, sizes(breedingPlan{population: 9, isMeasured: true}))
	assert.Equal(t, []int{9, 9, 9}, sizes(breedingPlan{population: 9}))
}

func TestSettlingsGrowWithTheBudget(t *testing.T) {
	settlingsIn := func(budget int64) float64 {
		w := NewWalker(budgetOf(budget), &peak{})
		return newEvolution(w, nil, GeneticOptions{StartTemp: 2, EndTemp: 1}).countSettlings()
	}
	assert.Zero(t, settlingsIn(1000), "it cannot settle in its share of the budget")
	assert.InEpsilon(t, 10*settlingsIn(1e6), settlingsIn(1e7), 0.1)
	assert.InDelta(t, 1e6/4000, settlingsIn(1e6), 150)
}

func TestSettlingsGoByTheMeanOfSomeStates(t *testing.T) {
	settlingsFrom := func(starts ...float64) float64 {
		w := NewWalker(budgetOf(1e7), &slope{starts: &starts})
		return newEvolution(w, nil, GeneticOptions{StartTemp: 2, EndTemp: 1}).countSettlings()
	}
	far, mixed, near := settlingsFrom(0), settlingsFrom(0, 900), settlingsFrom(900)
	assert.InEpsilon(t, (1/far+1/near)/2, 1/mixed, 0.15)
	assert.Greater(t, near, 3*far)
}

// slope is a peak whose random states take their turns.
type slope struct {
	peak
	starts *[]float64
}

func (s *slope) CopyFrom(src *slope)               { *s = *src }
func (s *slope) Cross(a, _ *slope, _ *solver.Rand) { *s = *a }
func (s *slope) Randomize(*solver.Rand) {
	s.value = (*s.starts)[0]
	*s.starts = append((*s.starts)[1:], s.value)
}

// peak is a thousand steps from a random state, and half of the moves lead towards it.
type peak struct{ number }

func (p *peak) CopyFrom(src *peak)               { *p = *src }
func (p *peak) Cross(a, _ *peak, _ *solver.Rand) { *p = *a }
func (p *peak) Randomize(*solver.Rand)           { p.value = 0 }
func (p *peak) Propose(r *solver.Rand) (int, bool) {
	step, _ := p.number.Propose(r)
	return step, p.value+float64(step) <= 1000
}

func TestATabuChildGoesOnWhileItSetsRecords(t *testing.T) {
	stretchesWith := func(records int) (stretches int) {
		w := NewWalker(budgetOf(1e6), &number{})
		e := newEvolution(w, func(*solver.Run) {
			stretches++
			if stretches <= records {
				w.Restart(func(n *number) { n.value++ })
			}
		}, GeneticOptions{NoAnneal: true})
		e.searchUntilIdle(0.01)
		return stretches
	}
	assert.Equal(t, []int{3, 13}, []int{stretchesWith(0), stretchesWith(10)})
}
