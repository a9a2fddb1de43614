package infer_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/infer"
)

type number struct{ value int }

func (n *number) CopyFrom(src *number) { *n = *src }

// A number below 1,000 is found by asking whether it is below a bound, although one answer in ten is a lie.
func ExamplePool() {
	const hidden, limit, lie = 713, 1000, 0.1
	run := solver.NewRun(solver.Config{Iters: 300_000})
	pool := infer.NewPool(100, func() *number { return &number{run.Rand.Intn(limit)} })
	chances := func(bound int, n *number, out []float64) {
		out[0], out[1] = 1-lie, lie
		if n.value < bound {
			out[0], out[1] = lie, 1-lie
		}
	}
	for left := 60; left > 0; left-- {
		var bounds []int
		for _, n := range pool.Hypotheses {
			bounds = append(bounds, n.value, n.value+1)
		}
		bound, odds := infer.MostTelling(pool, bounds, 2, chances, func(int) float64 { return 1 }), make([]float64, 2)
		chances(bound, &number{hidden}, odds)
		answer := infer.Pick(run.Rand, odds)
		pool.Observe(func(n *number) float64 {
			chances(bound, n, odds)
			return math.Log(odds[answer])
		})
		pool.Renew(run.Phase(1/float64(left)), 2, func(n *number, r *solver.Rand) {
			reach := 1 << r.Intn(10)
			n.value = (n.value + r.Range(-reach, reach) + limit) % limit
		})
	}
	fmt.Println(pool.Hypotheses[0].value)
	// Output: 713
}

func TestAQueryThatHalvesThePoolTellsOneBit(t *testing.T) {
	next := 0
	pool := infer.NewPool(100, func() *number { next++; return &number{next} })
	require.InDelta(t, 1, pool.Information(2, func(n *number, out []float64) { out[n.value%2] = 1 }), 1e-9)
}

func shareOf(pool *infer.Pool[*number], is func(value int) bool) (share float64) {
	for i, n := range pool.Hypotheses {
		if is(n.value) {
			share += pool.Weights[i]
		}
	}
	return share
}

func TestRenewingIsFairAtAnyBudget(t *testing.T) {
	const size, values, logChanceOfOthers = 3000, 16, -4
	want := 1 / (1 + (values-1)*math.Exp(logChanceOfOthers))
	for _, steps := range []int64{1, 2, 4, 7, 20, 100} {
		run, next := solver.NewRun(solver.Config{Iters: size * steps}), 0
		pool := infer.NewPool(size, func() *number { next++; return &number{next % values} })
		pool.Observe(func(n *number) float64 { return logChanceOfOthers * float64(min(n.value, 1)) })
		pool.Renew(run, 10, func(n *number, r *solver.Rand) { n.value = r.Intn(values) })
		require.InDelta(t, want, shareOf(pool, func(value int) bool { return value == 0 }), 0.025, "%d steps each", steps)
		require.InDelta(t, size, pool.Effective(), 1e-6)
		require.Equal(t, size*steps, run.Iters())
	}
}

func TestHeatCarriesHypothesesOverARidge(t *testing.T) {
	logChances := []float64{0, -20, 3}
	crossed := func(heat float64) float64 {
		pool := infer.NewPool(100, func() *number { return &number{} })
		pool.Observe(func(n *number) float64 { return logChances[n.value] })
		pool.Renew(solver.NewRun(solver.Config{Iters: 60_000}), heat, func(n *number, r *solver.Rand) {
			n.value = min(max(n.value+r.Range(-1, 1), 0), 2)
		})
		return shareOf(pool, func(value int) bool { return value == 2 })
	}
	require.Zero(t, crossed(1))
	require.Greater(t, crossed(20), 0.3)
}
