package process

import (
	"os"
	"sync/atomic"
	"time"
)

const relayBytes = 64 << 10

// relay passes on what a supervised program and the one that started it say to each other.
type relay struct {
	fromOther, toProgram, fromProgram, toOther *os.File

	watch *stopwatch
	// delivering is set while some of the program's output waits for the other to read it.
	delivering atomic.Bool
}

// copyBothWays returns when the program's output has ended. It works on any system.
func (r *relay) copyBothWays() {
	go r.copyInput()
	buffer := make([]byte, relayBytes)
	for {
		n, err := r.fromProgram.Read(buffer)
		if err != nil {
			return
		}
		r.watch.note(Message{Out: string(buffer[:n])}, time.Now())
		r.delivering.Store(true)
		if _, err := r.toOther.Write(buffer[:n]); err != nil {
			r.watch.abandon() // what the other no longer reads is dropped
		}
		r.delivering.Store(false)
	}
}

func (r *relay) copyInput() {
	defer r.endInput()
	buffer := make([]byte, relayBytes)
	for {
		n, err := r.fromOther.Read(buffer)
		if err != nil {
			return
		}
		r.watch.note(Message{In: string(buffer[:n])}, time.Now())
		if _, err := r.toProgram.Write(buffer[:n]); err != nil {
			return // the program may end before it has read all
		}
	}
}

func (r *relay) endInput() {
	r.watch.abandon()
	_ = r.toProgram.Close()
}

// await waits, once the program has ended, until its output has been passed on. A child of it may keep the pipe open for ever.
func (r *relay) await(done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-time.After(drainTime):
			if !r.delivering.Load() {
				return
			}
		}
	}
}
