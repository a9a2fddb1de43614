package recorder

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"sync/atomic"
	"time"

	"github.com/yaki/yaki/solver/trace"
)

// Frames are taken this far apart, as a share of the budget.
const frameStep = 0.01

type film struct {
	progress func() float64
	out      io.Writer
	written  bytes.Buffer
	due      float64
	// searched says that a search has taken a frame.
	searched bool
}

var (
	camera *film
	paused int64
)

// Paused is how long frames have taken, which no budget is charged for.
func Paused() time.Duration { return time.Duration(atomic.LoadInt64(&paused)) }

// Filming reports whether frames are taken. Only one thread may search then.
func Filming() bool { return camera != nil }

// FrameDue reports whether a search should call TakeFrame.
func FrameDue() bool { return camera != nil && camera.due < 1 && camera.progress() >= camera.due }

// TakeFrame stops the clock, and lets fill complete a frame.
func (s Search) TakeFrame(fill func(frame *trace.Frame)) {
	frame, began := trace.Frame{Progress: camera.progress()}, time.Now()
	func() {
		// A state may be fit to print only when the search is over.
		defer func() {
			if crash := recover(); crash != nil {
				frame.Fault = fmt.Sprint("printing or drawing the state panicked: ", crash)
			}
		}()
		fill(&frame)
	}()
	if frame.Output == "" {
		frame.Output, frame.Partial = camera.written.String(), true
	}
	frame.Score = trace.Bounded(frame.Score)
	s.book(func(l *ledger) { frame.Calibrating = l.calibrating })
	camera.searched = !frame.Unscored
	tell(s, trace.Record{Frame: &frame})
	camera.due = (math.Floor(frame.Progress/frameStep+1e-9) + 1) * frameStep
	atomic.AddInt64(&paused, int64(time.Since(began)))
}

// Printed returns what a function writes.
func Printed(write func(out *bufio.Writer)) string {
	var text bytes.Buffer
	out := bufio.NewWriter(&text)
	write(out)
	_ = out.Flush() // a buffer takes all
	return text.String()
}

func (f *film) Write(p []byte) (int, error) {
	f.written.Write(p)
	// An interactive solver that runs no search has its answers for frames.
	if FrameDue() && !f.searched {
		Search(0).TakeFrame(func(frame *trace.Frame) { frame.Unscored = true })
	}
	return f.out.Write(p)
}

// finish takes the last frame, which has the solver's whole output.
func (f *film) finish(score *float64) {
	last := trace.Frame{Progress: 1, Output: f.written.String(), Unscored: score == nil}
	if score != nil {
		last.Score = *score
	}
	tell(0, trace.Record{Frame: &last})
}
