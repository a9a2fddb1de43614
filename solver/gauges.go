//go:build !submission

package solver

import (
	"io"
	"os"
	"time"

	"github.com/yaki/yaki/solver/internal/tape"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// gauges are the reels through which a thread reads the clock and the memory in use. They are nil unless the process is taped.
type gauges struct{ clock, memory *tape.Reel }

// processGauges are those of the runs that NewRun makes on the real clock. They are set before any.
var processGauges gauges

// skipAfter, unless it is zero, is the time in the process's life at which a replay jumps to the end of every budget.
var skipAfter time.Duration

// countsProcessor says that a tool has asked for budgets in processor time. It is set before any run is made.
var countsProcessor bool

func liveClock() int64 {
	if countsProcessor {
		return int64(ProcessorTime() - recorder.Paused())
	}
	return int64(time.Since(processStart) - recorder.Paused())
}

func liveSeconds() float64 { return time.Duration(liveClock()).Seconds() }

func (g gauges) now() time.Duration {
	const pastAnyBudget = 1000 * time.Hour
	switch {
	case g.clock == nil:
		return time.Duration(liveClock())
	case skipAfter > 0 && time.Since(processStart) > skipAfter:
		return pastAnyBudget + time.Since(processStart)
	default:
		return time.Duration(g.clock.Read())
	}
}

func (g gauges) residentBytes() int {
	if g.memory == nil {
		return residentBytes()
	}
	return int(g.memory.Read())
}

// useGauges makes a run read the real clock, through the tape if there is one.
func (r *Run) useGauges(g gauges) { r.tally.gauges, r.config.Clock = g, g.now }

// forkGauges gives a thread reels of its own, as threads read in no fixed order.
func (r *Run) forkGauges() {
	if g := r.tally.gauges; g.clock != nil {
		r.useGauges(gauges{g.clock.Fork(), g.memory.Fork()})
	}
}

// Glance is Progress for yaki's own tools. It does not count as a reading of the clock, so a timed case replays alike under all of them.
func (r *Run) Glance() float64 {
	if reel := r.tally.clock; reel != nil && r.Timed() {
		return min(1, float64(reel.Peek()-r.begin)/float64(max(r.end-r.begin, 1)))
	}
	return r.Progress()
}

// startGauges chooses the clock, and records or replays the process's readings if it is asked to. flush writes what has been recorded so far.
func startGauges(request trace.Request) (flush func(), err error) {
	countsProcessor = request.Clock == trace.ProcessorClock
	if request.Tape.File == "" || request.Iters > 0 {
		return func() {}, nil
	}
	deck, err := openDeck(request.Tape)
	if err != nil {
		return nil, err
	}
	skipAfter = request.Tape.Patience
	processGauges = gauges{deck.Reel("clock", liveClock), deck.Reel("memory", func() int64 { return int64(residentBytes()) })}
	return deck.Flush, nil
}

func openDeck(asked trace.Tape) (*tape.Deck, error) {
	if asked.Replays {
		recording, err := os.ReadFile(asked.File)
		return tape.Play(recording), err
	}
	file, err := os.Create(asked.File) // it stays open for as long as the process lives
	return tape.Record(file), err
}

// flushingWriter flushes the tape before each answer, as the judge may kill the solver once it has the last.
type flushingWriter struct {
	io.Writer
	flush func()
}

func (w flushingWriter) Write(p []byte) (int, error) {
	w.flush()
	return w.Writer.Write(p)
}
