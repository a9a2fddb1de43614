package infer_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/infer"
)

// A balance puts three parcels in order, and tells something of their weights.
func ExampleComparisons() {
	belief := infer.NewComparisons(3, 10, 9)
	belief.ObserveAbove(infer.Difference([]int{0}, []int{1}), 0, 0)
	belief.ObserveAbove(infer.Difference([]int{2}, []int{0, 1}), 0, 0)
	fmt.Printf("%.0f\n", belief.Mean)
	// Output: [8 4 14]
}

func valueOf(sum []infer.Term, unknowns []float64) (value float64) {
	for _, term := range sum {
		value += term.Coefficient * unknowns[term.Index]
	}
	return value
}

// weighing returns a difference of two random sets that is positive, with noise, for the hidden values.
func weighing(r *solver.Rand, hidden []float64, each int, noise float64) []infer.Term {
	order := r.Perm(len(hidden))
	these, those := order[:each], order[each:2*each]
	if valueOf(infer.Difference(these, those), hidden)+math.Sqrt(noise)*r.Normal() < 0 {
		these, those = those, these
	}
	return infer.Difference(these, those)
}

func normals(r *solver.Rand, n int) (values []float64) {
	for range n {
		values = append(values, r.Normal())
	}
	return values
}

// The slow twin draws from the prior, and keeps the draws that would have given the same answers.
func TestComparisonsMatchRejectionSampling(t *testing.T) {
	const n, threshold = 4, -0.2
	for seed := range uint64(6) {
		r, noise := solver.NewRand(seed), 0.5*float64(seed%2)
		hidden, belief := normals(r, n), infer.NewComparisons(n, 0, 1)
		var sums [][]infer.Term
		for range 5 {
			sums = append(sums, weighing(r, hidden, r.Range(1, 2), noise))
			belief.ObserveAbove(sums[len(sums)-1], threshold, noise)
		}
		belief.Settle()
		const draws = 5000
		means, squares, firstIsAbove := make([]float64, n), make([]float64, n), 0.0
		for kept := 0; kept < draws; {
			draw, agrees := normals(r, n), true
			for _, sum := range sums {
				agrees = agrees && valueOf(sum, draw)+math.Sqrt(noise)*r.Normal() > threshold
			}
			for i := 0; agrees && i < n; i++ {
				means[i] += draw[i] / draws
				squares[i] += draw[i] * draw[i] / draws
			}
			if agrees && draw[0] > threshold {
				firstIsAbove += 1.0 / draws
			}
			if agrees {
				kept++
			}
		}
		require.InDeltaSlice(t, means, belief.Mean, 0.12)
		for i := range n {
			require.InDelta(t, squares[i]-means[i]*means[i], belief.Covariance[i][i], 0.12)
		}
		require.InDelta(t, firstIsAbove, belief.ChanceAbove([]infer.Term{{Index: 0, Coefficient: 1}}, threshold, 0), 0.05)
	}
}

func TestManyWeighingsRevealTheWeights(t *testing.T) {
	const n = 30
	r := solver.NewRand(1)
	hidden, belief := normals(r, n), infer.NewComparisons(n, 0, 1)
	// Comparisons of equally many cannot tell the scale or the zero.
	belief.Observe([]infer.Term{{Index: 0, Coefficient: 1}}, hidden[0], 1e-6)
	belief.Observe(infer.Difference([]int{1, 2, 3}, nil), hidden[1]+hidden[2]+hidden[3], 1e-6)
	for range 40 * n {
		belief.ObserveAbove(weighing(r, hidden, 10, 0), 0, 0)
	}
	var copied infer.Comparisons
	copied.CopyFrom(&belief)
	require.InDeltaSlice(t, hidden, belief.Mean, 0.25)
	belief.Settle()
	copied.Settle()
	require.Equal(t, belief.Mean, copied.Mean)
}

func TestAnswersThatContradictEachOtherLeaveABelief(t *testing.T) {
	belief := infer.NewComparisons(3, 0, 1)
	for range 300 {
		belief.ObserveAbove(infer.Difference([]int{0}, []int{1}), 1, 0)
		belief.ObserveAbove(infer.Difference([]int{1}, []int{0}), 1, 0)
		belief.ObserveAbove(nil, 0, 0)
	}
	belief.ObserveAbove(infer.Difference([]int{2}, nil), 0, 0)
	require.InDelta(t, 2, math.Abs(belief.Mean[0]-belief.Mean[1]), 1, "one of the two is believed")
	const withBlunders = 1.002
	require.InDelta(t, math.Sqrt(2/math.Pi)/withBlunders, belief.Mean[2], 1e-9)
}

func TestOneWrongAnswerDoesNotShrinkTheBelief(t *testing.T) {
	r, hidden := solver.NewRand(1), make([]float64, 12)
	for i := range hidden {
		hidden[i] = 10 * r.Normal()
	}
	honest, misled := infer.NewComparisons(len(hidden), 0, 100), infer.NewComparisons(len(hidden), 0, 100)
	for answer := range 400 {
		sum := weighing(r, hidden, 3, 0)
		honest.ObserveAbove(sum, 0, 0)
		for i := 0; answer == 200 && i < len(sum); i++ {
			sum[i].Coefficient *= -1
		}
		misled.ObserveAbove(sum, 0, 0)
	}
	honest.Settle()
	misled.Settle()
	require.InDeltaSlice(t, honest.Mean, misled.Mean, 1)
}
