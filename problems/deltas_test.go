package problems_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
)

// A search under the checker holds every kind of move to a full rescoring,
// on inputs with the ties and extremes that generated cases lack.
func TestDeltasOnOddInputs(t *testing.T) {
	inputs := map[string]func(r *solver.Rand, n int) string{
		"intro": func(r *solver.Rand, n int) string {
			return fmt.Sprintln(n) + randomLines(r, 1, 26, 0, r.Intn(101)) + randomLines(r, n, 26, 0, r.Intn(20_001))
		},
		"tsp": func(r *solver.Rand, n int) string {
			if r.Bool() {
				return randomLines(r, n, 2, -3, 1<<r.Intn(30))
			}
			return fmt.Sprintf("DIMENSION %d\nEDGE_WEIGHT_TYPE EXPLICIT\nEDGE_WEIGHT_FORMAT LOWER_ROW\nEDGE_WEIGHT_SECTION\n%s", n, randomLines(r, 1, n*(n-1)/2, -5, 99))
		},
		"qap": func(r *solver.Rand, n int) string {
			return fmt.Sprintln(n) + randomMatrix(r, n, r.Bool()) + randomMatrix(r, n, r.Bool())
		},
		"ahc001": func(r *solver.Rand, n int) string {
			text, spacing := fmt.Sprintln(n), []int{1, 1999}[r.Intn(2)]
			for _, cell := range r.Perm(36)[:n] {
				text += fmt.Sprintln(cell/6*spacing, 9999-cell%6*spacing, 1+r.Intn(1e8>>r.Intn(20)))
			}
			return text
		},
		"ahc002": func(r *solver.Rand, _ int) string {
			return randomLines(r, 1, 2, 0, 49*r.Intn(2)) + randomLines(r, 50, 50, 0, r.Intn(2500)) + randomLines(r, 50, 50, 0, 99)
		},
		"partition": func(r *solver.Rand, n int) string { return fmt.Sprintln(n) + randomLines(r, 1, n, 0, 1<<r.Intn(46)) },
	}
	for name, input := range inputs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := find(t, name)
			rapid.Check(t, func(rt *rapid.T) {
				seed, n := rapid.Uint64().Draw(rt, "seed"), rapid.IntRange(1, 30).Draw(rt, "n")
				algo := rapid.SampledFrom(p.Algorithms()).Draw(rt, "algo")
				solve(rt, p, input(solver.NewRand(seed), n), solver.Config{Seed: seed, Iters: 150, Check: true}, "algo="+algo)
			})
		})
	}
}

func randomMatrix(r *solver.Rand, n int, symmetric bool) string {
	cells := strings.Fields(randomLines(r, n, n, -3, 50))
	for i := range cells {
		if symmetric && i/n > i%n {
			cells[i] = cells[i%n*n+i/n]
		}
	}
	return strings.Join(cells, " ") + "\n"
}
