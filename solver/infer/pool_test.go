package infer_test

import (
	"fmt"
	"math"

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
