package heuristics_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// pilotedCalls calls one anneal again and again on states of some scales, and says which calls ran pilots.
func pilotedCalls(t *testing.T, moves int64, scales []float64) (calls []int) {
	run := iters(1, moves*int64(len(scales)))
	log := counted(t, func() {
		for call, scale := range scales {
			s := newSpins(1, 30)
			s.scale = scale
			_, err := heuristics.Anneal(run.Phase(1/float64(len(scales)-call)), s, heuristics.AnnealOptions{})
			require.NoError(t, err)
			run.Turn(1)
		}
	})
	for _, record := range log {
		if record.Pilots != nil {
			calls = append(calls, record.Turn+2)
		}
	}
	calls[0] = 1 // the first two calls share the number of a turn
	return calls
}

func TestAShortAnnealThatIsCalledAgainKeepsWhatItLearned(t *testing.T) {
	alike := slices.Repeat([]float64{1}, 20)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 8, 16}, pilotedCalls(t, 3000, alike))
	rescaled := slices.Concat(alike[:9], slices.Repeat([]float64{1e-3}, 9))
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 8, 10, 11, 12, 13, 14, 16}, pilotedCalls(t, 3000, rescaled))
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7}, pilotedCalls(t, 250_000, alike[:7]))
}

// noisySpins has a further move that changes nothing, but for a rounding error.
type noisySpins struct{ spins }

func (s *noisySpins) CopyFrom(src *noisySpins)           { s.spins.CopyFrom(&src.spins) }
func (s *noisySpins) Propose(r *solver.Rand) (int, bool) { return r.Range(-4, len(s.signs)-1), true }

func (s *noisySpins) Delta(i int, floor float64) float64 {
	if i < 0 {
		return 1e-11 * (float64(i) + 2.5)
	}
	return s.spins.Delta(i, floor)
}

func (s *noisySpins) Apply(i int) {
	if i >= 0 {
		s.spins.Apply(i)
	}
}

func TestRoundingErrorsAreNeitherGainsNorLosses(t *testing.T) {
	for seed := range uint64(5) {
		s := &noisySpins{*newSpins(seed, 40)}
		_, err := heuristics.Climb(iters(seed, 5000), &s.spins, heuristics.ClimbOptions{})
		require.NoError(t, err)
		result, err := heuristics.Anneal(iters(seed, 100_000), s, heuristics.AnnealOptions{})
		require.NoError(t, err)
		assert.Greater(t, result.StartTemp, 10.0)
	}
}

func TestAFewMovesStillAnneal(t *testing.T) {
	s := newSpins(1, 12)
	_, err := heuristics.Climb(iters(1, 500), s, heuristics.ClimbOptions{})
	require.NoError(t, err)
	result, err := heuristics.Anneal(iters(1, 200), s, heuristics.AnnealOptions{})
	require.NoError(t, err)
	assert.Greater(t, result.StartTemp, 10.0)
}
