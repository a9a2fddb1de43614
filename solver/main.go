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
)

// Solve reads an input, searches within the run's budget, writes the solution
// and returns its score as the judge states it. An interactive solver flushes
// out after each answer.
type Solve func(run *Run, in *Reader, out *bufio.Writer) (score float64, err error)

// NoScore is the score of a solver that cannot know its own, as when the judge hides the
// input. Main then prints none.
const NoScore = math.MaxFloat64

// Main is a solver's entry point. It calls solve on standard input and output
// so that the process ends within limit, and prints "Score = N" on standard
// error. On failure it exits with 2 for bad input or settings, else with 1.
//
// YAKI_SEED, YAKI_ITERS and YAKI_TIME override the seed and the budget. Outside
// a bundle there are also YAKI_ALGO, YAKI_SET (name=value,name=value),
// YAKI_THREADS, YAKI_MEMORY and YAKI_CHECK, and Ctrl-C ends the search early.
func Main(limit time.Duration, solve Solve) {
	config := Config{Time: limit, WholeProcess: true}
	readBudget(&config)
	if !Submission {
		readDevelopmentSettings(&config)
		solve = observed(solve)
	}
	run := NewRun(config)
	score, err := solve.Call(run, NewReader("stdin", os.Stdin), os.Stdout)
	if !Submission {
		report(run)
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

// Call runs the solver, flushes its output, and also reports any fault of the
// input or the run that the solver passed over.
func (solve Solve) Call(run *Run, in *Reader, out io.Writer) (float64, error) {
	buffered := bufio.NewWriterSize(out, 1<<16)
	score, err := solve(run, in, buffered)
	for _, err := range []error{in.Err(), run.Err(), err, buffered.Flush()} {
		if err != nil {
			return 0, err
		}
	}
	return score, nil
}

func readBudget(config *Config) {
	var err error
	if text := os.Getenv("YAKI_SEED"); text != "" {
		if config.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			exit(2, fmt.Errorf("YAKI_SEED must be a whole number, not %q", text))
		}
	}
	if text := os.Getenv("YAKI_ITERS"); text != "" {
		iters, _ := strconv.ParseFloat(text, 64)
		config.Iters = int64(iters)
		if !(iters >= 1 && iters < math.MaxInt64) {
			exit(2, fmt.Errorf("YAKI_ITERS must be a positive number, not %q", text))
		}
	}
	if text := os.Getenv("YAKI_TIME"); text != "" {
		config.Time, _ = time.ParseDuration(text)
		if config.Time <= 0 {
			exit(2, fmt.Errorf("YAKI_TIME must be a positive time such as 2s, not %q", text))
		}
	}
}

func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(status)
}
