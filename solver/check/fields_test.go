package check

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

type corner struct{ x, y int8 }

type assortment struct {
	count   uint16
	sum     float64
	done    bool
	name    string
	corners []corner
	rows    [2][]int
	byName  map[string]int
	inner   *corner
	links   []*corner
	stream  solver.Rand
	tabu    struct{ until int } `yaki:"lasting"`
}

func newAssortment() *assortment {
	return &assortment{
		count: 1, sum: 0.3, name: "a", corners: []corner{{1, 2}}, rows: [2][]int{{1}, {2}},
		byName: map[string]int{"a": 1, "b": 2}, inner: &corner{}, links: []*corner{{3, 4}},
	}
}

func TestAChangeIsFoundInAFieldOfAnyKind(t *testing.T) {
	for want, change := range map[string]func(*assortment){
		"":             func(a *assortment) { a.sum += 1e-12 },
		"count":        func(a *assortment) { a.count++ },
		"sum":          func(a *assortment) { a.sum += 0.01 },
		"done":         func(a *assortment) { a.done = true },
		"name":         func(a *assortment) { a.name = "b" },
		"corners":      func(a *assortment) { a.corners[0].y++ },
		"rows":         func(a *assortment) { a.rows[1] = append(a.rows[1], 0) },
		"byName":       func(a *assortment) { a.byName["a"], a.byName["b"] = 2, 1 },
		"inner.y":      func(a *assortment) { a.inner.y++ },
		"links":        func(a *assortment) { a.links[0].x++ },
		"stream.state": func(a *assortment) { a.stream.Uint64() },
		"tabu.until":   func(a *assortment) { a.tabu.until++ },
	} {
		changed := newAssortment()
		change(changed)
		found := differingFields(newAssortment(), changed)
		assert.Equal(t, want, found.String())
		assert.Equal(t, want == "stream.state" || want == "tabu.until", len(found) > 0 && found[0].lasting, want)
	}
}

func TestSharedMemoryIsFoundAtAnyDepth(t *testing.T) {
	a, b := newAssortment(), newAssortment()
	assert.Empty(t, sharedFields(a, b))
	b.corners, b.rows, b.byName = a.corners, a.rows, a.byName
	assert.Equal(t, "corners, rows, byName", sharedFields(a, b).String())
	assert.Empty(t, differingFields(a, b))
}

func TestAnotherOrderIsToldFromOtherValues(t *testing.T) {
	assert.True(t, field{wordsA: []uint64{5, 6, 7}, wordsB: []uint64{7, 6, 5}}.isReordered())
	assert.True(t, field{wordsA: []uint64{5, 6, 7}, wordsB: []uint64{7, 6}}.isReordered())
	assert.False(t, field{wordsA: []uint64{5, 6, 7}, wordsB: []uint64{5, 6, 8, 9}}.isReordered())
	assert.False(t, field{wordsA: []uint64{5, 6, 7}, wordsB: []uint64{5, 5, 7}}.isReordered())
	assert.False(t, field{wordsA: []uint64{0, 0, 0, 1, 1, 1}, wordsB: []uint64{1, 0, 0, 1, 1, 0}}.isReordered(), "flags are no names")
}

func TestNumbersAndFlagsAreScalars(t *testing.T) {
	for value, want := range map[any]bool{-1: true, uint8(1): true, 0.5: true, false: true, "a": false, [1]int{}: false} {
		assert.Equal(t, want, field{a: reflect.ValueOf(value)}.isScalar(), value)
	}
}

func TestTwoSamplesDifferByTheirWidestGap(t *testing.T) {
	assert.Equal(t, 0.5, kolmogorovDistance([]float64{4, 1, 3, 2}, []float64{6, 3, 5, 4}))
	assert.Zero(t, kolmogorovDistance([]float64{-1e6, 2}, []float64{2 + 1e-9, -1e6 - 1e-3}))
}

func TestRoundingIsToldFromError(t *testing.T) {
	assert.True(t, sameScore(0.1+1e-15, 0.1))
	assert.False(t, sameScore(0.1+1e-9, 0.1))
	assert.True(t, sameScore(1e9+0.5, 1e9+0.5001))
	assert.False(t, sameScore(1e-9, 1.001e-9))
	assert.False(t, sameScore(1e15, 1e15+1), "whole numbers must agree exactly")
	assert.True(t, sameScore(1, 1+1e-15))
	assert.True(t, sameEval(1000, 1000.0001))
	assert.True(t, sameEval(1000.5, 1000.5001))
	assert.False(t, sameEval(1000.5, 1000.51))
	assert.False(t, sameEval(1e9, 1e9+1))

	assert.False(t, new(tolerance).agrees(1.001, 1e9, 1e9+1))
	assert.True(t, new(tolerance).agrees(1.001, 1e6+0.5, 1e6+1.5), "single precision loses as much")
	assert.False(t, new(tolerance).agrees(1.001, 0.5, 1.5))
	var usedToLargeGains tolerance
	for range 100 {
		assert.True(t, usedToLargeGains.agrees(-1000.005, 500.5, -499.5))
	}
	assert.True(t, usedToLargeGains.agrees(1.005, 0.5, 1.5))
	assert.False(t, usedToLargeGains.agrees(1.05, 0.5, 1.5))
}
