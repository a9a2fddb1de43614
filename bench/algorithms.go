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
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/yakidir"
)

// AlgorithmOptions configures a benchmark.
type AlgorithmOptions struct {
	// Problem names a built-in problem. Empty means the solver in Dir, which also keeps a benchmark that has a name.
	Problem, Dir string
	// Name stores the benchmark, or goes on with the one that has it. What the other options leave out is then as before.
	Name string
	// Resume goes on with the stored programs, instances and settings, although they have changed.
	Resume bool
	// Drop names instances to leave out from now on.
	Drop []string
	// Algos defaults to all that the solver has.
	Algos []string
	// Vary holds entries such as width=10,100. Every combination is ranked.
	Vary []string
	// Rivals holds further programs, as name=command.
	Rivals []string
	// Repeats is how many solver seeds each input gets.
	Repeats int
	// Selection defaults to the folder's instances, or else ten seeds.
	runner.Selection
	// Conditions have 300 ms for each case, unless they or an instance's table give a budget.
	history.Conditions
	Jobs int
	// Page asks for an HTML report.
	Page bool
	cluster.Machines
	observe.Observer
}

// benchmark is a comparison of algorithms at work. Each algorithm is a run.
type benchmark struct {
	AlgorithmOptions
	workload
	subject subject.Subject
	// stored has the runs that it had before, oldest first.
	stored []history.Header
	inputs []runner.Input
}

// Algorithms runs several algorithms on the same cases and budget, and ranks them.
func Algorithms(ctx context.Context, options AlgorithmOptions) (_ Ranking, err error) {
	b := &benchmark{AlgorithmOptions: options}
	b.Dir = cmp.Or(b.Dir, ".")
	if err := cmp.Or(b.Check(), b.recall()); err != nil {
		return Ranking{}, err
	}
	if err := b.openSubject(ctx); err != nil {
		return Ranking{}, err
	}
	defer b.subject.Close()
	b.store = history.In(b.folder.Config.Dir)
	if b.Name == "" {
		scratch, err := b.folder.Own().NewScratch()
		if err != nil {
			return Ranking{}, err
		}
		defer scratch.Remove()
		b.store = history.Store{Dir: scratch.Path}
	}
	if err := b.enter(ctx); err != nil {
		return Ranking{}, errors.Join(err, b.abandon())
	}
	executor, end, err := b.executor(ctx, b.Machines, b.Jobs)
	if err != nil {
		return Ranking{}, errors.Join(err, b.abandon())
	}
	err = b.runAll(ctx, executor)
	end()
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return b.conclude(err)
}

func (b *benchmark) openSubject(ctx context.Context) (err error) {
	configured := 0
	if config, err := contest.Load(b.Dir); err == nil && b.Problem == "" {
		configured = config.Jobs
	}
	if b.Jobs, err = jobsUnder(b.Conditions, b.Observer, b.Jobs, configured); err != nil {
		return err
	}
	options := subject.Options{Problem: b.Problem, Dir: b.Dir, Selection: expectStored(b.Selection, b.Dir, b.stored...), Workers: b.Jobs, Observer: b.Observer}
	options.StoresRuns = b.Name != ""
	if b.subject, err = subject.Open(ctx, options); err != nil {
		return err
	}
	if b.folder, err = b.subject.ForRuns(ctx); err != nil {
		b.subject.Close()
	}
	return err
}

func (b *benchmark) runAll(ctx context.Context, executor runner.Executor) error {
	jobs, finished := b.owed(b.inputs)
	done, status := len(slices.Concat(finished...)), fmt.Sprintf("%s, %s each", sizeOf(len(b.runs), len(b.inputs)), budgetOf(b.runs[0].Header))
	total, failing := done+len(jobs), map[int]bool{}
	if done > 0 && done < total {
		b.Notice("%s has %d of its %d results already", b.Name, done, total)
	}
	b.Advance(done, total, "%s", status)
	return executor.Execute(ctx, jobs, func(job runner.Job, try history.Case) error {
		if err := b.record(job, try); err != nil {
			return err
		}
		if try.Score == nil && !failing[job.Index] {
			failing[job.Index] = true
			b.Notice("%s fails, first on %s: %s: %s", b.runs[job.Index].Title(), try.TitleOfTry(), try.Verdict, try.Message)
		}
		done++
		b.Advance(done, total, "%s", status)
		return nil
	})
}

// conclude closes the runs and ranks them. cut is why the work ended early, if it did.
func (b *benchmark) conclude(cut error) (Ranking, error) {
	var names []string
	for _, run := range b.runs {
		names = append(names, run.Name)
	}
	cut = errors.Join(cut, b.close())
	shelves := &archive{store: b.store, folder: b.folder}
	if b.Problem == "" {
		shelves.config = b.folder.Config
	}
	runs, err := shelves.load(names...)
	if err != nil {
		return Ranking{}, errors.Join(cut, err)
	}
	field := shelves.fieldAmong(runs)
	records := recordsOf(b.store, field, runs)
	cut = errors.Join(cut, keepRecords(records, b.keeperOfRecords(), b.Observer))
	for _, run := range runs {
		cut = errors.Join(cut, b.trim(run, field))
	}
	if cut != nil && b.Name != "" {
		return Ranking{}, fmt.Errorf("%w; the finished cases are kept, and `%s` goes on", cut, contest.Command{"yaki", "bench", "--name", b.Name})
	} else if cut != nil {
		return Ranking{}, cut
	}
	warnOfOddBests(field, runs, b.Observer)
	noteUntargeted(runs, b.Observer)
	ranking := shelves.rank(field, runs, records)
	if b.Page {
		noteMissingCurves(runs, b.Observer)
		var report page.Page
		report, err = shelves.render(shelves.benchmarkPage(field, runs))
		ranking.Page = report.HTML
	}
	return ranking, err
}

// keeperOfRecords is the user's cache where there is no folder of the benchmark's own.
func (b *benchmark) keeperOfRecords() yakidir.Dir {
	if b.Problem != "" && b.Name == "" {
		return yakidir.Cache()
	}
	return b.folder.Own()
}
