package tsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func randomTour(t *testing.T, r *solver.Rand, cities int) *tour {
	var text strings.Builder
	order := make([]int32, cities)
	for city := range order {
		fmt.Fprintln(&text, r.Intn(10_000), r.Intn(10_000))
		order[city] = int32(city)
	}
	input, err := Read(solver.NewReader("cities", strings.NewReader(text.String())))
	require.NoError(t, err)
	return newTour(newAtlas(input), order)
}

func reversedAt(original *tour, stretches ...stretch) *tour {
	changed := solver.Clone(original)
	for _, s := range stretches {
		changed.reverse(s)
	}
	return changed
}

func TestAChildTakesTheShorterWayThroughEachRegion(t *testing.T) {
	left, right := stretch{3, 4}, stretch{12, 5}
	for seed := range uint64(50) {
		plain := randomTour(t, solver.NewRand(seed), 20)
		a, b, child := reversedAt(plain, left), reversedAt(plain, right), solver.Clone(plain)
		b.reverse(stretch{0, 20}) // a tour's direction means nothing
		child.Cross(a, b, nil)
		assert.Equal(t, max(plain.Score(), a.Score(), b.Score(), reversedAt(plain, left, right).Score()), child.Score())
		assert.Equal(t, []float64{4, 4, 2}, []float64{a.Distance(b), b.Distance(a), b.Distance(plain)})
	}
}

func TestAChildIsATourOfItsParentsEdges(t *testing.T) {
	for seed := range uint64(2000) {
		r := solver.NewRand(seed)
		cities := r.Range(3, 30)
		a := randomTour(t, r, cities)
		b, child := solver.Clone(a), solver.Clone(a)
		for range r.Intn(8) {
			b.reverse(stretch{int32(r.Intn(cities)), int32(r.Intn(cities))})
		}
		child.Cross(a, b, nil)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(child.order))), cities)
		require.GreaterOrEqual(t, child.Score(), a.Score())
		for _, city := range child.order {
			next := child.next(city, 1)
			require.True(t, a.joins(city, next) || b.joins(city, next))
		}
	}
}
