package problems_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func randomLines(r *solver.Rand, lines, words, lo, hi int) string {
	var text strings.Builder
	for range lines {
		for range words {
			fmt.Fprint(&text, r.Range(lo, hi), " ")
		}
		fmt.Fprintln(&text)
	}
	return text.String()
}

// sequences lists the outputs of n numbers from lo to hi.
func sequences(n, lo, hi int, distinct bool) (outputs []string) {
	var extend func(prefix []int)
	extend = func(prefix []int) {
		if len(prefix) == n {
			outputs = append(outputs, strings.Trim(fmt.Sprint(prefix), "[]"))
			return
		}
		for v := lo; v <= hi; v++ {
			if !distinct || !slices.Contains(prefix, v) {
				extend(append(prefix, v))
			}
		}
	}
	extend(nil)
	return outputs
}

func TestSmallCasesMatchBruteForce(t *testing.T) {
	type smallCase struct {
		problem, input, header string
		outputs                []string
	}
	var cases []smallCase
	r := solver.NewRand(1)
	for n := 1; n <= 7; n++ {
		cases = append(cases,
			smallCase{"tsp", randomLines(r, n, 2, 0, 99), "", sequences(n, 1, n, true)},
			smallCase{"partition", fmt.Sprintln(2*n-1) + randomLines(r, 1, 2*n-1, 0, 1e9), "", sequences(2*n-1, 0, 1, false)})
		if n <= 6 {
			cases = append(cases, smallCase{"qap", fmt.Sprintln(n) + randomLines(r, 2*n, n, -9, 30), fmt.Sprintln(n, 0), sequences(n, 1, n, true)})
		}
		if n <= 2 {
			input := fmt.Sprintln(n) + randomLines(r, 1, 26, 0, 100) + randomLines(r, n, 26, 0, 20_000)
			cases = append(cases, smallCase{"intro", input, "", sequences(n, 1, 26, false)})
		}
	}
	for _, c := range cases {
		t.Run(c.problem, func(t *testing.T) {
			p := find(t, c.problem)
			read, err := p.Read(text("in", c.input))
			require.NoError(t, err)
			lowest, highest := math.Inf(1), math.Inf(-1)
			for _, output := range c.outputs {
				score, err := read.Score(text("out", c.header+output))
				require.NoError(t, err)
				lowest, highest = min(lowest, score), max(highest, score)
			}
			want := map[bool]float64{true: lowest, false: highest}[p.Minimize]
			for _, algo := range p.Algorithms() {
				_, got := solve(t, p, c.input, solver.Config{Iters: 30_000}, "algo="+algo)
				// A partition's score has no slope for one descent to follow.
				if c.problem != "partition" || algo == "combine" || algo == "genetic" {
					require.Equal(t, want, got, "%s on\n%s", algo, c.input)
				}
			}
		})
	}
}
