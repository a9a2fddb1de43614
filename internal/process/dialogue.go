package process

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

// A line may be this long, and a dialogue is recorded word for word up to this size.
const longestLine, recordedBytes = 16 << 20, 8 << 20

// Dialogue is a running program that is spoken to in lines.
type Dialogue struct {
	in      *os.File
	lines   chan timedLine
	stderr  Log
	kill    context.CancelFunc
	ended   chan struct{}
	outcome Outcome
	err     error
	// messages records what has passed. spent is the time from each Send to the line that followed it, and askedAt the last Send.
	messages []Message
	room     recordRoom
	spent    time.Duration
	askedAt  time.Time
}

// timedLine has the moment at which it was written, as it may be read much later.
type timedLine struct {
	text string
	at   time.Time
}

// waitingLines is how many get their moment before the first is read.
const waitingLines = 64

// ErrNotStarted marks the error of a program that could not be started at all.
var ErrNotStarted = errors.New("it could not be started")

// Start starts a program with no limit on its time. The spec's streams are ignored.
func Start(ctx context.Context, spec Spec) (*Dialogue, error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	output, written, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirs.Close(), ours.Close())
	}
	d := &Dialogue{in: ours, lines: make(chan timedLine, waitingLines), ended: make(chan struct{}), askedAt: time.Now()}
	d.room = recordRoom{recordedBytes, maxMessages}
	ctx, d.kill = context.WithCancel(ctx)
	spec.pollsLate = true
	spec.Stdin, spec.directStdout, spec.Stdout, spec.Stderr = theirs, written, nil, &d.stderr
	go func() {
		d.outcome, d.err = Run(ctx, spec)
		_ = errors.Join(theirs.Close(), written.Close())
		close(d.ended)
		<-ctx.Done()
		_ = output.Close()
	}()
	go func() {
		lines := bufio.NewScanner(output)
		lines.Buffer(nil, longestLine)
		for lines.Scan() {
			select {
			case d.lines <- timedLine{lines.Text(), time.Now()}:
			case <-ctx.Done():
			}
		}
		close(d.lines)
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			d.kill()
		}
	}()
	return d, nil
}

// Send writes text. A program that has gone, or does not read, is found out by Receive.
func (d *Dialogue) Send(ctx context.Context, text string) {
	deadline, _ := ctx.Deadline()
	_ = d.in.SetWriteDeadline(deadline)
	logLine := d.stderr.nextLine()
	d.askedAt = time.Now()
	_, _ = d.in.WriteString(text)
	d.record(Message{In: text, LogLine: logLine})
}

// Receive returns the next line, without the space round it.
func (d *Dialogue) Receive(ctx context.Context) (string, error) {
	line, err := d.ReceiveWhole(ctx)
	return strings.TrimSpace(line), err
}

// ReceiveWhole is Receive with the space.
func (d *Dialogue) ReceiveWhole(ctx context.Context) (string, error) {
	ended := d.ended
	var drained <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-ended: // its last lines may be on their way, but a child that has escaped may keep the pipe open
			ended, drained = nil, time.After(drainTime)
		case <-drained:
			return "", d.whyEnded()
		case line, open := <-d.lines:
			if !open {
				return "", d.whyEnded()
			}
			d.hear(line)
			return line.text, nil
		}
	}
}

func (d *Dialogue) hear(line timedLine) {
	if line.at.After(d.askedAt) {
		d.spent, d.askedAt = d.spent+line.at.Sub(d.askedAt), line.at
	}
	d.record(Message{Out: strings.TrimSpace(line.text) + "\n"})
}

func (d *Dialogue) whyEnded() error {
	<-d.ended
	if d.err != nil && !errors.Is(d.err, context.Canceled) {
		return fmt.Errorf("%w: %w", ErrNotStarted, d.err)
	}
	return fmt.Errorf("crash: the program ended with %s", cmp.Or(d.outcome.Failure, "exit status 0"))
}

// LastWords returns the most telling line of the program's standard error.
func (d *Dialogue) LastWords() string { return Gist(d.stderr.String()) }

// End sends a farewell and the end of the input, and kills what is still running after a grace.
// It returns the Outcome's Failure, and may be called again.
func (d *Dialogue) End(farewell string, grace time.Duration) (failure string) {
	ctx, stop := context.WithTimeout(context.Background(), grace)
	defer stop()
	d.Send(ctx, farewell)
	_ = d.in.Close()
	for {
		if _, err := d.Receive(ctx); err != nil {
			break
		}
	}
	d.kill()
	<-d.ended
	return d.outcome.Failure
}

func (d *Dialogue) record(message Message) {
	if message.In == "" && message.Out == "" {
		return
	}
	message.Spent = d.spent
	message, kept := d.room.take(message)
	if kept {
		d.messages = append(d.messages, message)
	}
}

// Forget drops the record of what has passed.
func (d *Dialogue) Forget() { d.messages = nil }

// Report describes the program. It must come after End.
func (d *Dialogue) Report() Report {
	return Report{Outcome: d.outcome, Started: true, Ended: true, Stderr: d.stderr.String()}
}

// Dialogue returns what has passed.
func (d *Dialogue) Dialogue() []Message { return d.messages }
