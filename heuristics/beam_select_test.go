package heuristics

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
)

func TestSelectorMatchesAFullSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, width := solver.NewRand(rapid.Uint64().Draw(t, "seed")), rapid.IntRange(1, 100).Draw(t, "width")
		evals := rapid.SliceOfN(rapid.Float64Range(-1.7e308, 1.7e308), 1, 200).Draw(t, "evals")
		hashes := rapid.IntRange(1, 500).Draw(t, "hashes")
		var all []solver.Candidate[int]
		for i := range r.Intn(1000) {
			all = append(all, solver.Candidate[int]{Move: i, Eval: evals[r.Intn(len(evals))], Hash: uint64(r.Intn(hashes))})
		}
		var s selector[int]
		s.reset(width, nil)
		s.offer(0, all)
		s.thin()
		var got, want []int
		for _, step := range s.steps {
			got = append(got, step.move)
		}

		slices.SortStableFunc(all, func(a, b solver.Candidate[int]) int { return cmp.Compare(b.Eval, a.Eval) })
		seen := map[uint64]bool{}
		for _, c := range all {
			if len(want) < width && (c.Hash == 0 || !seen[c.Hash]) {
				seen[c.Hash], want = true, append(want, c.Move)
			}
		}
		slices.Sort(want)
		require.Equal(t, want, got)
	})
}

func TestNearestPairMatchesAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sides [2][]sum
		for i := range sides {
			for _, total := range slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(-999, 999), 1, 20).Draw(t, "totals"))) {
				sides[i] = append(sides[i], sum{total: float64(total)})
			}
		}
		target := float64(rapid.IntRange(-3000, 3000).Draw(t, "target"))
		distance := func(a, b sum) float64 { return max(a.total+b.total-target, target-a.total-b.total) }
		want := distance(sides[0][0], sides[1][0])
		for _, a := range sides[0] {
			for _, b := range sides[1] {
				want = min(want, distance(a, b))
			}
		}
		require.Equal(t, want, distance(nearestPair(sides[0], sides[1], target)))
	})
}
