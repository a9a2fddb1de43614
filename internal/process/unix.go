//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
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

// Wrap returns a command for a tester to start, which alone gets the variables, and whose standard
// error goes to log and so cannot be taken for the tester's. The shell only redirects: it never
// parses the words. The tester needs testerEnv. Call finish after it has ended.
func Wrap(words, env []string, scratch string, log io.Writer) (wrapped, testerEnv []string, finish func(), err error) {
	path := filepath.Join(scratch, ".stderr")
	if err := syscall.Mkfifo(path, 0o600); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, nil, nil, err
	}
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, nil, err
	}
	// Holding a writer keeps the pipe from ending before the solver has opened it.
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err = errors.Join(err, syscall.SetNonblock(int(reader.Fd()), false)); err != nil {
		return nil, nil, nil, errors.Join(err, reader.Close())
	}
	drained := make(chan struct{})
	go func() {
		_ = drain(log, reader) // a log accepts everything
		_ = reader.Close()
		close(drained)
	}()
	// The inner shell keeps env from taking a program with = in its path for a variable.
	return slices.Concat([]string{"/usr/bin/env"}, env, []string{"/bin/sh", "-c", `exec "$@" 2>"$0"`, path}, words), nil, func() {
		_ = errors.Join(writer.Close(), os.Remove(path))
		select {
		case <-drained:
		case <-time.After(drainTime):
		}
	}, nil
}
