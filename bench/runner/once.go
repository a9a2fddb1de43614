package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// CrashLine starts the report of a Go program's crash.
var CrashLine = regexp.MustCompile(`(?m)^(panic|fatal error): `)

// OpenSource opens a folder of Go source, which need not have a yaki.toml.
func OpenSource(dir string) (*Folder, error) {
	config, err := contest.LoadOrDefault(dir)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	if config.Dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	return At(config, history.In(config.Dir)), nil
}

// InputFor returns a file if one is given, and else a seed's input, which it generates if it can.
func (f *Folder) InputFor(ctx context.Context, file string, seed uint64) (Input, error) {
	if file != "" {
		return FileInput(file, seed)
	}
	if _, missing := os.Stat(f.Config.Input(seed)); missing != nil && len(f.Config.Generator) == 0 {
		return Input{}, usage.Mistake(fmt.Errorf("there is no input; run this in a contest folder, or give --input: %w", missing))
	}
	inputs, err := f.Inputs(ctx, contest.Seeds{seed}, 1)
	if err != nil {
		return Input{}, err
	}
	return inputs[0], nil
}

// Single is one run of a program outside the history.
type Single struct {
	Program contest.Command
	Input   Input
	// The Mode of the order is recorded.
	Order
	// Limit replaces the time limit, if it is positive.
	Limit time.Duration
	// Unscored leaves the scorer out.
	Unscored bool
}

// Solved is the outcome of a Single.
type Solved struct {
	history.Case
	Transcript
	Output []byte
	// Profile is the runtime's, in a mode that makes one.
	Profile []byte
}

// Failed reports whether the verdict is against the solver, and does not only say that no score was given.
func (s Solved) Failed() bool { return s.Verdict != history.Accepted && !s.Unscored }

// SolveOnce runs a program as the folder's solver. One that refuses its input or settings is an error.
func (f *Folder) SolveOnce(ctx context.Context, single Single) (solved Solved, err error) {
	if single.Unscored {
		config := *f.Config
		config.Scorer = nil
		f = At(&config, f.Store)
	}
	workDir, err := os.MkdirTemp("", "yaki-solve")
	if err != nil {
		return solved, err
	}
	defer os.RemoveAll(workDir)
	if err := f.MakeWorkDir(workDir); err != nil {
		return solved, err
	}
	limit := cmp.Or(single.Limit, max(f.Config.TimeLimit.Duration, single.Time))
	header := history.Header{Solver: single.Program, Env: single.Environ(), TimeLimit: limit.Seconds()}
	solved.Case, solved.Transcript, err = f.Judge(ctx, Job{Run: &header, Input: single.Input, Mode: single.Mode, Discard: true}, workDir)
	if ctx.Err() != nil {
		return solved, errors.New("interrupted")
	} else if err != nil {
		return solved, err
	}
	switch end, _ := solved.Log.End(); end.Failure {
	case trace.BadRequest:
		return solved, usage.Mistake(errors.New(end.Message))
	case trace.BadInput:
		return solved, usage.Mistake(fmt.Errorf("%s:%d: %s", cmp.Or(end.File, usage.ShortPath(single.Input.Path)), end.Line, end.Message))
	}
	solved.Profile, _ = os.ReadFile(trace.ProfileOf(traceFileIn(workDir))) // most modes make none
	solved.Output, err = os.ReadFile(InWorkDir(workDir, "out", ".txt"))
	return solved, err
}
