package process

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Waking a sleeping thread costs far more than a short turn does. So one thread serves both directions, and it
// stays awake for spinTime when it awaits a message. That is in vain if the other side is slow or needs this core,
// so each failure in a row doubles the number of messages that are awaited asleep, up to longestRest.
const spinTime, longestRest = 50 * time.Microsecond, 256

// atomicWrite is as much as a pipe that has room takes without blocking.
const atomicWrite = 4096

// lane is one direction of a relay.
type lane struct {
	// from is -1 once it has ended.
	from, to int
	buffer   []byte
	pending  []byte
	// rest is how many more waits are spent asleep, and nextRest what the next failed spin sets that to.
	rest, nextRest int
}

func (l *lane) wanted() unix.PollFd {
	if len(l.pending) > 0 {
		return unix.PollFd{Fd: int32(l.to), Events: unix.POLLOUT}
	}
	return unix.PollFd{Fd: int32(l.from), Events: unix.POLLIN}
}

// step writes some of what is pending, or else reads. It returns what it has read, and whether that end is closed.
func (l *lane) step() (read []byte, closed bool) {
	if len(l.pending) > 0 {
		n, err := unix.Write(l.to, l.pending[:min(len(l.pending), atomicWrite)])
		l.pending = l.pending[max(n, 0):]
		return nil, err != nil && !isRetry(err)
	}
	n, err := unix.Read(l.from, l.buffer)
	l.pending = l.buffer[:max(n, 0)]
	return l.pending, n <= 0 && !isRetry(err)
}

func isRetry(err error) bool { return err == unix.EINTR || err == unix.EAGAIN } //nolint:errorlint // system calls wrap nothing

// run does what copyBothWays does.
func (r *relay) run() {
	input := &lane{from: int(r.fromOther.Fd()), to: int(r.toProgram.Fd()), buffer: make([]byte, relayBytes)}
	output := &lane{from: int(r.fromProgram.Fd()), to: int(r.toOther.Fd()), buffer: make([]byte, relayBytes)}
	for next := input; output.from >= 0; {
		ready := [2]unix.PollFd{input.wanted(), output.wanted()}
		next.await(&ready)
		now := time.Now()
		if ready[1].Revents != 0 {
			heard := r.stepOutput(output, now)
			if heard {
				next = input
			}
		}
		if ready[0].Revents != 0 {
			heard := r.stepInput(input, now)
			if heard {
				next = output
			}
		}
	}
}

func (r *relay) stepInput(input *lane, now time.Time) (heard bool) {
	read, closed := input.step()
	if closed {
		input.from, input.pending = -1, nil
		r.endInput()
	} else if len(read) > 0 {
		r.watch.note(Message{In: string(read)}, now)
	}
	return len(read) > 0
}

func (r *relay) stepOutput(output *lane, now time.Time) (heard bool) {
	read, closed := output.step()
	switch {
	case closed && len(output.pending) > 0:
		output.pending = nil
		r.watch.abandon()
	case closed:
		output.from = -1
	case len(read) > 0:
		r.watch.note(Message{Out: string(read)}, now)
	}
	r.delivering.Store(len(output.pending) > 0)
	return len(read) > 0
}

// await returns when a file is ready, or a signal has come. The lane is the one that should speak next.
func (l *lane) await(files *[2]unix.PollFd) {
	switch {
	case l.rest > 0:
		l.rest--
	case spin(files):
		l.nextRest = 0
		return
	default:
		l.rest = l.nextRest
		l.nextRest = min(2*l.nextRest+1, longestRest)
	}
	_, _ = unix.Poll(files[:], -1) // after an error no file is ready
}

// spin reports whether a file has become ready within spinTime.
func spin(files *[2]unix.PollFd) bool {
	var atOnce unix.Timespec
	for began := time.Now(); time.Since(began) < spinTime; {
		// This call cannot block, so the scheduler need not hear of it.
		ready, _, _ := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(files)), uintptr(len(files)), uintptr(unsafe.Pointer(&atOnce)), 0, 0, 0)
		if ready != 0 {
			return true
		}
	}
	return false
}
