package process

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

const (
	supervisorWord, babblerWord = "--supervise", "--babble"
	// A dialogue is recorded up to this size.
	maxDialogueBytes = 8 << 20
	// The other program may keep the supervised one waiting for this long, before that counts against it.
	longestAnswer = 5 * time.Second
)

// Any program that can call Supervise can serve as the supervisor.
func init() {
	const wordsBeforeMore = 3
	switch {
	case len(os.Args) >= wordsBeforeMore && os.Args[1] == supervisorWord:
		os.Exit(supervise(os.Args[2], os.Args[wordsBeforeMore:]))
	case len(os.Args) > 1 && os.Args[1] == babblerWord:
		fmt.Print(Nonsense)
		os.Exit(0)
	}
}

// Nonsense is an answer that no contest allows.
const Nonsense = "?! ?! ?!\n?! ?!\n"

// Babbler returns the command of a program that prints Nonsense and ends.
func Babbler() ([]string, error) {
	self, err := os.Executable()
	return []string{self, babblerWord}, err
}

// stopwatch keeps a program's own time. The time from its start or its output until its next input is the other program's.
type stopwatch struct {
	sync.Mutex
	began time.Time
	// waitingSince is zero if input came last.
	waitingSince time.Time
	waited       time.Duration
	record       io.Writer
	recorded     int
	abandoned    bool
}

func (w *stopwatch) note(message Message) {
	w.Lock()
	defer w.Unlock()
	now := time.Now()
	if message.In == "" {
		w.waitingSince = now
	} else if !w.waitingSince.IsZero() {
		w.waited += now.Sub(w.waitingSince)
		w.waitingSince = time.Time{}
	}
	message.Spent = now.Sub(w.began) - w.waited
	w.recorded += len(message.In) + len(message.Out)
	if w.recorded <= maxDialogueBytes {
		_ = json.NewEncoder(w.record).Encode(message) // a record that is cut short is still of use
	}
}

func (w *stopwatch) abandon() {
	w.Lock()
	defer w.Unlock()
	w.abandoned = true
}

// overdue reports whether the program has passed a limit. It allows for an answer that may still come.
func (w *stopwatch) overdue(limit time.Duration) bool {
	w.Lock()
	defer w.Unlock()
	spent := time.Since(w.began) - w.waited
	if !w.waitingSince.IsZero() && !w.abandoned {
		spent -= min(time.Since(w.waitingSince), longestAnswer)
	}
	return spent > limit
}

type writerFunc func(p []byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// passInput copies the supervisor's input to the program.
func (w *stopwatch) passInput(to *os.File) {
	_ = drain(writerFunc(func(p []byte) (int, error) { // the program may end before it has read all
		if len(p) > 0 {
			w.note(Message{In: string(p)})
		}
		return to.Write(p)
	}), os.Stdin)
	w.abandon()
	_ = to.Close()
}

// passOutput drops what the other program no longer reads.
func (w *stopwatch) passOutput(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	w.note(Message{Out: string(p)})
	if _, err := os.Stdout.Write(p); err != nil {
		w.abandon()
	}
	return len(p), nil
}

// supervise is the supervisor's main function, and returns its exit status. more holds words that the other program has added.
func supervise(dir string, more []string) int {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // which makes a write fail instead
	appendTo := func(name string) *os.File {
		file, _ := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600) // the parent misses what is not written
		return file
	}
	orders := ReadLines[order](filepath.Join(dir, specFile))
	theirs, ours, err := os.Pipe()
	if err != nil || len(orders) == 0 {
		fmt.Fprintln(os.Stderr, "yaki: the supervisor cannot start")
		return 1
	}
	o, stderr := orders[0], appendTo(stderrFile)
	// Its start is written at once, as the other program may kill the supervisor.
	log := &Log{early: stderr}
	watch := &stopwatch{began: time.Now(), waitingSince: time.Now(), record: appendTo(dialogueFile)}
	go watch.passInput(ours)
	ctx, expire := context.WithCancel(context.Background())
	go func() {
		for o.Timeout <= 0 || !watch.overdue(o.Timeout) {
			time.Sleep(slowestPoll)
		}
		expire()
	}()
	report := Report{Ended: true}
	report.Outcome, err = Run(ctx, Spec{
		Words: append(o.Words, more...), Env: o.Env, Dir: o.Dir, MemoryKiB: o.MemoryKiB,
		Stdin: theirs, Stdout: writerFunc(watch.passOutput), Stderr: log, nested: true,
	})
	report.TimedOut = ctx.Err() != nil
	if err != nil && !report.TimedOut {
		report.StartErr, report.ExitCode = err.Error(), 1
	}
	watch.Lock()
	report.Elapsed -= watch.waited
	report.Abandoned = watch.abandoned
	_, _ = stderr.WriteString(log.rest())
	_ = json.NewEncoder(appendTo(reportFile)).Encode(report)
	return report.ExitCode
}
