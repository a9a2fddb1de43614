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

// Frames of searches are taken this far apart, as a share of the budget.
const frameStep = 0.01

// OutputBuffer is the size of a solver's buffer. A write that fills it is part of a long output, and no answer.
const OutputBuffer = 1 << 16

type film struct {
	progress func() float64
	out      io.Writer
	written  bytes.Buffer
	due      float64
	// answers counts those that have been written, and added the calls of AddFrame.
	answers, added int64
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

// ResultDue is FrameDue for a search that has a frame only of its result. That is due in each turn whose answer gets one.
func ResultDue() bool {
	return FrameDue() || camera != nil && camera.answers > 0 && isKept(camera.answers)
}

// isKept thins out a row of unknown length: it keeps the first hundred, and fifty more each time that the row doubles.
func isKept(index int64) bool {
	const allKept = 100
	stride := int64(1)
	for reach := int64(allKept); reach <= index; reach *= 2 {
		stride *= 2
	}
	return index%stride == 0
}

// TakeFrame stops the clock, and lets fill complete a frame.
func (s Search) TakeFrame(fill func(frame *trace.Frame)) {
	progress := camera.progress()
	s.shoot(progress, func(frame *trace.Frame) {
		s.book(func(l *ledger) { frame.Calibrating = l.calibrating })
		fill(frame)
		if frame.Output == "" {
			frame.Output, frame.Partial = camera.written.String(), true
		}
	})
	camera.due = (math.Floor(progress/frameStep+1e-9) + 1) * frameStep
}

// AddFrame takes a frame that the solver draws.
func AddFrame(name string, draw func(out *bufio.Writer)) {
	if camera == nil {
		return
	}
	index := atomic.AddInt64(&camera.added, 1) - 1
	if isKept(index) {
		Search(0).shoot(camera.progress(), func(frame *trace.Frame) {
			frame.Cause, frame.Name, frame.Unscored = trace.Added, name, true
			frame.Picture = Printed(draw)
		})
	}
}

func (s Search) shoot(progress float64, fill func(frame *trace.Frame)) {
	frame, began := trace.Frame{Progress: progress}, time.Now()
	func() {
		// A state may be fit to print only when the search is over.
		defer func() {
			if crash := recover(); crash != nil {
				frame.Fault = fmt.Sprint("printing or drawing the state panicked: ", crash)
			}
		}()
		fill(&frame)
	}()
	frame.Score = trace.Bounded(frame.Score)
	tell(s, trace.Record{Frame: &frame})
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
	if len(p) < OutputBuffer {
		if isKept(f.answers) {
			Search(0).shoot(f.progress(), func(frame *trace.Frame) {
				frame.Cause, frame.Output, frame.Partial, frame.Unscored = trace.Answered, f.written.String(), true, true
			})
		}
		f.answers++
	}
	return f.out.Write(p)
}

// finish takes the last frame, which has the solver's whole output.
func (f *film) finish(score *float64) {
	last := trace.Frame{Cause: trace.Ended, Progress: 1, Output: f.written.String(), Unscored: score == nil}
	if score != nil {
		last.Score = *score
	}
	tell(0, trace.Record{Frame: &last})
}
