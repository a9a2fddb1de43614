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
)

const (
	defaultSeedCount = 100
	failuresNoticed  = 10
)

// RunOptions configures a run.
type RunOptions struct {
	// Name names the run. If such a run exists with the same source and settings,
	// it is continued. Empty means the next free "runN", or an unfinished run
	// that this one would repeat.
	Name string
	// Resume continues a run, by default the last, with the solver that it stored.
	Resume bool
	runner.Selection
	history.Conditions
	// Jobs is how many cases run at once. Zero means all cores but one.
	Jobs int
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
	work   *workload
	run    *openRun
	inputs []runner.Input
}

// Run builds the solver in a contest folder and runs it on the inputs. If it is
// cut short, the summary has the cases that finished and the error says why.
func Run(ctx context.Context, dir string, options RunOptions) (Summary, error) {
	folder, err := runner.Open(dir)
	if err = cmp.Or(options.Check(), err); err != nil {
		return Summary{}, err
	}
	if options.Jobs, err = jobsUnder(options.Conditions, options.Observer, options.Jobs, folder.Config.Jobs); err != nil {
		return Summary{}, err
	}
	folder.Observer = options.Observer
	r := &running{RunOptions: options, folder: folder, work: &workload{folder: folder, store: history.In(folder.Config.Dir)}}
	if err := folder.Exclusively(ctx, func() error { return r.open(ctx) }); err != nil {
		return Summary{}, err
	}
	r.past.Runs = slices.DeleteFunc(r.past.Runs, func(run history.SkimmedRun) bool { return run.Name == r.run.Name || run.Problem != "" })
	r.past.correct(&r.run.Header)
	r.past.warnOfObjective(r.Observer)
	noteOtherScorers(r.past.Runs, r.run.Header, r.Observer)
	others := r.past.field(r.run.Header)

	executor, end, err := r.work.executor(ctx, r.Machines, r.Jobs)
	if err != nil && len(r.run.Lines) == 0 {
		return Summary{}, errors.Join(err, r.work.abandon())
	} else if err == nil {
		err = r.runCases(ctx, executor, others)
	}
	end()
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return r.conclude(others, errors.Join(err, r.work.close()))
}

// jobsUnder is runner.Jobs, which has nothing to warn of where budgets are in processor time.
func jobsUnder(conditions history.Conditions, observer observe.Observer, asked ...int) (int, error) {
	if conditions.CountsProcessor() {
		observer = observe.Observer{}
	}
	return runner.Jobs(observer, asked...)
}

// runCases runs the tries that the run lacks. others holds the other runs.
func (r *running) runCases(ctx context.Context, executor runner.Executor, others *stats.Field) error {
	jobs, finished := r.work.owed(r.inputs)
	total := len(jobs) + len(finished[0])
	done, failed, relative := 0, 0, 0.0
	count := func(try history.Case) {
		done++
		relative += others.Relative(try)
		if try.Score == nil {
			failed++
		}
	}
	for _, try := range finished[0] {
		count(try)
	}
	if done > 0 {
		r.Notice("%s has %d of these %d cases already", r.run.Name, done, total)
	}
	r.Advance(done, total, "%s", r.run.Name)
	return executor.Execute(ctx, jobs, func(job runner.Job, try history.Case) error {
		if err := r.work.record(job, try); err != nil {
			return err
		}
		count(try)
		if try.Score == nil && failed <= failuresNoticed {
			r.Notice("%s: %s: %s", try.TitleOfTry(), try.Verdict, try.Message)
		}
		r.Advance(done, total, "relative %.3f%%, %d failed", relative/float64(done), failed)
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
	cut = errors.Join(cut, r.work.trim(run, others))
	noteTemperatures(run, others, r.Observer)
	noteRemarks(run, r.folder.Config.Verdicts, r.Observer)
	noteNearLimit(run, r.Observer)
	noteUntargeted(runs, r.Observer)
	warnOfOddBests(others, runs, r.Observer)
	cut = errors.Join(cut, keepRecords(recordsOf(r.work.store, others, runs), r.folder.Own(), r.Observer))
	summary := r.past.summarise(run, others.Standing(run))
	if cut != nil {
		return summary, fmt.Errorf("%w; %d cases are kept, and `%s` goes on", cut, len(run.Cases), contest.Command{"yaki", "run", "--resume", "--name", run.Name})
	}
	return summary, nil
}
