package solver

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheProcessorClockFollowsTheSystemAndSeldomAsksIt(t *testing.T) {
	const step, steps = 10 * time.Microsecond, 20_000
	for name, c := range map[string]struct {
		// busy is how many threads run in a step.
		busy func(step int) time.Duration
		tick time.Duration
	}{
		"idle machine":  {func(int) time.Duration { return 1 }, 0},
		"shared core":   {func(i int) time.Duration { return time.Duration(i / 300 % 2) }, 0},
		"short pauses":  {func(i int) time.Duration { return time.Duration(i / 7 % 2) }, 0},
		"two threads":   {func(int) time.Duration { return 2 }, 0},
		"coarse system": {func(i int) time.Duration { return time.Duration(i / 3000 % 2) }, 16 * time.Millisecond},
	} {
		var clock processorClock
		var used, last time.Duration
		asked := 0
		system := func() (least, tick time.Duration) {
			asked++
			return used.Truncate(c.tick), c.tick
		}
		for i := range steps {
			used += c.busy(i) * step
			now := clock.read(time.Duration(i+1)*step, system)
			require.GreaterOrEqual(t, now, last, name)
			require.LessOrEqual(t, (now - used).Abs(), askSystemEvery+c.tick, name)
			last = now
		}
		require.LessOrEqual(t, asked, int(steps*step/askSystemEvery), name)
	}
}

func TestProcessorTimeGrowsWithWork(t *testing.T) {
	before, _ := systemProcessorTime()
	for ProcessorTime() < before+20*time.Millisecond {
		runtime.Gosched()
	}
	after, tick := systemProcessorTime()
	require.Greater(t, after+tick+askSystemEvery, before+19*time.Millisecond)
}
