package heuristics_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// basin is a state that never leaves the basin that it starts in. It books the moves of each.
type basin struct {
	floor, height int
	next          *int
	moves         *[64]int
}

func newBasin() *basin { return &basin{next: new(0), moves: new([64]int)} }

func (b *basin) CopyFrom(src *basin)                 { *b = *src }
func (b *basin) Score() float64                      { return float64(100*b.floor + b.height) }
func (b *basin) Apply(height int)                    { b.height = height }
func (b *basin) Delta(height int, _ float64) float64 { return float64(height - b.height) }

func (b *basin) Propose(r *solver.Rand) (int, bool) {
	b.moves[b.floor]++
	return r.Intn(10), true
}

// Randomize deals the floors 1 to 7 out of order.
func (b *basin) Randomize(*solver.Rand) {
	*b.next++
	b.floor = 5 * *b.next % 8
}

func TestARaceKeepsItsBetterHalf(t *testing.T) {
	const round = 8000
	b := newBasin()
	result, err := heuristics.Race(iters(1, 4*round), b, heuristics.RaceOptions{Starts: 8, StartTemp: 5, EndTemp: 1})
	require.NoError(t, err)
	assert.Equal(t, heuristics.Result{Score: 709, Iters: 4 * round, StartTemp: 5, EndTemp: 1}, result)
	assert.Equal(t, 709.0, b.Score())
	for floor, eighths := range []int{1, 1, 1, 1, 3, 3, 7, 15} {
		assert.InEpsilon(t, eighths*round/8, b.moves[floor], 0.02)
	}
}

func TestARaceHasSixteenStartsUnlessTheMemoryIsShort(t *testing.T) {
	for memory, want := range map[int]int{0: 16, 650: 3} {
		b := newBasin()
		result, err := heuristics.Race(solver.NewRun(solver.Config{Iters: 5000, Memory: memory}), b, heuristics.RaceOptions{StartTemp: 5, EndTemp: 1})
		require.NoError(t, err)
		assert.Equal(t, []any{want, memory > 0}, []any{*b.next + 1, result.Warning != ""})
	}
}

func TestARaceCoolsOnceAndSlowlyAtFirst(t *testing.T) {
	s := newSpins(1, 10).watched()
	_, err := heuristics.Race(iters(1, 80_000), s, heuristics.RaceOptions{Starts: 8, StartTemp: 1000, EndTemp: 1, Schedule: heuristics.Linear})
	require.NoError(t, err)
	for round, want := range []float64{969, 844, 594, 219} { // the mean of 1000 × (1 − x) between the squares of quarters
		temp := 0.0
		for _, floor := range s.tally.floors[round*20_000:][:20_000] {
			temp -= floor / 20_000
		}
		assert.InEpsilon(t, want, temp, 0.04)
	}
}

func TestAnObserverOfAnotherStateIsNamed(t *testing.T) {
	options := heuristics.ClimbOptions{Observer: heuristics.Observe(1, func(heuristics.Snapshot[*spins]) {})}
	defer func() { assert.Contains(t, recover(), "the observer is for a") }()
	_, _ = heuristics.Climb(iters(1, 10), newBasin(), options)
}

func TestAClimbRestartsAsAsked(t *testing.T) {
	climb := func(options heuristics.ClimbOptions) (restarts int, score float64) {
		b := newBasin()
		result, err := heuristics.Climb(iters(1, 50_000), b, options)
		require.NoError(t, err)
		return *b.next, result.Score
	}
	for _, options := range []heuristics.ClimbOptions{{}, {Stall: 1000, Kick: 2}} {
		restarts, score := climb(options)
		assert.Equal(t, []any{0, 9.0}, []any{restarts, score})
	}
	restarts, score := climb(heuristics.ClimbOptions{Stall: 1000})
	assert.InDelta(t, 38, restarts, 12)
	assert.Equal(t, 709.0, score)
}

func TestAKickIsSoManyMovesFromTheBest(t *testing.T) {
	for kick, want := range map[int]int{3: 3, 0: 10} {
		deepest := 0
		_, err := heuristics.Climb(iters(1, 20_000), &slope{deepest: &deepest}, heuristics.ClimbOptions{Stall: 100, Kick: kick})
		require.NoError(t, err)
		assert.Equal(t, want, deepest)
	}
}

// slope only goes down.
type slope struct {
	depth   int
	deepest *int
}

func (s *slope) CopyFrom(src *slope)                { *s = *src }
func (s *slope) Score() float64                     { return -float64(s.depth) }
func (s *slope) Propose(r *solver.Rand) (int, bool) { return r.Intn(2), true }
func (s *slope) Delta(steps int, _ float64) float64 { return -float64(steps) }

func (s *slope) Apply(steps int) {
	s.depth += steps
	*s.deepest = max(*s.deepest, s.depth)
}

func TestMultiStartSharesTheBudgetAndKeepsTheBestOutcome(t *testing.T) {
	errBroken := errors.New("broken")
	outcomes := func(errs ...error) (*basin, heuristics.Result, error) {
		b, start := newBasin(), 0
		result, err := heuristics.MultiStart(iters(1, 3000), b, len(errs), func(run *solver.Run, b *basin) (heuristics.Result, error) {
			assert.Zero(t, b.floor)
			b.Randomize(nil)
			result, _ := heuristics.Anneal(run, b, heuristics.AnnealOptions{StartTemp: float64(b.floor), EndTemp: 1})
			assert.InDelta(t, 1000, result.Iters, 1)
			start++
			return result, errs[start-1]
		})
		return b, result, err
	}
	b, result, err := outcomes(nil, nil, heuristics.ErrNoSolution)
	require.NoError(t, err)
	assert.Equal(t, []any{509.0, heuristics.Result{Score: 509, Iters: 3000, StartTemp: 5, EndTemp: 1}}, []any{b.Score(), result})
	calls := 0
	_, err = heuristics.MultiStart(iters(1, 10), newBasin(), 5, func(run *solver.Run, _ *basin) (heuristics.Result, error) {
		calls++
		run.Spend(10)
		return heuristics.Result{}, nil
	})
	assert.Equal(t, []any{nil, 1}, []any{err, calls}, "no start is made once the budget is spent")
	_, _, err = outcomes(nil, errBroken, nil)
	assert.ErrorIs(t, err, errBroken)
	_, _, err = outcomes(heuristics.ErrNoSolution, heuristics.ErrNoSolution, heuristics.ErrNoSolution)
	assert.ErrorIs(t, err, heuristics.ErrNoSolution)
}
