// Package process starts every program that yaki runs. It holds one to limits on time, memory
// and output, leaves none of its children behind, and passes on no setting that is not meant for it.
package process

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/yaki/yaki/solver/trace"
)

// Spec says what to run.
type Spec struct {
	Words []string
	Dir   string
	// Env is added to this process's environment, from which any request to a solver is left out.
	Env   []string
	Stdin *os.File
	// If a write fails, the program is killed and Outcome.WriteErr says why. Nil drops the output.
	Stdout, Stderr io.Writer
	// The program is killed after Timeout, or above MemoryKiB, where those are positive.
	Timeout   time.Duration
	MemoryKiB int64
	// ProcessorLimit is a Timeout in the processor time of the program and its children. Only Linux and Windows kill it for that.
	ProcessorLimit time.Duration
	// Linger, if not nil, is called when the program has ended, before what is left of its children is killed.
	Linger func()

	// nested leaves the program in this process's group, so that it is swept with it.
	nested bool
	// pollsLate is for a program whose peak of memory is not reported. Early polls cost more than a quick game.
	pollsLate bool
	// directStdout, if not nil, is given to the program in place of a pipe to Stdout.
	directStdout *os.File
}

// Outcome says how a program ended.
type Outcome struct {
	Elapsed, ProcessorTime time.Duration
	MemoryKiB              int64
	// Failure describes an exit status other than zero, or a signal.
	Failure  string
	TimedOut bool
	WriteErr error `json:"-"`
	// ExitCode is -1 after a signal.
	ExitCode int
	// Delayed is how long the program was kept from a processor, or this process stood still, as
	// in a suspended terminal.
	Delayed time.Duration
}

// drainTime is how long a child that escaped may keep a pipe open.
const drainTime = 200 * time.Millisecond

// pipeBytes is as much as a pipe holds.
const pipeBytes = 64 << 10

var buffers = sync.Pool{New: func() any { return new([pipeBytes]byte) }}

// drain copies a pipe until it ends, with a pooled buffer.
func drain(to io.Writer, pipe *os.File) error {
	buffer := buffers.Get().(*[pipeBytes]byte)
	defer buffers.Put(buffer)
	for {
		n, readErr := pipe.Read(buffer[:])
		if _, err := to.Write(buffer[:n]); err != nil || readErr != nil {
			return err
		}
	}
}

// drainer returns the function that copies a pipe to a writer, which may be nil.
func drainer(to io.Writer, pipe *os.File) func() error {
	if log, isLog := to.(*Log); isLog {
		return log.attach(pipe)
	}
	return func() error { return drain(cmp.Or(to, io.Discard), pipe) }
}

// Run runs a program. It returns an error only if the program could not start or
// the context ended.
func Run(ctx context.Context, spec Spec) (outcome Outcome, err error) {
	cmd := exec.Command(spec.Words[0], spec.Words[1:]...)
	cmd.Dir = spec.Dir
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), trace.IsVariable), spec.Env...)
	if spec.Stdin != nil {
		cmd.Stdin = spec.Stdin
	}

	var readers, writers [2]*os.File
	for i := range readers {
		if readers[i], writers[i], err = os.Pipe(); err != nil {
			return outcome, err
		}
		defer readers[i].Close()
		defer writers[i].Close()
	}
	cmd.Stdout, cmd.Stderr = cmp.Or(spec.directStdout, writers[0]), writers[1]
	drains := [...]func() error{drainer(spec.Stdout, readers[0]), drainer(spec.Stderr, readers[1])}
	start := time.Now()
	if err := ctx.Err(); err != nil {
		return outcome, err
	}
	family, err := startTree(cmd, spec.nested)
	if err != nil {
		return outcome, err
	}
	drained := make(chan error, len(readers))
	for i, drainPipe := range drains {
		_ = writers[i].Close() // the child has its own
		go func() {
			err := drainPipe()
			if err != nil {
				family.kill()
			}
			drained <- err
		}()
	}
	exited := make(chan time.Duration)
	go func() {
		_ = cmd.Wait() // ProcessState tells all
		exited <- time.Since(start)
	}()
	outcome = watch(ctx, spec, family, exited)
	if spec.Linger != nil && ctx.Err() == nil {
		spec.Linger()
	}
	family.sweep()

	giveUp := time.AfterFunc(drainTime, func() { _ = errors.Join(readers[0].Close(), readers[1].Close()) })
	defer giveUp.Stop()
	outcome.WriteErr = errors.Join(<-drained, <-drained)
	outcome.MemoryKiB = max(outcome.MemoryKiB, finalPeak(cmd.ProcessState))
	outcome.ProcessorTime = max(outcome.ProcessorTime, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	outcome.ExitCode = cmd.ProcessState.ExitCode()
	if !cmd.ProcessState.Success() {
		outcome.Failure = cmd.ProcessState.String()
	}
	if endedFromOutside(cmd.ProcessState) && !spec.nested {
		awaitOwnSignal(ctx)
	}
	return outcome, ctx.Err()
}

// awaitOwnSignal lets a signal that ended a program reach the context too. Ctrl-C meets a program that is
// just being started, before it has a group of its own, and that is no crash.
func awaitOwnSignal(ctx context.Context) {
	const patience = 500 * time.Millisecond
	select {
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

const (
	firstPoll, slowestPoll = 2 * time.Millisecond, 50 * time.Millisecond
	// A gap of this length between two polls means that this process was not running.
	leastStall = 300 * time.Millisecond
)

// watch waits for the exit, and kills the program if it passes a limit.
func watch(ctx context.Context, spec Spec, family *tree, exited <-chan time.Duration) (outcome Outcome) {
	interval, done := firstPoll, ctx.Done()
	var deadline <-chan time.Time
	if spec.Timeout > 0 {
		deadline = time.After(spec.Timeout)
	}
	var firstWait time.Duration
	if spec.pollsLate {
		firstWait, interval = slowestPoll, slowestPoll
	}
	poll := time.NewTimer(firstWait)
	defer poll.Stop()
	var stalled, queued time.Duration
	for awake, ended := time.Now(), false; !ended; awake = time.Now() {
		select {
		case outcome.Elapsed = <-exited:
			ended = true
		case <-done:
			done = nil
			family.kill()
		case <-deadline:
			outcome.TimedOut = true
			family.kill()
		case <-poll.C:
			outcome.MemoryKiB = max(outcome.MemoryKiB, family.currentPeak())
			if spec.MemoryKiB > 0 && outcome.MemoryKiB > spec.MemoryKiB {
				family.kill()
			}
			if interval == slowestPoll {
				queued = max(queued, family.timeQueued())
			}
			if spec.ProcessorLimit > 0 {
				outcome.ProcessorTime = max(outcome.ProcessorTime, family.processorTime())
			}
			if outcome.ProcessorTime > spec.ProcessorLimit {
				outcome.TimedOut = true
				family.kill()
			}
			poll.Reset(interval)
			interval = min(2*interval, slowestPoll)
		}
		if gap := time.Since(awake); gap > leastStall {
			stalled += gap
		}
	}
	outcome.Delayed = stalled + queued
	return outcome
}
