package othello

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestWindowFindsASteadyValue(t *testing.T) {
	r := solver.NewRand(6)
	for range 1000 {
		want, guess := r.Range(1-unreachable, unreachable), r.Range(1-unreachable, unreachable)
		got := slideWindow(guess, Disc, Disc*r.Intn(2), func(alpha, beta int) (int, bool) {
			return clamp(want, alpha, beta), false
		})
		require.Equal(t, want, got)
	}
}

func TestWindowStopsWhenASearchContradictsItself(t *testing.T) {
	r := solver.NewRand(7)
	for name, answer := range map[string]func(try, alpha, beta int) int{
		"low, high, low":  func(try, alpha, beta int) int { return []int{beta, alpha}[try%2] },
		"high, low, high": func(try, alpha, beta int) int { return []int{alpha, beta}[try%2] },
		"at random":       func(_, alpha, beta int) int { return []int{alpha, beta}[r.Intn(2)] },
		"always low":      func(_, alpha, _ int) int { return alpha },
		"always high":     func(_, _, beta int) int { return beta },
	} {
		for _, growth := range []int{0, Disc} {
			tries := 0
			slideWindow(0, Disc, growth, func(alpha, beta int) (int, bool) {
				tries++
				require.LessOrEqual(t, tries, 2*unreachable/Disc, name)
				return answer(tries, alpha, beta), false
			})
		}
	}
}
