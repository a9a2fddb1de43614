package heuristics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// listedSpins lists every flip, and keeps a log of those that are made.
type listedSpins struct {
	spins
	flipped *[]int
}

func newListedSpins(seed uint64, n int) *listedSpins {
	return &listedSpins{*newSpins(seed, n), new([]int)}
}

func (s *listedSpins) CopyFrom(src *listedSpins) {
	s.spins.CopyFrom(&src.spins)
	s.flipped = src.flipped
}

func (s *listedSpins) List(_ *solver.Rand, out *solver.Moves[int]) {
	for i := range s.signs {
		out.Add(i, s.Delta(i, out.Floor))
	}
}

func (s *listedSpins) Attributes(i int, out *solver.Attributes) { out.Replace(i, i) }

func (s *listedSpins) Apply(i int) {
	s.spins.Apply(i)
	*s.flipped = append(*s.flipped, i)
}

func TestTabuFindsTheOptimum(t *testing.T) {
	for seed := range uint64(10) {
		s := newListedSpins(seed, 14)
		result, err := heuristics.Tabu(iters(seed, 1500), s, heuristics.TabuOptions{})
		require.NoError(t, err)
		assert.Equal(t, []float64{s.optimum(), 1500}, []float64{s.Score(), float64(result.Iters)})
		assert.Equal(t, s.Score(), result.Score)
	}
}

func TestEachStepIsTheBestThatIsNotTabuUnlessOneSetsARecord(t *testing.T) {
	const tenure = 8
	aspired := 0
	for seed := range uint64(20) {
		s := newListedSpins(seed, 60)
		replayed := solver.Clone(&s.spins)
		_, err := heuristics.Tabu(iters(seed, 100), s, heuristics.TabuOptions{Tenure: tenure})
		require.NoError(t, err)
		record, flipped := replayed.Score(), *s.flipped
		for step, made := range flipped {
			setsRecord := func(i int) bool { return replayed.Score()+replayed.Delta(i, 0) > record }
			if slices.Contains(flipped[max(0, step-tenure/2):step], made) {
				require.True(t, setsRecord(made))
				aspired++
			}
			for other := range s.signs {
				isFree := !slices.Contains(flipped[max(0, step-3*tenure/2-1):step], other)
				require.False(t, (isFree || setsRecord(other)) && replayed.Delta(other, 0) > replayed.Delta(made, 0))
			}
			replayed.Apply(made)
			record = max(record, replayed.Score())
		}
		assert.Equal(t, record, s.Score())
	}
	assert.Positive(t, aspired)
}

// footpath is a line of places with heights. A move is a step to either side, and has several attributes.
type footpath struct {
	heights    []float64
	at         int
	lastGain   float64
	misleading float64
}

func (r *footpath) CopyFrom(src *footpath) { *r = *src }
func (r *footpath) Score() float64         { return r.heights[r.at] }

func (r *footpath) List(_ *solver.Rand, out *solver.Moves[int]) {
	for _, to := range []int{r.at - 1, r.at + 1} {
		if to >= 0 && to < len(r.heights) {
			out.Add(to, r.heights[to]-r.Score()+r.misleading)
		}
	}
}

func (r *footpath) Attributes(to int, out *solver.Attributes) {
	out.Replace(-1, -2)
	out.Replace(r.at<<40, to<<40)
}

func (r *footpath) Apply(to int) { r.at, r.lastGain = to, r.heights[to]-r.Score() }

type estimatedFootpath struct{ footpath }

func (r *estimatedFootpath) CopyFrom(src *estimatedFootpath) { *r = *src }
func (r *estimatedFootpath) Gained() float64                 { return r.lastGain }

func TestAnyAttributeOfAMoveMakesItTabu(t *testing.T) {
	r := &footpath{heights: []float64{5, 4, 3, 2, 1, 0, 9, 0}}
	result, err := heuristics.Tabu(iters(1, 7), r, heuristics.TabuOptions{})
	require.NoError(t, err)
	assert.Equal(t, []float64{9, 6}, []float64{result.Score, float64(r.at)})
}

func TestEstimatesChooseMovesAndTrueGainsTheResult(t *testing.T) {
	r := &estimatedFootpath{footpath{heights: []float64{1, 2, 7, 6.5, 6, 5.5}, misleading: 0.75}}
	result, err := heuristics.Tabu(iters(1, 5), r, heuristics.TabuOptions{})
	require.NoError(t, err)
	assert.Equal(t, 7.0, result.Score)
}

func TestTabuNamesWhatItCannotWorkWith(t *testing.T) {
	_, err := heuristics.Tabu(iters(1, 10), &footpath{heights: []float64{0, math.NaN()}}, heuristics.TabuOptions{})
	require.ErrorContains(t, err, "a move's gain is NaN")
	_, err = heuristics.Tabu(iters(1, 10), &footpath{heights: []float64{0}}, heuristics.TabuOptions{Tenure: -1})
	require.ErrorContains(t, err, "the tenure is -1")
	result, err := heuristics.Tabu(iters(1, 1e9), &footpath{heights: []float64{0}}, heuristics.TabuOptions{})
	require.NoError(t, err)
	assert.Contains(t, result.Warning, "no legal move")
	assert.Less(t, result.Iters, int64(1e4))
}

func stepsOf(t *testing.T, s *listedSpins, steps int64, options heuristics.TabuOptions) trace.Steps {
	totals := testtrace.Record(t, trace.Count, nil, func() {
		_, err := heuristics.Tabu(iters(1, steps), s, options)
		require.NoError(t, err)
	}).Totals()
	require.Equal(t, steps, totals.Moves.Kind("tabu: move").Accepted)
	return totals.Steps
}

func TestASearchThatCirclesEscapes(t *testing.T) {
	s := newListedSpins(1, 80)
	steps := stepsOf(t, s, 4000, heuristics.TabuOptions{Tenure: 1})
	assert.Equal(t, 4000.0, steps.Tenure)
	assert.Greater(t, steps.Escapes, int64(5))
	late := slices.Compact(slices.Sorted(slices.Values((*s.flipped)[500:])))
	assert.Greater(t, len(late), 50)
}

func TestTheTenureIsSteeredUnlessItIsGiven(t *testing.T) {
	steps := stepsOf(t, newListedSpins(1, 200), 3000, heuristics.TabuOptions{})
	assert.Greater(t, steps.Tenure/3000, 12.0)
}

func TestMovesThatAreAsGoodAreMadeAsOften(t *testing.T) {
	const n, runs = 4, 800
	var firsts [n]int
	for seed := range uint64(runs) {
		s := &evenSpins{*newListedSpins(1, n)}
		_, err := heuristics.Tabu(iters(seed, 1), s, heuristics.TabuOptions{})
		require.NoError(t, err)
		firsts[(*s.flipped)[0]]++
	}
	for _, count := range firsts {
		assert.InDelta(t, runs/n, count, 50)
	}
}

// evenSpins scores every state alike.
type evenSpins struct{ listedSpins }

func (s *evenSpins) CopyFrom(src *evenSpins) { s.listedSpins.CopyFrom(&src.listedSpins) }

func (s *evenSpins) Score() float64 { return 0 }

func (s *evenSpins) List(_ *solver.Rand, out *solver.Moves[int]) {
	for i := range s.signs {
		out.Add(i, 0)
	}
}

func TestTabuSearchCanBeObserved(t *testing.T) {
	var bests []float64
	observer := heuristics.Observe(4, func(now heuristics.Snapshot[*listedSpins]) { bests = append(bests, now.Best.Score()) })
	result, err := heuristics.Tabu(iters(1, 5000), newListedSpins(1, 30), heuristics.TabuOptions{Observer: observer})
	require.NoError(t, err)
	require.Len(t, bests, 5)
	assert.Equal(t, result.Score, bests[4])
}
