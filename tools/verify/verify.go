// Package verify runs a folder's Go solver with the checker turned on.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// Options configures a check.
type Options struct {
	// Input is a file. Empty means the folder's input for seed 0.
	Input string
	// Iters is the solver's budget. Zero means budgets that grow for about Time,
	// which is 3 s if zero. A budget in iterations lets a fault be repeated.
	trace.Budget
	// Set holds parameters, as name=value.
	Set []string
	// Tape, if it has a file, adds a run that repeats a timed case for as long as the check's time. That case had TapedTime, or the solver's own.
	Tape      trace.Tape
	TapedTime time.Duration
	observe.Observer
}

// Report says what was checked, and what was wrong.
type Report struct {
	Input string
	// Iters is the budget of the last run, and Checked counts the moves that were verified in all.
	Iters, Checked int64
	// Unsolved says that the last run ended with no solution.
	Unsolved bool
	// Scored says how the output fared with the folder's scorer or tester, if it has one.
	Scored string
	// IsBot says that the program plays a game, so that only a match can judge its output.
	IsBot bool
	// Fault is the checker's finding or the solver's crash. Empty means none.
	Fault string
	// OnTheClock says that it showed in the run with the solver's own budget, which Iters would not repeat.
	OnTheClock bool
	// OnTheTape says that it showed in the repeat of a timed case.
	OnTheTape bool
	// Kinds has each kind of move that the solver declares or names.
	Kinds []Kind
	// Searches says what was verified of each, and Unseen names those that were hardly seen.
	Searches []tracelog.Activity
	Unseen   []string
	// Timing is that of a bot's turns, if yaki.toml limits them.
	Timing *process.Timing
	// Warnings say what the check could not see.
	Warnings []string
	// Set holds the settings of the run that found the fault.
	Set []string
}

// Kind is a kind of move, with how often it was verified.
type Kind struct {
	Name     string
	Verified int64
}

const (
	firstIters, maxIters, growth = 500, 1 << 30, 3
	// DefaultTime is about how long a check takes.
	DefaultTime = 3 * time.Second
	// A kind that was verified less often than this gets further runs.
	enoughOfAKind = 200
)

// checker is a check at work.
type checker struct {
	Options
	report  Report
	folder  *runner.Folder
	input   runner.Input
	program string
	scratch string
	kinds   map[string]int64
	// last is the latest run with the user's own settings.
	last runner.Judged
}

// Run builds the solver in a contest folder and checks it.
func Run(ctx context.Context, dir string, options Options) (_ Report, err error) {
	c := &checker{Options: options, kinds: map[string]int64{}}
	c.Time = cmp.Or(c.Time, DefaultTime)
	if c.folder, err = runner.OpenSource(dir); err != nil {
		return c.report, err
	}
	if err := c.folder.BuildTools(ctx); err != nil {
		return c.report, err
	}
	if c.input, err = c.folder.InputFor(ctx, options.Input, 0); err != nil {
		return c.report, err
	}
	c.report.Input = usage.ShortPath(c.input.Path)
	if c.scratch, err = os.MkdirTemp("", "yaki-check"); err != nil {
		return c.report, err
	}
	defer os.RemoveAll(c.scratch)
	c.program = filepath.Join(c.scratch, "solver.exe")
	checked := gotool.Build{Dir: dir, Output: c.program, Args: []string{"-tags=yakicheck"}} // the toolbox then names each misuse
	if err := checked.Run(ctx); err != nil {
		return c.report, err
	}
	c.folder.Observer = options.Observer
	if err := cmp.Or(c.folder.LearnTools(ctx, c.input), c.folder.FindTester(ctx)); err != nil {
		return c.report, err
	}
	c.folder.UseProgram(ctx, c.program)
	if err := c.folder.RequireTrace(ctx); err != nil {
		return c.report, err
	}
	for _, step := range []func(context.Context) error{c.repeatCase, c.growBudget, c.pursueRareKinds, c.scoreOutput, c.timeTurns} {
		if err := step(ctx); err != nil || c.report.Fault != "" {
			return c.report, err
		}
	}
	c.listKinds(ctx)
	c.listUnseen()
	c.report.IsBot = len(c.folder.Config.Referee) > 0 || c.folder.Describe(ctx).Rules
	if c.report.Checked > 0 {
		return c.report, nil
	}
	const noSearch = "the program made no move through a search of yaki; build a loop of your own on heuristics.NewWalker, or test the state with package check"
	if c.report.Scored == "" {
		return c.report, errors.New("nothing was checked, as " + noSearch)
	}
	c.warn("only the output and the use of the toolbox were checked, as " + noSearch)
	return c.report, nil
}

// repeatCase checks the moves that a timed case has made.
func (c *checker) repeatCase(ctx context.Context) error {
	if c.Tape.File == "" {
		return nil
	}
	single, err := c.single(ctx, c.Set)
	if err != nil {
		return err
	}
	single.Time, single.Tape, single.Limit = c.TapedTime, c.Tape, c.Time+time.Minute
	single.Tape.Patience = c.Time
	solved, err := c.verify(ctx, single, c.Set)
	c.report.OnTheTape = c.report.Fault != ""
	if err == nil && !c.report.OnTheTape && solved.Seconds > c.Time.Seconds() {
		c.warn("only the first %d moves of the case were repeated, as checking is slower; a longer --time goes further", solved.Iters)
	}
	return err
}

// growBudget runs the solver with ever more iterations.
func (c *checker) growBudget(ctx context.Context) (err error) {
	// This leaves room for one more run.
	stop := time.Now().Add(c.Time / growth)
	for c.report.Iters = cmp.Or(c.Iters, firstIters); ; c.report.Iters *= growth {
		c.last, err = c.runOnce(ctx, c.Set)
		if err != nil || c.report.Fault != "" || c.Iters > 0 {
			return err
		}
		finishedEarly := c.last.Iters > 0 && c.last.Iters < c.report.Iters/4 && !c.report.Unsolved || c.last.Iters+c.report.Checked == 0
		late := time.Now().After(stop)
		if late && c.hasRareUnweightedKind(ctx) {
			late = time.Now().After(stop.Add(c.Time))
		}
		if finishedEarly || late || c.report.Iters > maxIters {
			return nil
		}
	}
}

// single returns a run of the checked build, with the solver's own budget.
func (c *checker) single(ctx context.Context, set []string) (runner.Single, error) {
	order, err := c.folder.OrderOn(ctx, runner.Settings{Set: set}, c.input)
	order.Seed, order.Iters, order.Threads, order.Check = c.Seed, 0, 1, false
	return runner.Single{Program: contest.Command{c.program}, Input: c.input, Order: order}, err
}

// runOnce adds what one run has verified and found to the report.
func (c *checker) runOnce(ctx context.Context, set []string) (runner.Judged, error) {
	single, err := c.single(ctx, set)
	if err != nil {
		return runner.Judged{}, err
	}
	single.Iters = c.report.Iters
	return c.verify(ctx, single, set)
}

func (c *checker) verify(ctx context.Context, single runner.Single, set []string) (runner.Judged, error) {
	single.Check, single.Mode, single.Unscored = true, trace.Verify, true
	solved, err := c.folder.SolveOnce(ctx, single)
	if err != nil {
		return solved, err
	}
	for _, record := range solved.Log {
		c.count(record)
	}
	c.countSearches(solved.Log)
	// A small budget may end before any solution, with every move of it sound.
	end, _ := solved.Log.End()
	c.report.Unsolved = end.Failure == trace.Unsolved && c.Iters <= 0
	c.report.Fault, c.report.Set = cmp.Or(solved.Log.Fault(), c.faultOf(solved)), set
	if c.report.Fault == "" && len(solved.Log) == 0 {
		return solved, errors.New("nothing was checked, as the program does not run through solver.Main")
	}
	return solved, nil
}

func (c *checker) count(record trace.Record) {
	if record.Slip != "" {
		c.warn("%s", record.Slip)
	}
	if record.Verified == nil {
		return
	}
	c.report.Checked += record.Verified.Moves
	for kind, count := range record.Verified.Kinds {
		c.kinds[kind] += count
	}
}

func (c *checker) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(c.report.Warnings, warning) {
		c.report.Warnings = append(c.report.Warnings, warning)
	}
}

// faultOf explains a run that went wrong. A wrong answer is left to scoreOutput.
func (c *checker) faultOf(solved runner.Judged) string {
	said, tools := strings.TrimSpace(solved.Solver), strings.TrimSpace(solved.Tools)
	crash := runner.CrashLine.FindStringIndex(said)
	hasTester := len(c.folder.Config.Tester) > 0
	switch {
	case crash != nil:
		return "the solver crashed:\n" + said[crash[0]:]
	case c.report.Unsolved:
		return ""
	case hasTester && len(solved.Log) == 0 && said == "":
		return "the tester did not start the solver. It said:\n" + cmp.Or(tools, "nothing")
	case solved.Verdict == history.TimeExceeded:
		return "the run did not end, and was " + solved.Message
	case solved.Verdict != history.RuntimeError:
		return ""
	case hasTester:
		return fmt.Sprintf("the exchange with the tester failed (%s)\nThe tester said: %s\nThe solver said: %s", solved.Message, cmp.Or(tools, "nothing"), cmp.Or(process.Gist(said), "nothing"))
	default:
		return "the solver failed: " + solved.Message
	}
}
