package solver_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver"
)

type fakeClock struct {
	now   time.Duration
	reads int
}

func (c *fakeClock) read() time.Duration {
	c.reads++
	return c.now
}

func drain(run *solver.Run, batch func(n int)) (total int) {
	meter := run.Meter()
	for n := meter.Next(); n > 0; n = meter.Next() {
		total += n
		batch(n)
	}
	return total
}

func TestFastAndSlowMovesStopOnTime(t *testing.T) {
	const limit = 2 * time.Second
	for _, cost := range []time.Duration{5, 700, 40 * time.Microsecond, 5 * time.Millisecond} {
		clock := &fakeClock{}
		moves := drain(solver.NewRun(solver.Config{Time: limit, Clock: clock.read}), func(n int) { clock.now += cost * time.Duration(n) })
		require.InDelta(t, limit, clock.now, float64(cost), "moves of %v", cost)
		if cost == 5 {
			require.Less(t, clock.reads, moves/2000)
		}
	}
}

func TestMeterFollowsMovesThatSlowDown(t *testing.T) {
	clock := &fakeClock{}
	drain(solver.NewRun(solver.Config{Time: time.Second, Clock: clock.read}), func(n int) {
		clock.now += (5 + clock.now/200) * time.Duration(n)
	})
	require.LessOrEqual(t, clock.now, time.Second)
	require.Greater(t, clock.now, 985*time.Millisecond)
}

func TestProcessLimitCountsFromTheStartAndKeepsAReserve(t *testing.T) {
	clock := &fakeClock{now: 1500 * time.Millisecond}
	run := solver.NewRun(solver.Config{Time: 2 * time.Second, WholeProcess: true, Clock: clock.read})
	drain(run, func(n int) { clock.now += time.Duration(n) * time.Microsecond })
	require.InDelta(t, 1965*time.Millisecond, clock.now, float64(time.Millisecond))
}

func TestPhasesSpendAnIterationBudgetExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		iters, share := rapid.IntRange(1, 1e6).Draw(t, "iters"), rapid.Float64Range(0, 1).Draw(t, "share")
		run := solver.NewRun(solver.Config{Iters: int64(iters), Clock: func() time.Duration { panic("the clock was read") }})
		first := drain(run.Phase(share), func(int) {})
		require.InDelta(t, share*float64(iters), first, 1)
		require.Equal(t, iters-first, drain(run, func(int) {}))
		require.True(t, run.Done())
	})
}

func TestCancelFailureAndEmptyBudgetEndARun(t *testing.T) {
	cancel := make(chan struct{})
	run := solver.NewRun(solver.Config{Iters: 100, Cancel: cancel})
	require.False(t, run.Done())
	close(cancel)
	require.True(t, run.Phase(0.5).Done())

	run, first := solver.NewRun(solver.Config{Iters: 100}), errors.New("first")
	run.Phase(0.5).Fail(first)
	run.Fail(errors.New("second"))
	require.True(t, run.Done())
	require.Equal(t, first, run.Err())

	require.True(t, solver.NewRun(solver.Config{Time: -time.Second}).Done())
}

func TestThreadsGetTheirOwnStreamsAndBudgets(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 1000, Threads: 3})
	draws, moves := make([]uint64, 3), make([]int, 3)
	run.OnThreads(func(thread int, run *solver.Run) {
		draws[thread], moves[thread] = run.Rand.Uint64(), drain(run, func(int) {})
	})
	require.Equal(t, []int{1000, 1000, 1000}, moves)
	require.Len(t, map[uint64]bool{draws[0]: true, draws[1]: true, draws[2]: true}, 3)
	require.EqualValues(t, 3000, run.Iters())
}

func TestATurnStartsTheBudgetAnewLessAMargin(t *testing.T) {
	const limit = 100 * time.Millisecond
	clock := &fakeClock{}
	lengthOf := func(turn *solver.Run) time.Duration {
		began := clock.now
		for !turn.Done() {
			clock.now += time.Millisecond
		}
		return clock.now - began
	}
	run := solver.NewRun(solver.Config{Time: limit, WholeProcess: true, Clock: clock.read})
	clock.now = time.Hour
	require.True(t, run.Done())
	require.Equal(t, 94*time.Millisecond, lengthOf(run.Turn(1)))
	require.Equal(t, 994*time.Millisecond, lengthOf(run.Turn(10)))
	require.Equal(t, 5*time.Millisecond, lengthOf(run.Turn(0.1)), "the margin takes at most half")
	require.Equal(t, 47*time.Millisecond, lengthOf(run.Turn(1).Turn(0.5)), "the margin is taken once")
	run.SetTurnMargin(70 * time.Millisecond)
	require.Equal(t, 30*time.Millisecond, lengthOf(run.Turn(1)))

	clock.now = 0
	half := solver.NewRun(solver.Config{Time: limit, WholeProcess: true, Clock: clock.read}).Phase(0.5)
	require.Equal(t, 42*time.Millisecond, lengthOf(half.Turn(1)), "a phase's turn is as long as the phase")

	counted := solver.NewRun(solver.Config{Iters: 1000})
	for range 3 {
		require.Equal(t, 2000, drain(counted.Turn(2), func(int) {}))
	}
	require.EqualValues(t, 6000, counted.Iters())
}

func TestARareSlowIterationIsPlannedFor(t *testing.T) {
	for period := 700; period < 720; period++ {
		clock, batches := &fakeClock{}, 0
		drain(solver.NewRun(solver.Config{Time: time.Second, Clock: clock.read}), func(n int) {
			clock.now += 100 * time.Duration(n)
			if batches++; batches%period == 0 {
				clock.now += 90 * time.Millisecond
			}
		})
		require.LessOrEqual(t, clock.now, time.Second+time.Millisecond)
	}
}

func TestLessonsAndANameGoToPhasesButLessonsNotToThreads(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 10, Threads: 2})
	named := run.Named("polish_2-b")
	named.Phase(0.5).Lessons()["key"] = 1
	require.Equal(t, map[any]any{"key": 1}, run.Turn(1).Lessons())
	require.Equal(t, []string{"", "polish_2-b"}, []string{run.Name(), named.Named("").Phase(1).Name()})
	run.OnThreads(func(thread int, own *solver.Run) { own.Lessons()[thread] = 1 })
	require.Len(t, run.Lessons(), 1)
	require.NoError(t, run.Err())
	require.ErrorContains(t, run.Named("a b").Err(), "a name may have only")
}
