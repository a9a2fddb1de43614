package heuristics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

func TestCrossoversInheritFromBothParents(t *testing.T) {
	type crossover = func(child, a, b []int, r *solver.Rand)
	for name, kind := range map[string]struct {
		cross                crossover
		permutes, positional bool
	}{
		"uniform":   {heuristics.UniformCrossover[int], false, true},
		"two-point": {heuristics.TwoPointCrossover[int], false, true},
		"order":     {heuristics.OrderCrossover[int], true, false},
		"cycle":     {heuristics.CycleCrossover[int], true, true},
	} {
		novel := 0
		rapid.Check(t, func(t *rapid.T) {
			r, n := solver.NewRand(rapid.Uint64().Draw(t, "seed")), rapid.IntRange(0, 150).Draw(t, "n")
			a, b, child := r.Perm(n), r.Perm(n), make([]int, n)
			kind.cross(child, a, b, r)
			for i, v := range slices.Sorted(slices.Values(child)) {
				require.True(t, !kind.permutes || v == i, name)
				require.True(t, !kind.positional || child[i] == a[i] || child[i] == b[i], name)
			}
			if !slices.Equal(child, a) && !slices.Equal(child, b) {
				novel++
			}
		})
		require.Greater(t, novel, 10, name)
	}
}

// pedigree counts the matings of identical parents.
type pedigree struct {
	spins
	inbred *int
}

func (p *pedigree) CopyFrom(src *pedigree) {
	p.spins.CopyFrom(&src.spins)
	p.inbred = src.inbred
}

func (p *pedigree) Cross(a, b *pedigree, r *solver.Rand) {
	if slices.Equal(a.signs, b.signs) {
		*p.inbred++
	}
	p.spins.Cross(&a.spins, &b.spins, r)
}

func TestClonesDoNotTakeOverAPopulation(t *testing.T) {
	p := &pedigree{*newSpins(1, 30), new(int)}
	_, err := heuristics.Genetic(iters(1, 20_000), p, heuristics.GeneticOptions{Population: 10, NoAnneal: true})
	require.NoError(t, err)
	require.Zero(t, *p.inbred)
}

func TestCombineMatchesBruteForce(t *testing.T) {
	for count := 1; count <= 5; count++ {
		var parts []*spins
		totals := []float64{0}
		for i := range count {
			part := newSpins(uint64(10*count+i), 4)
			var longer []float64
			for mask := range 16 {
				for j := range part.signs {
					part.signs[j] = int8(mask>>j&1*2 - 1)
				}
				for _, total := range totals {
					longer = append(longer, total+part.Score())
				}
			}
			slices.Sort(longer)
			parts, totals = append(parts, part), slices.Compact(longer)
		}
		for _, target := range []float64{0, 301, -1e4} {
			want := math.Inf(1)
			for _, total := range totals {
				want = min(want, math.Abs(total-target))
			}
			result, err := heuristics.Combine(iters(1, 20_000), parts, heuristics.CombineOptions{Target: target, Population: 30})
			require.NoError(t, err)
			total := 0.0
			for _, part := range parts {
				total += part.Score()
			}
			require.Equal(t, []float64{want, want}, []float64{-result.Score, math.Abs(total - target)}, fmt.Sprint(count, " parts, target ", target))
		}
	}
}
