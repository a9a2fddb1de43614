package process

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Waking a sleeping thread costs far more than a short turn does. So one thread serves both directions, and it
// stays awake for spinTime if the side that is to speak next was quick the last time.
const spinTime, quickReply = 50 * time.Microsecond, 150 * time.Microsecond

// atomicWrite is as much as a pipe that has room takes without blocking.
const atomicWrite = 4096

// lane is one direction of a relay.
type lane struct {
	// from is -1 once it has ended.
	from, to int
	buffer   []byte
	pending  []byte
	// slow says that its last message was long in coming.
	slow bool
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
		began := time.Now()
		ready := [2]unix.PollFd{input.wanted(), output.wanted()}
		awaitAny(&ready, !next.slow)
		now := time.Now()
		slow := now.Sub(began) > quickReply
		if ready[1].Revents != 0 && r.stepOutput(output, now) {
			output.slow, next = slow, input
		}
		if ready[0].Revents != 0 && r.stepInput(input, now) {
			input.slow, next = slow, output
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

// awaitAny returns when a file is ready, or a signal has come.
func awaitAny(files *[2]unix.PollFd, spin bool) {
	var atOnce unix.Timespec
	for began := time.Now(); spin && time.Since(began) < spinTime; {
		// This call cannot block, so the scheduler need not hear of it.
		ready, _, _ := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(files)), uintptr(len(files)), uintptr(unsafe.Pointer(&atOnce)), 0, 0, 0)
		if ready != 0 {
			return
		}
	}
	_, _ = unix.Poll(files[:], -1) // after an error no file is ready
}
