package bench

import (
	"context"
	"errors"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/usage"
)

const (
	defaultRaceSeeds = 1000
	// Inputs are generated this many at a time, as most races end early.
	raceBatch = 100
)

var errDecided = errors.New("the race is decided")

type racer struct {
	CompareOptions
	workload
	field   *stats.Field
	workers int
	pool    runner.Executor
	total   int
	// hasRun says that the race has added a case.
	hasRun bool
	// pairs grows in the order of the inputs, whichever case ends first, so that a quick
	// outcome cannot jump the queue.
	pairs []stats.Pair
}

func race(ctx context.Context, dir string, a, b history.Run, field *stats.Field, options CompareOptions) (result stats.Comparison, err error) {
	if a.Name == b.Name {
		return result, usage.Mistake(errors.New("a run cannot race itself"))
	} else if a.Entrant != nil || b.Entrant != nil {
		return result, usage.Mistake(errors.New("a benchmark's runs do not race; `yaki bench --name` gives them more inputs or repeats"))
	}
	r := &racer{CompareOptions: options, field: field}
	defer func() { err = errors.Join(err, r.close()) }()
	if err := r.openBoth(ctx, dir, a.Header, b.Header); err != nil {
		return result, err
	}
	pool, end, err := r.executor(ctx, r.Machines, r.workers)
	if err != nil {
		return result, err
	}
	defer end()
	r.pool = pool
	err = r.runAll(ctx)
	switch {
	case ctx.Err() != nil:
		options.Notice("interrupted; the finished cases are kept")
	case errors.Is(err, errDecided):
	case err != nil:
		return result, err
	case !r.hasRun:
		options.Notice("both runs have all these inputs already, so there is nothing to race on")
		return field.CompareRuns(a, b, options.Scoring), nil
	}
	return field.Compare(a.Name, b.Name, r.pairs, options.Scoring, stats.Anytime), nil
}

func (r *racer) openBoth(ctx context.Context, dir string, a, b history.Header) (err error) {
	if r.folder, err = runner.Open(dir); err != nil {
		return err
	}
	if r.workers, err = runner.Jobs(r.Observer, r.Jobs, r.folder.Config.Jobs); err != nil {
		return err
	}
	r.folder.Observer, r.store = r.Observer, history.In(r.folder.Config.Dir)
	if err := r.folder.Expect(expectStored(r.Selection, r.folder.Config.Dir, a, b)); err != nil {
		return err
	}
	return r.folder.Exclusively(ctx, func() (err error) {
		if _, err = r.open(ctx, a.Name); err == nil {
			_, err = r.open(ctx, b.Name)
		}
		return err
	})
}

// instances returns those that are asked for, or else those of the folder and the runs. Each is as the runs have it.
func (r *racer) instances() ([]runner.Input, error) {
	asked, err := r.folder.Instances()
	if err != nil || len(r.Seeds) > 0 {
		return nil, err
	}
	isAsked := map[string]bool{}
	for _, input := range asked {
		isAsked[input.Instance] = true
	}
	all, err := withListed(asked, true, r.folder, r.store, r.runs[0].Header, r.runs[1].Header)
	return slices.DeleteFunc(all, func(input runner.Input) bool { return !r.IsEmpty() && !isAsked[input.Instance] }), err
}

// runAll races on instances if there are any, and else on seeds.
func (r *racer) runAll(ctx context.Context) error {
	named, err := r.instances()
	if err != nil {
		return err
	} else if len(named) > 0 {
		r.total = len(named)
		return r.runBatch(ctx, func() ([]runner.Input, error) { return named, nil })
	}
	seeds := contest.ChooseSeeds(r.Seeds, func() contest.Seeds { return r.folder.DefaultSeeds(defaultRaceSeeds) })
	r.total = len(seeds)
	for batch := range slices.Chunk(seeds, raceBatch) {
		if err := r.runBatch(ctx, func() ([]runner.Input, error) { return r.folder.Inputs(ctx, batch, r.workers) }); err != nil {
			return err
		}
	}
	return nil
}

// prepare makes inputs, and gives both runs their terms and their files. It needs the folder's lock.
func (r *racer) prepare(ctx context.Context, find func() ([]runner.Input, error)) ([]runner.Input, error) {
	inputs, err := find()
	if err != nil {
		return nil, err
	}
	if inputs[0].Instance == "" { // seeds have no terms here, and need no listing
		return inputs, r.pin(inputs)
	}
	for _, run := range r.runs {
		if err := run.grow(ctx, planning{folder: r.folder, inputs: inputs, resumes: true}); err != nil {
			return nil, err
		}
	}
	return inputs, r.pin(inputs)
}

func (r *racer) runBatch(ctx context.Context, find func() ([]runner.Input, error)) error {
	var waiting []runner.Input
	err := r.folder.Exclusively(ctx, func() (err error) {
		waiting, err = r.prepare(ctx, find)
		return err
	})
	if err != nil {
		return err
	}
	jobs, finished := r.owed(waiting)
	tries := [2]map[string][]history.Case{{}, {}}
	for side := range tries {
		for _, try := range finished[side] {
			tries[side][try.Name()] = append(tries[side][try.Name()], try)
		}
	}
	isWhole := func(side int, name string) bool { return len(tries[side][name]) == r.runs[side].TriesEach() }
	advance := func() error {
		before := len(r.pairs)
		for ; len(waiting) > 0; waiting = waiting[1:] {
			name := waiting[0].Case().Name()
			if !isWhole(0, name) || !isWhole(1, name) {
				break
			}
			r.pairs = append(r.pairs, stats.Pair{A: history.Gather(tries[0][name])[0], B: history.Gather(tries[1][name])[0]})
		}
		if len(r.pairs) == before {
			return nil
		}
		return r.decide()
	}
	if err := advance(); err != nil {
		return err
	}
	return r.pool.Execute(ctx, jobs, func(job runner.Job, try history.Case) error {
		try.Raced, r.hasRun = true, true
		if err := r.record(job, try); err != nil {
			return err
		}
		side, name := job.Index, try.Name()
		tries[side][name] = append(tries[side][name], try)
		if isWhole(side, name) {
			r.field.Add(history.Merge(tries[side][name]))
		}
		return advance()
	})
}

// decide returns errDecided once the answer is clear.
func (r *racer) decide() error {
	so := r.field.Decide(r.pairs, r.Scoring, stats.Anytime)
	r.Advance(len(r.pairs), r.total, "%d wins, %d losses", so.Wins, so.Losses)
	if so.Verdict != stats.Unclear {
		return errDecided
	}
	return nil
}
