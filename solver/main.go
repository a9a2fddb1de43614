package solver

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// Solve reads an input, searches within the run's budget, writes the solution
// and returns its score as the judge states it. What has been written is
// flushed whenever in has to wait.
type Solve func(run *Run, in *Reader, out *bufio.Writer) (score float64, err error)

// NoScore is the score of a solver that cannot know its own, as when the judge hides the
// input. Main then prints none.
const NoScore = math.MaxFloat64

const stdinName = "stdin"

// Main is a solver's entry point. It calls solve on standard input and output
// so that the process ends within limit, and prints "Score = N" on standard
// error. On failure it exits with 2 for bad input or settings, else with 1.
//
// YAKI_SEED, YAKI_ITERS and YAKI_TIME override the seed and the budget. Outside
// a bundle there are also YAKI_ALGO, YAKI_SET (name=value,name=value),
// YAKI_THREADS, YAKI_MEMORY, YAKI_CHECK, YAKI_CLOCK, YAKI_TARGET and
// YAKI_OBJECTIVE, and Ctrl-C ends the search early.
func Main(limit time.Duration, solve Solve) {
	var score float64
	var err error
	if Submission {
		score, err = solve.submit(limit)
	} else {
		score, err = solve.develop(limit)
	}
	if input := (*InputError)(nil); errors.As(err, &input) {
		exit(2, err)
	} else if err != nil {
		exit(1, err)
	}
	if score == NoScore {
		return
	}
	if score == 0 {
		score = 0 // not -0
	}
	fmt.Fprintln(os.Stderr, "Score =", strconv.FormatFloat(score, 'f', -1, 64))
}

// submit is how a bundle runs.
func (solve Solve) submit(limit time.Duration) (float64, error) {
	budget, err := trace.ReadBudget(os.Getenv)
	if err != nil {
		exit(2, err)
	}
	relaxCollector(judgeMemory)
	return solve.Call(NewRun(processConfig(limit, budget)), NewReader(stdinName, os.Stdin), os.Stdout)
}

func processConfig(limit time.Duration, budget trace.Budget) Config {
	if budget.Time > 0 {
		limit = budget.Time
	}
	return Config{Seed: budget.Seed, Time: limit, Iters: budget.Iters, WholeProcess: true}
}

// Call runs the solver, flushes its output, and also reports any fault of the
// input or the run that the solver passed over.
func (solve Solve) Call(run *Run, in *Reader, out io.Writer) (float64, error) {
	buffered := bufio.NewWriterSize(out, recorder.OutputBuffer)
	in.output = buffered
	score, err := solve(run, in, buffered)
	if err = firstError(in.Err(), run.Err(), err, buffered.Flush()); err != nil {
		return 0, err
	}
	return score, nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(status)
}
