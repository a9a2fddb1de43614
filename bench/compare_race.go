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
	folder   *runner.Folder
	field    *stats.Field
	journals [2]*history.Journal
	workers  int
	pool     runner.Executor
	total    int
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
	if err = r.folder.FindTools(ctx); err != nil {
		return result, err
	}
	for i, name := range names {
		if r.journals[i], err = r.folder.Store.Open(name); err != nil {
			return result, err
		}
		defer func() { err = errors.Join(err, r.journals[i].Close()) }()
		if err = requireSameTools(r.folder, r.journals[i].Header); err != nil {
			return result, err
		}
	}
	var end func()
	if r.pool, end, err = options.Executor(ctx, r.folder, r.workers, options.Observer, r.journals[0].Header, r.journals[1].Header); err != nil {
		return result, err
	}
	defer end()
	seeds := chosenSeeds(options.Seeds, func() contest.Seeds { return r.folder.DefaultSeeds(defaultRaceSeeds) })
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
		inputs, err = r.folder.Inputs(ctx, seeds, r.workers)
		return err
	})
	if err != nil {
		return err
	}
	finished := [2]map[uint64]history.Case{finishedOn(r.journals[0].Run, inputs), finishedOn(r.journals[1].Run, inputs)}
	var jobs []runner.Job
	for i, input := range inputs {
		for _, side := range [...]int{i % 2, 1 - i%2} { // neither always goes first
			if _, ok := finished[side][input.Seed]; !ok {
				jobs = append(jobs, runner.Job{Run: &r.journals[side].Header, Input: input})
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
	return runner.Repeating{Executor: r.pool}.Execute(ctx, jobs, func(job runner.Job, c history.Case) error {
		side := slices.IndexFunc(r.journals[:], func(j *history.Journal) bool { return j.Name == job.Run.Name })
		c.Raced, c.Unread = true, nil
		if err := r.journals[side].Append(c); err != nil {
			return err
		}
		r.field.Add(c)
		finished[side][c.Seed] = c
		return advance()
	})
}
