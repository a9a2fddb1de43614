package solver_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
)

func TestRandStreamIsFrozen(t *testing.T) {
	r := solver.NewRand(42)
	require.Equal(t, []uint64{0x2b220d9e3004da1e, 0xbafb7973a44cbb61}, []uint64{r.Uint64(), r.Uint64()})
}

func TestRandStaysInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := solver.NewRand(rapid.Uint64().Draw(t, "seed"))
		n, m := rapid.IntRange(1, math.MaxUint32).Draw(t, "n"), rapid.IntRange(1, 50).Draw(t, "m")
		a, b := r.Two(n, m)
		c, d, f := r.Intn(n), r.Range(-m, m), r.Float64()
		require.True(t, 0 <= a && a < n && 0 <= b && b < m && 0 <= c && c < n && -m <= d && d <= m && 0 <= f && f < 1)
		for i, v := range slices.Sorted(slices.Values(r.Perm(m))) {
			require.Equal(t, i, v)
		}
	})
}

func TestRandIsEven(t *testing.T) {
	const draws = 60_000
	r := solver.NewRand(1)
	pairs, orders, squares := map[[2]int]int{}, map[[3]int]int{}, 0.0
	for range draws {
		a, b := r.Two(2, 3)
		pairs[[2]int{a, b}]++
		orders[[3]int(r.Perm(3))]++
		squares += math.Pow(r.Normal(), 2)
	}
	require.Len(t, pairs, 6)
	require.Len(t, orders, 6)
	for _, count := range pairs {
		require.InEpsilon(t, draws/6, count, 0.04)
	}
	for _, count := range orders {
		require.InEpsilon(t, draws/6, count, 0.04)
	}
	require.InDelta(t, 1, squares/draws, 0.03)
}

func TestMixFollowsWeights(t *testing.T) {
	mix, r := solver.NewMix(1e-9, 3, 0, 1, 1e-9), solver.NewRand(1)
	var counts [5]int
	for range 100_000 {
		counts[mix.Pick(r)]++
	}
	require.InEpsilon(t, 75_000, counts[1], 0.02)
	require.InEpsilon(t, 25_000, counts[3], 0.02)
	require.Zero(t, counts[2])
	require.Zero(t, counts[0]+counts[4])
	for _, weights := range [][]float64{{}, {0}, {2, -1}, {math.NaN()}, {math.Inf(1)}} {
		require.Panics(t, func() { solver.NewMix(weights...) }, "%v", weights)
	}
}

func TestZobristKeysAreDistinct(t *testing.T) {
	z, seen := solver.NewZobrist(solver.NewRand(1), 50, 7), map[uint64]bool{}
	for i := range 50 * 7 {
		seen[z.Key(i/7, i%7)] = true
	}
	require.Len(t, seen, 50*7)
	require.Equal(t, z.Key(3, 5), z.Key(3, 1)^z.Change(3, 1, 5))
}

func TestRangeAndTwoCoverTheirBoundsAndNoMore(t *testing.T) {
	r, ranged, pairs := solver.NewRand(1), map[int]bool{}, map[[2]int]bool{}
	for range 500 {
		ranged[r.Range(5, 8)] = true
	}
	for range 500 {
		a, b := r.Two(3, 4)
		pairs[[2]int{a, b}] = true
	}
	require.Equal(t, map[int]bool{5: true, 6: true, 7: true, 8: true}, ranged)
	require.Len(t, pairs, 12)
}

func TestTheFarTailOfNormalHasItsShare(t *testing.T) {
	const draws = 8_000_000
	r, beyond := solver.NewRand(1), 0.0
	for range draws {
		if math.Abs(r.Normal()) > 4 {
			beyond++
		}
	}
	require.InEpsilon(t, draws*math.Erfc(4/math.Sqrt2), beyond, 0.15)
}
