// Package bench runs solvers on many cases, keeps their history, and compares them.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver/trace"
)

const (
	defaultSeedCount = 100
	failuresNoticed  = 10
	// maxDialoguesBytes bounds the dialogues of one run.
	maxDialoguesBytes = 256 << 20
	// maxTapesBytes bounds its tapes, which nearly every case has.
	maxTapesBytes = 32 << 20
)

// RunOptions configures a run.
type RunOptions struct {
	// Name names the run. If such a run exists with the same source and settings,
	// it is continued. Empty means the next free "runN", or an unfinished run
	// that this one would repeat.
	Name string
	// Resume continues a run, by default the last, with the solver that it stored.
	Resume bool
	// Seeds defaults to the folder's.
	Seeds []uint64
	// Jobs is how many cases run at once. Zero means all cores but one.
	Jobs int
	// Set holds parameters, as name=value.
	Set []string
	// Time or Iters replaces the budget of a solver that is built on yaki.
	trace.Budget
	// Solver is a command to run in place of the folder's solver, which is then not built.
	Solver string
	// Repeats is how many solver seeds each input gets.
	Repeats int
	// Note is kept with a new run.
	Note string
	cluster.Machines
	observe.Observer
}

// running is a run at work.
type running struct {
	RunOptions
	folder *runner.Folder
	past   *archive
	run    *openRun
	inputs []runner.Input
}

// Run builds the solver in a contest folder and runs it on the seeds. If it is
// cut short, the summary has the cases that finished and the error says why.
func Run(ctx context.Context, dir string, options RunOptions) (Summary, error) {
	folder, err := runner.Open(dir)
	if err = cmp.Or(options.Check(), err); err != nil {
		return Summary{}, err
	}
	if options.Jobs, err = runner.Jobs(options.Observer, options.Jobs, folder.Config.Jobs); err != nil {
		return Summary{}, err
	}
	folder.Observer = options.Observer
	r := &running{RunOptions: options, folder: folder}
	if err := folder.Exclusively(ctx, func() error { return r.open(ctx) }); err != nil {
		return Summary{}, err
	}
	r.past.Runs = slices.DeleteFunc(r.past.Runs, func(run history.SkimmedRun) bool { return run.Name == r.run.Name })
	r.past.correct(&r.run.Header)
	r.past.warnOfObjective(r.Observer)
	noteOtherScorers(r.past.Runs, r.run.Header, r.Observer)
	others := r.past.field(r.run.Header)

	executor, end, err := r.Executor(ctx, folder, r.Jobs, r.run.stage)
	if err != nil && len(r.run.Lines) == 0 {
		r.run.stage.Close()
		return Summary{}, errors.Join(err, r.run.Discard())
	} else if err == nil {
		err = r.runCases(ctx, runner.Repeating{Executor: runner.Careful{Executor: executor, Folder: folder}}, others)
	}
	end()
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return r.conclude(others, errors.Join(err, r.run.close()))
}

// runCases runs the inputs that the run lacks. others holds the other runs.
func (r *running) runCases(ctx context.Context, executor runner.Executor, others *stats.Field) error {
	finished := finishedOn(r.run.Lines, r.inputs)
	var jobs []runner.Job
	done, failed, relative := 0, 0, 0.0
	count := func(c history.Case) {
		done++
		relative += others.Relative(c)
		if c.Score == nil {
			failed++
		}
	}
	for _, input := range r.inputs {
		if c, ok := finished[input.Seed]; ok {
			count(c)
		} else {
			jobs = append(jobs, r.run.jobOn(input))
		}
	}
	if done > 0 {
		r.Notice("%s has %d of these %d cases already", r.run.Name, done, len(r.inputs))
	}
	r.Advance(done, len(r.inputs), "%s", r.run.Name)
	return executor.Execute(ctx, jobs, func(_ runner.Job, c history.Case) error {
		if err := r.run.add(c); err != nil {
			return err
		}
		count(c)
		if c.Score == nil && failed <= failuresNoticed {
			r.Notice("seed %d: %s: %s", c.Seed, c.Verdict, c.Message)
		}
		r.Advance(done, len(r.inputs), "relative %.3f%%, %d failed", relative/float64(done), failed)
		return nil
	})
}

// conclude sums up a run that has been closed. cut is why it ended early, if it did.
func (r *running) conclude(others *stats.Field, cut error) (Summary, error) {
	runs, err := r.past.load(r.run.Name)
	if err != nil {
		return Summary{}, errors.Join(cut, err)
	}
	run := runs[0]
	if last := len(r.past.Runs) - 1; last >= 0 {
		if earlier, err := r.past.load(r.past.Runs[last].Name); err == nil {
			warnOfReversal(earlier[0], run, r.Observer)
		}
	}
	worstFirst := slices.SortedFunc(slices.Values(run.Cases), func(a, b history.Case) int { return cmp.Compare(others.Relative(a), others.Relative(b)) })
	if len(r.run.stage.Tester) > 0 {
		cut = errors.Join(cut, r.past.store.Trim(run.Name, history.Dialogue, worstFirst, maxDialoguesBytes))
	}
	cut = errors.Join(cut, r.past.store.Trim(run.Name, history.Tape, worstFirst, maxTapesBytes))
	noteTemperatures(run, others, r.Observer)
	noteRemarks(run, r.folder.Config.Verdicts, r.Observer)
	noteNearLimit(run, r.Observer)
	summary := r.past.summarise(run, others.Standing(run, nil))
	if cut != nil {
		return summary, fmt.Errorf("%w; %d cases are kept, and `%s` goes on", cut, len(run.Cases), contest.Command{"yaki", "run", "--resume", "--name", run.Name})
	}
	return summary, nil
}
