// Package verify runs a folder's Go solver with the checker turned on.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/usage"
)

// Options configures a check.
type Options struct {
	// Input is a file. Empty means the folder's input for seed 0.
	Input string
	Seed  uint64
	// Iters is the solver's budget. Zero means budgets that grow for about Time,
	// which is 3 s if zero. A budget in iterations lets a fault be repeated.
	Iters int64
	Time  time.Duration
	// Set holds parameters, as name=value.
	Set []string
}

// Report says what was checked, and what was wrong.
type Report struct {
	Input string
	// Iters is the budget of the last run, and Checked counts the moves of all.
	Iters, Checked int64
	// Unsolved says that the last run ended with no solution.
	Unsolved bool
	// Fault is the checker's finding or the solver's crash. Empty means none.
	Fault string
}

const firstIters, maxIters = 500, 1 << 30

// Run builds the solver in a contest folder and checks it.
func Run(ctx context.Context, dir string, options Options) (Report, error) {
	config, err := contest.LoadOrDefault(dir)
	if err != nil {
		return Report{}, usage.Mistake(err)
	}
	report := Report{Input: cmp.Or(options.Input, config.Input(0))}
	if _, err := os.Stat(report.Input); err != nil {
		return report, usage.Mistake(fmt.Errorf("there is no input to check with; run this in a contest folder, or give --input: %w", err))
	}
	scratch, err := os.MkdirTemp("", "yaki-check")
	if err != nil {
		return report, err
	}
	defer os.RemoveAll(scratch)
	program, err := gotool.Build(ctx, dir, scratch, "-tags=yakicheck") // the toolbox then names each misuse
	if err != nil {
		return report, err
	}
	// Each run takes three times the last, so this leaves room for one more.
	stop := time.Now().Add(cmp.Or(options.Time, 3*time.Second) / 3)
	for report.Iters = cmp.Or(options.Iters, firstIters); ; report.Iters *= 3 {
		report.Unsolved = false
		checked, err := runOnce(ctx, config, program, options, &report)
		report.Checked += checked
		finishedEarly := checked < report.Iters/4
		if strings.HasSuffix(report.Fault, heuristics.ErrNoSolution.Error()) && options.Iters <= 0 {
			// A small budget may end before any solution, with every move of it sound.
			report.Fault, report.Unsolved, finishedEarly = "", true, false
		}
		if err != nil || report.Fault != "" || options.Iters > 0 || finishedEarly || report.Iters > maxIters || time.Now().After(stop) {
			return report, err
		}
	}
}

const faultMark = "check failed at"

var checkedLine = regexp.MustCompile(`(?m)^Iters = (\d+)\r?$`)

func runOnce(ctx context.Context, config *contest.Config, program string, options Options, report *Report) (checked int64, err error) {
	text, status, err := gotool.Solver{Config: config, Program: program}.Run(ctx, report.Input, options.Set,
		"YAKI_CHECK=1", fmt.Sprint("YAKI_SEED=", options.Seed), fmt.Sprint("YAKI_ITERS=", report.Iters))
	if err != nil {
		return 0, err
	}
	_, finding, found := strings.Cut(text, faultMark)
	count := checkedLine.FindStringSubmatch(text)
	if count != nil {
		checked, _ = strconv.ParseInt(count[1], 10, 64) // the pattern allows only digits
	}
	switch {
	case found:
		report.Fault = faultMark + finding
	case gotool.CrashLine.MatchString(text):
		report.Fault = "the solver crashed:\n" + text[gotool.CrashLine.FindStringIndex(text)[0]:]
	case !status.Success():
		report.Fault = fmt.Sprintf("the solver failed (%v): %s", status, text[strings.LastIndexByte(text, '\n')+1:])
	case count == nil:
		return 0, errors.New("nothing was checked, as the program does not run through solver.Main")
	case checked == 0:
		return 0, errors.New("nothing was checked, as the program ran no search")
	}
	return checked, nil
}
