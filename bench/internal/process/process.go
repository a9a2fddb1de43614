// Package process runs a program within limits on time, memory and output, and
// leaves none of its children behind.
package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// Spec says what to run.
type Spec struct {
	Words []string
	Dir   string
	// Env is added to this process's environment.
	Env   []string
	Stdin *os.File
	// If a write fails, the program is killed and Outcome.WriteErr says why.
	Stdout, Stderr io.Writer
	// The program is killed after Timeout, or above MemoryKiB if that is positive.
	Timeout   time.Duration
	MemoryKiB int64
}

// Outcome says how a program ended.
type Outcome struct {
	Elapsed   time.Duration
	MemoryKiB int64
	// Failure describes an exit status other than zero, or a signal.
	Failure  string
	TimedOut bool
	WriteErr error
}

// drainTime is how long a child that escaped may keep a pipe open.
const drainTime = 200 * time.Millisecond

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// Drain copies a pipe until it ends, with a pooled buffer.
func Drain(to io.Writer, pipe *os.File) error {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	for {
		n, readErr := pipe.Read(buffer[:])
		if _, err := to.Write(buffer[:n]); err != nil || readErr != nil {
			return err
		}
	}
}

// Run runs a program. It returns an error only if the program could not start or
// the context ended.
func Run(ctx context.Context, spec Spec) (outcome Outcome, err error) {
	cmd := exec.Command(spec.Words[0], spec.Words[1:]...)
	cmd.Dir = spec.Dir
	cmd.Env = append(cmd.Environ(), spec.Env...)
	if spec.Stdin != nil {
		cmd.Stdin = spec.Stdin
	}
	isolate(cmd)

	var readers, writers [2]*os.File
	for i := range readers {
		if readers[i], writers[i], err = os.Pipe(); err != nil {
			return outcome, err
		}
		defer readers[i].Close()
		defer writers[i].Close()
	}
	cmd.Stdout, cmd.Stderr = writers[0], writers[1]
	start := time.Now()
	if err := ctx.Err(); err != nil {
		return outcome, err
	} else if err := cmd.Start(); err != nil {
		return outcome, err
	}
	drained := make(chan error, len(readers))
	for i, to := range [...]io.Writer{spec.Stdout, spec.Stderr} {
		_ = writers[i].Close() // the child has its own
		go func() {
			err := Drain(to, readers[i])
			if err != nil {
				kill(cmd.Process)
			}
			drained <- err
		}()
	}
	exited := make(chan time.Duration)
	go func() {
		_ = cmd.Wait() // ProcessState tells all
		exited <- time.Since(start)
	}()
	outcome = watch(ctx, spec, cmd.Process, exited)
	sweep(cmd.Process)

	giveUp := time.AfterFunc(drainTime, func() { _ = errors.Join(readers[0].Close(), readers[1].Close()) })
	defer giveUp.Stop()
	outcome.WriteErr = errors.Join(<-drained, <-drained)
	outcome.MemoryKiB = max(outcome.MemoryKiB, finalPeak(cmd.ProcessState))
	if !cmd.ProcessState.Success() {
		outcome.Failure = cmd.ProcessState.String()
	}
	return outcome, ctx.Err()
}

// watch waits for the exit, and kills the program if it passes a limit.
func watch(ctx context.Context, spec Spec, p *os.Process, exited <-chan time.Duration) (outcome Outcome) {
	interval, done := 2*time.Millisecond, ctx.Done()
	deadline, poll := time.NewTimer(spec.Timeout), time.NewTimer(0)
	defer deadline.Stop()
	defer poll.Stop()
	for {
		select {
		case outcome.Elapsed = <-exited:
			return outcome
		case <-done:
			done = nil
			kill(p)
		case <-deadline.C:
			outcome.TimedOut = true
			kill(p)
		case <-poll.C:
			if outcome.MemoryKiB = max(outcome.MemoryKiB, currentPeak(p.Pid)); spec.MemoryKiB > 0 && outcome.MemoryKiB > spec.MemoryKiB {
				kill(p)
			}
			poll.Reset(interval)
			interval = min(2*interval, 50*time.Millisecond)
		}
	}
}
