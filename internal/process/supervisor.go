package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

// MaxDialogueBytes is how much of a supervised dialogue is recorded word for word.
const MaxDialogueBytes = 64 << 20

// supervise is the supervisor's main function, and returns its exit status. more holds words that the other program has added.
func supervise(dir string, more []string) int {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // which makes a write fail instead
	appendTo := func(name string) *os.File {
		file, _ := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666) // the parent misses what is not written
		return file
	}
	orders := readLines[order](filepath.Join(dir, specFile))
	stdin, toProgram, inErr := os.Pipe()
	fromProgram, stdout, outErr := os.Pipe()
	if errors.Join(inErr, outErr) != nil || len(orders) == 0 {
		fmt.Fprintln(os.Stderr, "yaki: the supervisor cannot start")
		return 1
	}
	o, stderr := orders[0], appendTo(stderrFile)
	// Its start is written at once, as the other program may kill the supervisor.
	log := &Log{early: stderr}
	now := time.Now()
	watch := &stopwatch{began: now, waitingSince: now, log: log, record: appendTo(dialogueFile), room: recordRoom{MaxDialogueBytes, maxMessages}}
	between := &relay{fromOther: os.Stdin, toProgram: toProgram, fromProgram: fromProgram, toOther: os.Stdout, watch: watch}
	relayed := make(chan struct{})
	go func() {
		between.run()
		close(relayed)
	}()

	ctx := untilOverdue(watch, o.Timeout)
	report := Report{Ended: true}
	var err error
	report.Outcome, err = Run(ctx, Spec{
		Words: append(o.Words, more...), Env: o.Env, Dir: o.Dir, MemoryKiB: o.MemoryKiB, ProcessorLimit: o.ProcessorLimit,
		Stdin: stdin, directStdout: stdout, Stderr: log, nested: true,
	})
	report.TimedOut = report.TimedOut || ctx.Err() != nil
	if err != nil && !report.TimedOut {
		report.StartErr, report.ExitCode = err.Error(), 1
	}
	watch.Lock()
	report.Elapsed -= watch.waited
	watch.Unlock()

	_ = stdout.Close()
	between.await(relayed)
	watch.Lock()
	report.Abandoned = watch.abandoned
	_, _ = stderr.WriteString(log.rest())
	_ = json.NewEncoder(appendTo(reportFile)).Encode(report)
	return report.ExitCode
}

// untilOverdue returns a context that ends when the program's own time passes a limit, if that is positive.
func untilOverdue(watch *stopwatch, limit time.Duration) context.Context {
	ctx, expire := context.WithCancel(context.Background())
	go func() {
		for limit <= 0 || watch.spent(time.Now()) <= limit {
			time.Sleep(slowestPoll)
		}
		expire()
	}()
	return ctx
}
