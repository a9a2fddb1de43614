// Package bench runs solvers on many cases, keeps their history, and compares them.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

const (
	defaultSeedCount = 100
	// A case that takes more than this share of the limit gets a warning. A yaki
	// solver's own reserve keeps it just below.
	nearLimit       = 0.99
	failuresNoticed = 10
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

// Run builds the solver in a contest folder and runs it on the seeds. If it is
// cut short, the summary has the cases that finished and the error says why.
func Run(ctx context.Context, dir string, options RunOptions) (Summary, error) {
	folder, err := runner.Open(dir)
	if err = cmp.Or(options.Check(), err); err != nil {
		return Summary{}, err
	}
	workers, err := runner.Jobs(options.Observer, options.Jobs, folder.Config.Jobs)
	if err != nil {
		return Summary{}, err
	}
	folder.Observer = options.Observer
	var journal *history.Journal
	var inputs []runner.Input
	var past *archive
	err = folder.Exclusively(ctx, func() (err error) {
		past = openArchive(folder.Config.Dir, options.Observer)
		if options.Resume {
			journal, inputs, err = resume(ctx, folder, past.Runs, options, workers)
		} else {
			journal, inputs, err = begin(ctx, folder, past.Runs, options, workers)
		}
		return err
	})
	if err != nil {
		return Summary{}, err
	}
	past.Runs = slices.DeleteFunc(past.Runs, func(run history.SkimmedRun) bool { return run.Name == journal.Name })
	past.correct(&journal.Header)
	past.warnOfObjective(options.Observer)
	others := past.field(journal.Header)
	noteOtherScorers(past.Runs, journal.Header, options.Observer)
	executor, end, err := options.Executor(ctx, folder, workers, options.Observer, journal.Header)
	if err != nil && len(journal.Cases) == 0 {
		return Summary{}, errors.Join(err, journal.Discard())
	} else if err == nil {
		err = runCases(ctx, executor, journal, inputs, others, options.Observer)
	}
	end()
	err = errors.Join(err, journal.Close())
	run, loadErr := folder.Store.Load(journal.Name)
	if loadErr != nil {
		return Summary{}, errors.Join(err, loadErr)
	}
	if last := len(past.Runs) - 1; last >= 0 {
		if earlier, err := past.load(past.Runs[last].Name); err == nil {
			past.correct(&run.Header)
			warnOfReversal(earlier[0], run, options.Observer)
		}
	}
	if len(folder.Config.Tester) > 0 {
		worstFirst := slices.SortedFunc(slices.Values(run.Cases), func(a, b history.Case) int { return cmp.Compare(others.Relative(a), others.Relative(b)) })
		err = errors.Join(err, folder.Store.TrimDialogues(run.Name, worstFirst))
	}
	noteTemperatures(run, others, options.Observer)
	noteRemarks(run, folder.Config, options.Observer)
	summary := past.summarise(run, others.Standing(run, nil))
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err != nil {
		return summary, fmt.Errorf("%w; %d cases are kept, and `%s` goes on", err, len(run.Cases), contest.Command{"yaki", "run", "--resume", "--name", run.Name})
	}
	if near := slices.DeleteFunc(slices.Clone(run.Cases), func(c history.Case) bool {
		return c.Score == nil || run.CountsIterations() || c.Seconds < nearLimit*run.TimeLimit-0.005
	}); len(near) > 0 {
		options.Notice("warning: %d cases came near the time limit of %g s; a judge may be a few percent slower", len(near), run.TimeLimit)
	}
	return summary, nil
}

// noteOtherScorers says why earlier scores are set aside.
func noteOtherScorers(past []history.SkimmedRun, current history.Header, observer observe.Observer) {
	if len(past) == 0 {
		return
	}
	last := past[len(past)-1]
	if changes := last.Changes(current, history.ScorerPart, history.TesterPart); len(changes) > 0 {
		observer.Notice("%s changed since the run %q, so its scores no longer count among the best", strings.Join(changes, " and "), last.Name)
	}
}

// requireSameTools refuses to add cases to a run if what it could not store has changed.
func requireSameTools(folder *runner.Folder, run history.Header) error {
	if changes := run.Changes(history.Header{Parts: folder.JudgingParts()}, history.ScorerPart, history.TesterPart); len(changes) > 0 {
		return usage.Mistake(fmt.Errorf("%s changed since the run %q, so its scores cannot be mixed with new ones; make a new run", strings.Join(changes, " and "), run.Name))
	}
	if stored := run.Parts[history.CommandPart]; stored != "" && folder.NamesOutsideFiles(run.Solver) && stored != folder.HashCommand(run.Solver) {
		return usage.Mistake(fmt.Errorf("the run %q starts a program outside the folder, which has changed since; make a new run", run.Name))
	}
	return nil
}

// noteRemarks shows what a tool said of some accepted cases but not of others, which may be a complaint that its score does not show.
func noteRemarks(run history.Run, config *contest.Config, observer observe.Observer) {
	accepted := slices.DeleteFunc(slices.Clone(run.Cases), func(c history.Case) bool { return c.Score == nil })
	remarked := slices.DeleteFunc(slices.Clone(accepted), func(c history.Case) bool { return c.Remark == "" })
	if len(remarked) > 0 && len(remarked) < len(accepted) && config.ComplaintPattern == nil {
		observer.Notice("warning: on %d cases that are AC, the tools say more than the score, as on seed %d: %q; if that rules an answer out, set complaint_pattern",
			len(remarked), remarked[0].Seed, remarked[0].Remark)
	}
}

func seedsOf(header history.Header) (seeds contest.Seeds) {
	_ = seeds.UnmarshalText([]byte(header.Seeds)) // if damaged, no seeds are owed
	return seeds
}

// begin builds the solver, and opens a new run or one that this would repeat.
func begin(ctx context.Context, folder *runner.Folder, past []history.SkimmedRun, options RunOptions, workers int) (*history.Journal, []runner.Input, error) {
	if err := history.CheckName(cmp.Or(options.Name, "unnamed")); err != nil {
		return nil, nil, err
	}
	if options.Solver != "" {
		var command contest.Command
		if err := command.UnmarshalText([]byte(options.Solver)); err != nil {
			return nil, nil, usage.Mistake(fmt.Errorf("--solver: %w", err))
		}
		folder.UseOutsideSolver(command)
		options.Note = cmp.Or(options.Note, command.String())
	}
	if err := folder.Build(ctx); err != nil {
		return nil, nil, err
	}
	if folder.HasGames(ctx) {
		return nil, nil, usage.Mistake(runner.ErrBot)
	} else if folder.ScoresItsOwnPlay() {
		options.Notice("warning: this is a bot, so a score is only its own opinion of a position, and says nothing of its strength; see game.Serve")
	}
	seeds := chosenSeeds(options.Seeds, func() contest.Seeds { return folder.DefaultSeeds(defaultSeedCount) })
	inputs, err := folder.Inputs(ctx, seeds, workers)
	if err != nil {
		return nil, nil, err
	}
	version, err := folder.Current(ctx, runner.Settings{Set: options.Set, Budget: options.Budget, Repeats: options.Repeats})
	if err != nil {
		return nil, nil, err
	}
	version.Name, version.Seeds, version.Note = options.Name, seeds.String(), process.Printable(options.Note)
	for _, run := range slices.Backward(past) {
		changes := run.Changes(version.Header)
		same := len(changes) == 0
		if run.Name == options.Name && !same {
			return nil, nil, usage.Mistake(fmt.Errorf("the run %q was made with another source or settings (changed: %s); choose a new name, go on with its own solver by --resume, or remove it with `yaki runs rm`", run.Name, strings.Join(changes, ", ")))
		}
		if run.Name == options.Name || options.Name == "" && same && run.Seeds == version.Seeds && len(run.Briefs) < len(seeds) {
			// An unnamed twin that is running in another process is left to it.
			if journal, err := folder.Store.Open(run.Name); err == nil || options.Name != "" {
				return journal, inputs, err
			}
		}
	}
	for n := len(past) + 1; version.Name == "" || options.Name == "" && folder.Store.Has(version.Name); n++ {
		version.Name = fmt.Sprint("run", n)
	}
	if err := version.Save(folder.Store); err != nil {
		return nil, nil, err
	}
	journal, err := folder.Store.Open(version.Name)
	return journal, inputs, err
}

func chosenSeeds(given []uint64, fallback func() contest.Seeds) contest.Seeds {
	if len(given) == 0 {
		return fallback()
	}
	return slices.Compact(slices.Sorted(slices.Values(given)))
}

func resume(ctx context.Context, folder *runner.Folder, past []history.SkimmedRun, options RunOptions, workers int) (*history.Journal, []runner.Input, error) {
	if len(options.Set) > 0 || options.Time > 0 || options.Iters > 0 || options.Repeats > 1 || options.Solver+options.Note != "" {
		return nil, nil, usage.Mistake(errors.New("a run is resumed with its own settings; leave out --set, --algo, --time, --iters, --repeats, --solver and --note"))
	}
	if options.Name == "" && len(past) == 0 {
		return nil, nil, usage.Mistake(errors.New("there is no run to resume"))
	} else if options.Name == "" {
		options.Name = past[len(past)-1].Name
	}
	if err := folder.FindTools(ctx); err != nil {
		return nil, nil, err
	}
	journal, err := folder.Store.Open(options.Name)
	if err != nil {
		return nil, nil, err
	}
	inputs, err := folder.Inputs(ctx, chosenSeeds(options.Seeds, func() contest.Seeds { return seedsOf(journal.Header) }), workers)
	if err = cmp.Or(requireSameTools(folder, journal.Header), err); err != nil {
		return nil, nil, errors.Join(err, journal.Close())
	}
	return journal, inputs, nil
}

// finishedOn maps each input that a run has a result for, by seed, to that result.
func finishedOn(run history.Run, inputs []runner.Input) map[uint64]history.Case {
	hashes, finished := map[uint64]string{}, map[uint64]history.Case{}
	for _, input := range inputs {
		hashes[input.Seed] = input.Hash
	}
	for _, c := range run.Cases {
		if hashes[c.Seed] == c.Input {
			finished[c.Seed] = c
		}
	}
	return finished
}

// runCases runs the inputs that the journal lacks. others holds the other runs.
func runCases(ctx context.Context, executor runner.Executor, journal *history.Journal, inputs []runner.Input, others *stats.Field, observer observe.Observer) error {
	finished := finishedOn(journal.Run, inputs)
	var jobs []runner.Job
	done, failed, relative := 0, 0, 0.0
	count := func(c history.Case) {
		done++
		relative += others.Relative(c)
		if c.Score == nil {
			failed++
		}
	}
	for _, input := range inputs {
		if c, ok := finished[input.Seed]; ok {
			count(c)
		} else {
			jobs = append(jobs, runner.Job{Run: &journal.Header, Input: input})
		}
	}
	if done > 0 {
		observer.Notice("%s has %d of these %d cases already", journal.Name, done, len(inputs))
	}
	observer.Advance(done, len(inputs), "%s", journal.Name)
	return runner.Repeating{Executor: executor}.Execute(ctx, jobs, func(_ runner.Job, c history.Case) error {
		c.Unread = nil
		if err := journal.Append(c); err != nil {
			return err
		}
		count(c)
		if c.Score == nil && failed <= failuresNoticed {
			observer.Notice("seed %d: %s: %s", c.Seed, c.Verdict, c.Message)
		}
		observer.Advance(done, len(inputs), "relative %.3f%%, %d failed", relative/float64(done), failed)
		return nil
	})
}
