package heuristics

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPartIsRatedByItsDistanceFromItsShare(t *testing.T) {
	run, part := budgetOf(10), member(-3)
	ratePart(run, &part, 4)
	assert.Equal(t, standing{level: exactSum{high: -7}}, part.standing)
	assert.Equal(t, number{value: -3, progress: 1}, *part.state)

	part.state.value = math.NaN()
	ratePart(run, &part, 4)
	assert.ErrorContains(t, run.Err(), "a part's score is NaN")
}

func TestPartsStrayFromTheirMeansInProportionToTheirSpreads(t *testing.T) {
	shares := shareOut([]*population[*number]{populationOf(9, 11), populationOf(17, 23)}, 38)
	assert.InDeltaSlice(t, []float64{12, 26}, shares, 1e-9)
}

func TestFoundersDifferAndAreDrawnWithinLimits(t *testing.T) {
	assert.Len(t, foundPart(budgetOf(1000), &number{}, 5).members, 5)
	for budget, draws := range map[int64]int64{1000: 120, 7: 7} {
		run := budgetOf(budget)
		p := foundPart(run, &number{}, 30)
		assert.Equal(t, draws, run.Iters())
		assert.Len(t, p.copies, len(p.members))
	}
}

func TestAPartEvolvesTowardsItsShareAndKeepsTheFeasibleNearestFirst(t *testing.T) {
	p := populationOf(0, 90, 1, 100)
	evolvePart[int](budgetOf(5000), p, 130.25)
	assert.Equal(t, []float64{130, 131, 129, 132}, valuesOf(t, p))

	p = populationOf(-1000, 9, 3, 5)
	p.members[0].feasible = false
	run := budgetOf(1)
	run.Spend(1)
	evolvePart[int](run, p, 4.5)
	require.Len(t, p.members, 3)
	assert.Equal(t, []float64{5, 3, 9}, []float64{p.members[0].partScore(), p.members[1].partScore(), p.members[2].partScore()})
}

func TestSumsAreListedInOrderUpToTheirLimit(t *testing.T) {
	assert.Equal(t, []sum{{3, 0}, {4, 1}, {4, 2}, {5, 3}}, listSums([]*population[*number]{populationOf(1, 2), populationOf(2, 3)}).sums)
	large := populationOf(slices.Repeat([]float64{1}, 100)...)
	assert.Equal(t, []int{32, 32, 32}, listSums([]*population[*number]{large, large, large}).counts)
}

func TestCombineUsesItsBudgetAndNeedsAFeasibleMemberOfEachPart(t *testing.T) {
	run := budgetOf(11_000)
	run.Spend(1000)
	parts := []*number{{}, {}, {}}
	result, err := Combine[int](run, parts, CombineOptions{Target: 60, Population: 8})
	require.NoError(t, err)
	assert.Equal(t, 60.0, parts[0].value+parts[1].value+parts[2].value)
	assert.InDelta(t, 9500, result.Iters, 50)

	_, err = Combine[int](budgetOf(2), []*number{{value: -1000}}, CombineOptions{Population: 1})
	assert.ErrorIs(t, err, ErrNoSolution)
}
