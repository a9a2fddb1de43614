package solver

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/probe"
)

// MaxThreads is the most threads that a solver can be asked to use.
const MaxThreads = 256

// readDevelopmentSettings applies the variables that a bundle ignores.
func readDevelopmentSettings(config *Config) {
	params := Params("")
	if os.Getenv("YAKI_DESCRIBE") != "" {
		describe(config.Time, params)
	}
	var err error
	if config.Settings, err = ParseSettings(params, environmentSettings()...); err != nil {
		exit(2, err)
	}
	if text := os.Getenv("YAKI_THREADS"); text != "" {
		config.Threads, _ = strconv.Atoi(text)
		if config.Threads < 1 || config.Threads > MaxThreads {
			exit(2, fmt.Errorf("YAKI_THREADS must be from 1 to %d, not %q", MaxThreads, text))
		}
	}
	if text := os.Getenv("YAKI_MEMORY"); text != "" {
		config.Memory, _ = strconv.Atoi(text)
		if config.Memory <= 0 {
			exit(2, fmt.Errorf("YAKI_MEMORY must be a positive number of bytes, not %q", text))
		}
	}
	check := os.Getenv("YAKI_CHECK")
	config.Check = check != "" && check != "0"
	config.Cancel = cancelOnInterrupt()
}

func environmentSettings() []string {
	assignments := strings.FieldsFunc(os.Getenv("YAKI_SET"), func(c rune) bool { return c == ',' })
	if algo := os.Getenv("YAKI_ALGO"); algo != "" {
		assignments = append(assignments, "algo="+algo)
	}
	return assignments
}

// report prints what a bundle keeps to itself.
func report(run *Run) {
	if !run.Checking() { // a check's tiny budgets would always be warned of
		for _, warning := range run.Warnings() {
			fmt.Fprintln(os.Stderr, "warning:", warning)
		}
	}
	if run.Checking() || os.Getenv("YAKI_STATS") != "" {
		fmt.Fprintln(os.Stderr, "Iters =", run.Iters())
	}
}

// describe prints what tools need to know of a solver, and exits.
func describe(limit time.Duration, params []Param) {
	err := json.NewEncoder(os.Stdout).Encode(struct {
		Seconds float64 `json:"seconds"`
		Params  []Param `json:"params"`
		Rules   bool    `json:"rules,omitempty"`
	}{limit.Seconds(), params, probe.HasRules})
	if err != nil {
		exit(1, err)
	}
	os.Exit(0)
}

// cancelOnInterrupt makes the first Ctrl-C end the search. A second one kills
// the process, which may be waiting for input.
func cancelOnInterrupt() <-chan struct{} {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	go func() {
		<-ctx.Done()
		stop()
	}()
	return ctx.Done()
}

// observed lets `yaki profile`, `yaki watch` and `yaki check` look into a solver.
func observed(solve Solve) Solve {
	mode, dir := probe.Asked()
	if mode == "" {
		return reporting(solve)
	}
	return func(run *Run, in *Reader, out *bufio.Writer) (float64, error) {
		stop, err := probe.StartProfile(mode, dir)
		if err != nil {
			return 0, err
		}
		score, err := solve.Call(run, in, probe.Begin(mode, run.Progress, unbuffered{out}))
		if err != nil {
			return score, err
		}
		record := probe.End(run.Iters(), score)
		if err := stop(); err != nil {
			return score, err
		}
		return score, record.Save(dir)
	}
}

// reporting keeps a check's log up to date, even if the judge kills the solver after its last answer.
func reporting(solve Solve) Solve {
	path := os.Getenv(probe.CheckLogVariable)
	if path == "" {
		return solve
	}
	return func(run *Run, in *Reader, out *bufio.Writer) (float64, error) {
		logged, err := probe.OpenCheckLog(path, unbuffered{out})
		if err != nil {
			return 0, err
		}
		defer probe.SaveCheckLog()
		return solve.Call(run, in, logged)
	}
}

// unbuffered passes a solver's flushes on.
type unbuffered struct{ out *bufio.Writer }

func (u unbuffered) Write(p []byte) (int, error) {
	n, _ := u.out.Write(p) // Flush reports its error
	return n, u.out.Flush()
}
