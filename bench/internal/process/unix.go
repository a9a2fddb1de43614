//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// kill ends a running program with its descendants. Any of them may be gone already.
func kill(p *os.Process) {
	if p.Signal(syscall.Signal(0)) == nil {
		for _, pid := range family(p.Pid)[1:] {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	sweep(p)
}

// sweep ends what is left of a program's group.
func sweep(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

// DivertStderr wraps a command that a tester will start, so that its standard
// error goes to log and cannot be taken for the tester's. The shell only
// redirects: it never parses the words. Call finish after the tester has ended.
func DivertStderr(words []string, scratch string, log io.Writer) (wrapped []string, finish func(), err error) {
	path := filepath.Join(scratch, ".stderr")
	if err := syscall.Mkfifo(path, 0o600); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, nil, err
	}
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	// Holding a writer keeps the pipe from ending before the solver has opened it.
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err = errors.Join(err, syscall.SetNonblock(int(reader.Fd()), false)); err != nil {
		return nil, nil, errors.Join(err, reader.Close())
	}
	drained := make(chan struct{})
	go func() {
		_ = Drain(log, reader) // a log accepts everything
		_ = reader.Close()
		close(drained)
	}()
	return append([]string{"/bin/sh", "-c", `exec "$@" 2>"$0"`, path}, words...), func() {
		_ = errors.Join(writer.Close(), os.Remove(path))
		select {
		case <-drained:
		case <-time.After(drainTime):
		}
	}, nil
}
