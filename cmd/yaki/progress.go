package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/yaki/yaki/internal/observe"
)

// progress shows work on standard error: as a bar in a terminal, and elsewhere
// as a line every few seconds.
type progress struct {
	out      io.Writer
	terminal bool
	bar      *progressbar.ProgressBar
	shown    time.Time
}

func newProgress(cmd *cobra.Command) *progress {
	return &progress{out: cmd.ErrOrStderr(), terminal: term.IsTerminal(int(os.Stderr.Fd()))}
}

func (p *progress) observer() observe.Observer {
	return observe.Observer{OnProgress: p.update, OnNotice: p.notice}
}

// A bar that cannot be drawn is no reason to stop the work, so its errors are dropped.
func (p *progress) update(done, total int, status string) {
	if !p.terminal {
		if done == total || time.Since(p.shown) > 3*time.Second {
			p.shown = time.Now()
			fmt.Fprintf(p.out, "%d/%d  %s\n", done, total, status)
		}
		return
	}
	// A bar that has been full stays so, and a new stage needs a new one.
	if p.bar == nil || p.bar.GetMax() != total || p.bar.IsFinished() && done < total {
		p.clear()
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.out), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(12), progressbar.OptionThrottle(80*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	p.bar.Describe(status)
	_ = p.bar.Set(done)
}

func (p *progress) notice(message string) {
	p.clear()
	fmt.Fprintln(p.out, message)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
