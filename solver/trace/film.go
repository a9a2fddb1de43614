package trace

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"sync/atomic"
	"time"
)

// Frames are taken this far apart, as a share of the budget.
const frameStep = 0.01

// Frame is a moment of a search.
type Frame struct {
	Progress float64
	// Score is the search's own, in which higher is better. In the last frame it is the solver's.
	Score float64
	// Temp is that of a local search. Depth and Width are a beam's.
	Temp         float64
	Depth, Width int
	// Output is the solution as it is printed, and Picture as it draws itself.
	Output, Picture string
	// Partial says that the output is only what the solver has written so far.
	Partial bool
	// Unscored marks a frame for which neither a search nor the solver states a score.
	Unscored bool
	// Infeasible marks a state that its Judge refuses, and Calibrating one of the pilots. Phase names the search.
	Infeasible, Calibrating bool
	Phase                   string `json:"-"`
	// Fault says why printing or drawing failed.
	Fault string
}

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
func (s Search) TakeFrame(fill func(frame *Frame)) {
	frame, began := Frame{Progress: camera.progress()}, time.Now()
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
	frame.Score = bounded(frame.Score)
	s.book(func(l *ledger) { frame.Calibrating = l.calibrating })
	camera.searched = !frame.Unscored
	tell(s, Record{Frame: &frame})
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
		Search(0).TakeFrame(func(frame *Frame) { frame.Unscored = true })
	}
	return f.out.Write(p)
}

// finish takes the last frame, which has the solver's whole output.
func (f *film) finish(score *float64) {
	last := Frame{Progress: 1, Output: f.written.String(), Unscored: score == nil}
	if score != nil {
		last.Score = *score
	}
	tell(0, Record{Frame: &last})
}
