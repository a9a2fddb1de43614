package solver_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// firstMoment returns when something comes to hold, to the millisecond.
func (c *fakeClock) firstMoment(holds func() bool) time.Duration {
	for !holds() && c.now < time.Minute {
		c.now += time.Millisecond
	}
	return c.now
}

func TestARunIsOverdueHalfWayThroughItsReserve(t *testing.T) {
	clock := &fakeClock{}
	run := solver.NewRun(solver.Config{Time: 1500 * time.Millisecond, WholeProcess: true, Clock: clock.read})
	phase, patient := run.Phase(0.1), run.UntilSolved()
	assert.Equal(t, 147*time.Millisecond, clock.firstMoment(phase.Done))
	assert.Equal(t, 1470*time.Millisecond, clock.firstMoment(patient.Done))
	assert.Equal(t, 1485*time.Millisecond, clock.firstMoment(phase.Overdue))
	assert.Equal(t, time.Minute, clock.firstMoment(patient.Overdue))

	clock.now = time.Second
	assert.Equal(t, 2483*time.Millisecond, clock.firstMoment(run.Turn(1).Overdue))

	counted := solver.NewRun(solver.Config{Iters: 5})
	counted.Spend(100)
	assert.False(t, counted.Overdue())
	counted.Fail(errors.New("broken"))
	assert.True(t, counted.Overdue())
}

func TestAShortLimitKeepsHalfForPrinting(t *testing.T) {
	clock := &fakeClock{}
	run := solver.NewRun(solver.Config{Time: 20 * time.Millisecond, WholeProcess: true, Clock: clock.read})
	assert.Equal(t, 10*time.Millisecond, clock.firstMoment(run.Done))
}

func TestProgressCountsFromARunsOwnStart(t *testing.T) {
	clock := &fakeClock{now: 5 * time.Second}
	run := solver.NewRun(solver.Config{Time: time.Second, Clock: clock.read})
	clock.now += 200 * time.Millisecond
	phase := run.Phase(0.5)
	clock.now += 100 * time.Millisecond
	assert.InDeltaSlice(t, []float64{0.3, 0.25}, []float64{run.Progress(), phase.Progress()}, 1e-9)
	meter := phase.Meter()
	meter.Next()
	assert.InDelta(t, 0.25, meter.Progress, 1e-9)
}

func TestTheRealClockEndsARun(t *testing.T) {
	run := solver.NewRun(solver.Config{Time: time.Millisecond})
	time.Sleep(2 * time.Millisecond)
	assert.True(t, run.Done())
	assert.False(t, solver.NewRun(solver.Config{Time: time.Hour}).Done())
}

func TestSpreadIsEvenAndNeverRunsOut(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 1_000_000})
	for turn := range 300 {
		spent := drain(run.Spread(turn, 100), func(int) {})
		if turn < 70 {
			require.InDelta(t, 10_000, spent, 2, "turn %d", turn)
		}
		require.Positive(t, spent, "turn %d", turn)
		require.LessOrEqual(t, spent, 10_002, "turn %d", turn)
	}
}

func TestBatchesAreShortAndAsSmallAsAsked(t *testing.T) {
	meter := solver.NewRun(solver.Config{Iters: 25_600}).Meter()
	assert.Equal(t, []int{101, 7}, []int{meter.Next(), meter.NextUpTo(7)})
	meter = solver.NewRun(solver.Config{Iters: 1e9}).Meter()
	assert.Equal(t, solver.MaxBatch, meter.NextUpTo(1e6))

	clock, largest := &fakeClock{}, 0
	drain(solver.NewRun(solver.Config{Time: time.Second, Clock: clock.read}), func(n int) {
		clock.now += time.Duration(n) * time.Microsecond
		largest = max(largest, n)
	})
	assert.InDelta(t, 100, largest, 2, "a batch takes 0.1 ms")
}

func TestOneSlowBatchIsForgivenButNotTwo(t *testing.T) {
	for slowBatches, want := range map[int]time.Duration{1: time.Second, 2: 950 * time.Millisecond} {
		clock, batches := &fakeClock{}, 0
		drain(solver.NewRun(solver.Config{Time: time.Second, Clock: clock.read}), func(n int) {
			clock.now += time.Duration(n) * time.Microsecond
			if batches++; batches <= slowBatches {
				clock.now += 50 * time.Millisecond
			}
		})
		assert.InDelta(t, want, clock.now, float64(time.Millisecond))
	}
}

func TestWarningsAreKeptOnceAndUnusedTimeLapses(t *testing.T) {
	clock := &fakeClock{}
	run := solver.NewRun(solver.Config{Time: time.Second, Clock: clock.read})
	run.Warn("narrow")
	run.Phase(0.5).Warn("narrow")
	assert.Equal(t, []string{"narrow"}, run.Warnings())
	assert.True(t, run.Phase(0.5).WarnIfTimeIsLeft("idle"))
	assert.Equal(t, []string{"idle", "narrow"}, run.Warnings())
	clock.now = 950 * time.Millisecond
	assert.Equal(t, []string{"narrow"}, run.Warnings())
	assert.False(t, run.WarnIfTimeIsLeft("idle"))
	assert.False(t, solver.NewRun(solver.Config{Iters: 9}).WarnIfTimeIsLeft("idle"))
}

func TestThreadsShareTheMemoryAndReportBack(t *testing.T) {
	still := func() time.Duration { return 0 }
	run := solver.NewRun(solver.Config{Time: time.Second, Clock: still, Threads: 2, Memory: 1000})
	run.Spend(5)
	assert.Equal(t, 700, run.Memory())
	run.OnThreads(func(thread int, run *solver.Run) {
		assert.Equal(t, []int{350, 1}, []int{run.Memory(), run.Threads()})
		run.Spend(10)
		run.Warn(fmt.Sprint("thread ", thread))
		run.WarnIfTimeIsLeft("idle")
	})
	assert.Equal(t, []string{"idle", "thread 0", "thread 1"}, run.Warnings())
	assert.EqualValues(t, 25, run.Iters())
	run.OnThreads(func(_ int, run *solver.Run) { run.Fail(errors.New("broken")) })
	assert.EqualError(t, run.Err(), "broken")
	assert.Equal(t, 716, solver.NewRun(solver.Config{}).Memory()>>20)
}

func TestTurnsAreToldToTheToolsAndNeedAMargin(t *testing.T) {
	run := solver.NewRun(solver.Config{Iters: 1, Check: true})
	log := testtrace.Record(t, trace.Plain, nil, func() {
		for range 3 {
			run.Turn(1)
			recorder.Begin("", nil)
		}
	})
	assert.Equal(t, 3, log.Searches()[0].Turns)
	before, _ := recorder.Pulse()
	run.Progress()
	after, _ := recorder.Pulse()
	assert.Greater(t, after, before, "a checked solver that reads the clock does not hang")
	assert.Panics(t, func() { run.SetTurnMargin(-1) })
}
