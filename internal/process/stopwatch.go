package process

import (
	"io"
	"sync"
	"time"
)

// The other program may keep a supervised one waiting for this long, before that counts against it.
const longestAnswer = 5 * time.Second

// stopwatch keeps a program's own time, and records its dialogue. The time from its start or its
// output until its next input is the other program's.
type stopwatch struct {
	sync.Mutex
	began time.Time
	// waitingSince is zero if input came last.
	waitingSince time.Time
	waited       time.Duration
	abandoned    bool

	log    *Log
	record io.Writer
	room   recordRoom
	line   []byte
}

// note writes a message down at once, as the other program may kill the supervisor on the next answer.
func (w *stopwatch) note(message Message, now time.Time) {
	w.Lock()
	defer w.Unlock()
	if message.In == "" {
		w.waitingSince = now
	} else if !w.waitingSince.IsZero() {
		w.waited += now.Sub(w.waitingSince)
		w.waitingSince = time.Time{}
		message.LogLine = w.log.nextLine()
	}
	message.Spent = now.Sub(w.began) - w.waited
	message, kept := w.room.take(message)
	if kept {
		w.line = message.appendLine(w.line[:0])
		_, _ = w.record.Write(w.line) // a record that ends early is still of use
	}
}

// abandon notes that the other program has closed its input or its output.
func (w *stopwatch) abandon() {
	w.Lock()
	defer w.Unlock()
	w.abandoned = true
}

// spent returns the program's own time. It allows for an answer that may still come.
func (w *stopwatch) spent(now time.Time) time.Duration {
	w.Lock()
	defer w.Unlock()
	spent := now.Sub(w.began) - w.waited
	if !w.waitingSince.IsZero() && !w.abandoned {
		spent -= min(now.Sub(w.waitingSince), longestAnswer)
	}
	return spent
}
