package solver

import (
	"sync"
	"time"
)

// Asking the system costs as much as a hundred moves, so between two askings the wall clock stands in.
const askSystemEvery = time.Millisecond

// processorClock follows the processor time that a process has used.
type processorClock struct {
	sync.Mutex
	// lag is how far the wall clock was ahead at the last asking.
	lag, nextAsking, last time.Duration
}

var ownProcessor processorClock

// ProcessorTime returns the processor time that all threads of the process have used. As a Config's Clock, it gives
// a search as much work on a busy machine as on an idle one.
func ProcessorTime() time.Duration {
	return ownProcessor.read(time.Since(processStart), systemProcessorTime)
}

// read never goes back. used returns the time so far, and by how much that may be behind.
func (c *processorClock) read(wall time.Duration, used func() (least, tick time.Duration)) time.Duration {
	c.Lock()
	defer c.Unlock()
	if wall >= c.nextAsking {
		least, tick := used()
		c.lag = min(max(c.lag, wall-least-tick), wall-least)
		c.nextAsking = wall + askSystemEvery
	}
	c.last = max(c.last, wall-c.lag)
	return c.last
}
