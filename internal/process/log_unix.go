//go:build unix

package process

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// attach makes nextLine fetch what still waits in a pipe. It must come before the program starts.
// The function that it returns takes what the program writes, until the pipe ends.
func (l *Log) attach(pipe *os.File) (follow func() error) {
	raw, err := pipe.SyscallConn()
	if err != nil {
		return func() error { return err }
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	l.catchUp = func() { _ = raw.Control(func(fd uintptr) { _, _ = l.readOnce(fd) }) } // a pipe that is closed has nothing more
	return func() error {
		l.follow(raw)
		return nil
	}
}

// follow reads until the pipe ends, fails or is closed.
func (l *Log) follow(pipe syscall.RawConn) {
	hasEnded := false
	// The pipe calls this again when it has bytes, if it returns false. It is not closed while this runs.
	readOrWait := func(fd uintptr) bool {
		count, err := l.readOnce(fd)
		if errors.Is(err, unix.EAGAIN) {
			return false
		}
		hasEnded = count <= 0 && !errors.Is(err, unix.EINTR)
		return true
	}
	for !hasEnded {
		if err := pipe.Read(readOrWait); err != nil {
			return
		}
	}
}

// readOnce empties a pipe that does not block. The lock keeps two readers' bytes in order.
func (l *Log) readOnce(fd uintptr) (count int, err error) {
	buffer := buffers.Get().(*[pipeBytes]byte)
	defer buffers.Put(buffer)
	l.lock.Lock()
	defer l.lock.Unlock()
	count, err = unix.Read(int(fd), buffer[:])
	l.add(buffer[:max(count, 0)])
	return count, err
}
