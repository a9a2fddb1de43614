package bench

import (
	"cmp"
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
	folder  *runner.Folder
	field   *stats.Field
	sides   [2]*openRun
	workers int
	pool    runner.Executor
	total   int
	// pairs grows in order of seed, whichever case ends first, so that a quick
	// outcome cannot jump the queue.
	pairs []stats.Pair
}

func race(ctx context.Context, dir string, names [2]string, field *stats.Field, options CompareOptions) (result stats.Comparison, err error) {
	if names[0] == names[1] {
		return result, usage.Mistake(errors.New("a run cannot race itself"))
	}
	r := &racer{CompareOptions: options, field: field}
	if r.folder, err = runner.Open(dir); err != nil {
		return result, err
	}
	if r.workers, err = runner.Jobs(options.Observer, options.Jobs, r.folder.Config.Jobs); err != nil {
		return result, err
	}
	r.folder.Observer = options.Observer
	for i, name := range names {
		err = r.folder.Exclusively(ctx, func() (err error) {
			r.sides[i], err = reopen(ctx, r.folder, name)
			return err
		})
		if err != nil {
			return result, err
		}
		defer func() { err = errors.Join(err, r.sides[i].close()) }()
	}
	executor, end, err := options.Executor(ctx, r.folder, r.workers, r.sides[0].stage, r.sides[1].stage)
	if err != nil {
		return result, err
	}
	defer end()
	r.pool = runner.Repeating{Executor: runner.Careful{Executor: executor, Folder: r.folder}}
	seeds := contest.ChooseSeeds(options.Seeds, func() contest.Seeds { return r.folder.DefaultSeeds(defaultRaceSeeds) })
	r.total = len(seeds)
	for batch := range slices.Chunk(seeds, raceBatch) {
		if err = r.runBatch(ctx, batch); err != nil {
			break
		}
	}
	if ctx.Err() != nil {
		options.Notice("interrupted; the finished cases are kept")
	} else if err != nil && !errors.Is(err, errDecided) {
		return result, err
	}
	return field.Compare(names[0], names[1], r.pairs, options.Scoring, stats.Anytime), nil
}

func (r *racer) runBatch(ctx context.Context, seeds contest.Seeds) error {
	var inputs []runner.Input
	err := r.folder.Exclusively(ctx, func() (err error) {
		if inputs, err = r.folder.Inputs(ctx, seeds, r.workers); err != nil {
			return err
		}
		return cmp.Or(r.sides[0].pin(inputs), r.sides[1].pin(inputs))
	})
	if err != nil {
		return err
	}
	finished := [2]map[uint64]history.Case{finishedOn(r.sides[0].Lines, inputs), finishedOn(r.sides[1].Lines, inputs)}
	var jobs []runner.Job
	for i, input := range inputs {
		for _, side := range [...]int{i % 2, 1 - i%2} { // neither always goes first
			if _, ok := finished[side][input.Seed]; !ok {
				jobs = append(jobs, r.sides[side].jobOn(input))
			}
		}
	}
	advance := func() error {
		before := len(r.pairs)
		for ; len(inputs) > 0; inputs = inputs[1:] {
			a, hasA := finished[0][inputs[0].Seed]
			b, hasB := finished[1][inputs[0].Seed]
			if !hasA || !hasB {
				break
			}
			r.pairs = append(r.pairs, stats.Pair{A: a, B: b})
		}
		if len(r.pairs) == before {
			return nil
		}
		so := r.field.Decide(r.pairs, r.Scoring, stats.Anytime)
		r.Advance(len(r.pairs), r.total, "%d wins, %d losses", so.Wins, so.Losses)
		if so.Verdict != stats.Unclear {
			return errDecided
		}
		return nil
	}
	if err := advance(); err != nil {
		return err
	}
	return r.pool.Execute(ctx, jobs, func(job runner.Job, c history.Case) error {
		side := slices.IndexFunc(r.sides[:], func(run *openRun) bool { return run.stage == job.Stage })
		c.Raced = true
		if err := r.sides[side].add(c); err != nil {
			return err
		}
		r.field.Add(c)
		finished[side][c.Seed] = c
		return advance()
	})
}
