package heuristics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// studbook counts what a genetic search does to its states.
type studbook struct{ founders, children, mutations int }

type bred struct {
	spins
	book *studbook
}

func (b *bred) CopyFrom(src *bred) {
	b.spins.CopyFrom(&src.spins)
	b.book = src.book
}

func (b *bred) Randomize(r *solver.Rand) {
	b.book.founders++
	b.spins.Randomize(r)
}

func (b *bred) Cross(mother, father *bred, r *solver.Rand) {
	b.book.children++
	b.spins.Cross(&mother.spins, &father.spins, r)
}

func (b *bred) Mutate(r *solver.Rand) {
	b.book.mutations++
	b.signs[r.Intn(len(b.signs))] *= -1
}

func breed(t *testing.T, budget int64, options heuristics.GeneticOptions) (studbook, heuristics.Result) {
	b := &bred{*newSpins(1, 30), &studbook{founders: 1}}
	result, err := heuristics.Genetic(iters(1, budget), b, options)
	require.NoError(t, err)
	require.Equal(t, b.Score(), result.Score)
	return *b.book, result
}

func TestTheBudgetIsDividedAmongFoundersChildrenAndParents(t *testing.T) {
	for options, want := range map[heuristics.GeneticOptions][2]int{
		{Population: 6, Children: 100}: {6, 94},
		{Population: 6}:                {6, 84},
		{Children: 150}:                {12, 138},
		{Population: 6, Children: 100, ParentAnneal: 0.5}: {6, 63},
	} {
		options.StartTemp, options.EndTemp = 100, 10
		book, _ := breed(t, 60_000, options)
		assert.Equal(t, want[0], book.founders)
		assert.InDelta(t, want[1], book.children, 2)
	}
}

func TestMutationIsAChance(t *testing.T) {
	for mutation, want := range map[float64]float64{-1: 0, 0: 0.3, 0.8: 0.8} {
		book, result := breed(t, 3000, heuristics.GeneticOptions{NoAnneal: true, Mutation: mutation, ParentAnneal: 1})
		assert.Equal(t, []int{200, 2800}, []int{book.founders, book.children})
		assert.InDelta(t, want, float64(book.mutations)/float64(book.children), 0.03)
		assert.Zero(t, result.StartTemp)
	}
}

func TestSelectionAloneClimbs(t *testing.T) {
	options := heuristics.GeneticOptions{NoAnneal: true, Population: 20}
	_, founders := breed(t, 20, options)
	_, evolved := breed(t, 6000, options)
	_, annealed := breed(t, 100_000, heuristics.GeneticOptions{})
	assert.Greater(t, evolved.Score, 1.5*founders.Score)
	assert.Greater(t, evolved.Score, 0.95*annealed.Score)
}
