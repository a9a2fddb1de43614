package subject

import (
	"context"
	"errors"
	"slices"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/usage"
)

const recordPrefix = "tune-"

// requireScores refuses a solver whose scores cannot be ranked.
func (f *Folder) requireScores(ctx context.Context) error {
	if f.folder.HasGames(ctx) {
		return usage.Mistake(runner.ErrBot)
	} else if f.folder.ScoresItsOwnPlay() {
		return usage.Mistake(errors.New("this is a bot, and its own opinion of a position is no score; call game.Serve in main, or set a referee, so that games can be played"))
	}
	return f.folder.Config.RequireObjective()
}

// ForRuns implements Subject.
func (f *Folder) ForRuns(ctx context.Context) (*runner.Folder, error) {
	f.mayLeaveObjects = true
	return f.folder, f.requireScores(ctx)
}

// withVersion does work on the solver as it was built, under the folder's lock.
func (f *Folder) withVersion(ctx context.Context, base runner.Settings, sample runner.Input, work func(runner.Version) error) error {
	if err := f.requireScores(ctx); err != nil {
		return err
	}
	f.pinned = map[runner.Input]runner.Input{}
	return f.folder.Exclusively(ctx, func() error {
		version, err := f.folder.Current(ctx, base, sample)
		if err != nil {
			return err
		}
		return work(version)
	})
}

// Freeze implements Subject.
func (f *Folder) Freeze(ctx context.Context, base runner.Settings, sample runner.Input) error {
	return f.withVersion(ctx, base, sample, func(version runner.Version) (err error) {
		if f.unrecorded, err = f.folder.Own().NewScratch(); err != nil {
			return err
		}
		f.record = f.unrecorded.Path
		if err := version.Program.Save(f.record); err != nil {
			return err
		}
		f.stage, err = f.folder.Stage(version.Program)
		return err
	})
}

// Record implements Subject. The records of other versions stay as they are.
func (f *Folder) Record(ctx context.Context, base runner.Settings, sample runner.Input, fresh bool) (store history.Store, name string, err error) {
	store = history.Store{Dir: f.folder.Own().Tunings()}
	err = f.withVersion(ctx, base, sample, func(version runner.Version) error {
		header, err := f.findRecord(store, version, fresh)
		if err != nil {
			return err
		}
		name, f.record = header.Name, store.Folder(header.Name)
		f.stage, err = f.folder.Restage(ctx, store, history.Run{Header: header})
		return err
	})
	return store, name, err
}

// findRecord returns the header of the version's record, which it makes if there is none.
func (f *Folder) findRecord(store history.Store, version runner.Version, fresh bool) (history.Header, error) {
	records := store.Headers()
	for _, record := range slices.Backward(records) {
		if !version.MayBe(record) {
			continue
		}
		// One that cannot be read is left alone.
		if changes, err := f.folder.Changes(version, store, record); err != nil || len(changes) > 0 {
			continue
		}
		if !fresh {
			return record, nil
		}
		if err := store.Remove(record.Name); err != nil {
			return record, err
		}
	}
	if last := len(records) - 1; last >= 0 && !fresh {
		if changes, err := f.folder.Changes(version, store, records[last]); err == nil {
			f.options.Notice("this tuning starts anew, and the last one's runs stay on record; changed: %s", program.List(changes))
		}
	}
	version.Name = recordPrefix + version.Key()
	return version.Header, version.Save(store)
}

// Share implements Subject.
func (f *Folder) Share(ctx context.Context, machines cluster.Machines) (end func(), err error) {
	f.executor, end, err = machines.Executor(ctx, f.folder, f.options.Workers, f.stage)
	return end, err
}

// pin stores the inputs that are new, so that they cannot change under the attempts.
func (f *Folder) pin(ctx context.Context, attempts []Attempt) error {
	var fresh []runner.Input
	for _, a := range attempts {
		if _, known := f.pinned[a.Input]; !known && f.pinned != nil {
			f.pinned[a.Input] = a.Input
			fresh = append(fresh, a.Input)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	pinned := slices.Clone(fresh)
	if err := f.folder.Exclusively(ctx, func() error { return f.folder.Pin(pinned, f.record) }); err != nil {
		return err
	}
	for i, input := range fresh {
		if pinned[i].Hash != input.Hash {
			return errors.New(usage.ShortPath(input.Path) + " has changed since the command began")
		}
		f.pinned[input] = pinned[i]
	}
	return nil
}

// Try implements Subject.
func (f *Folder) Try(ctx context.Context, attempts []Attempt, finished func(int, history.Case) error) error {
	if err := f.pin(ctx, attempts); err != nil {
		return err
	}
	jobs := make([]runner.Job, len(attempts))
	for i, a := range attempts {
		order, err := a.order(ctx, f.folder)
		if err != nil {
			return err
		}
		limit := max(f.folder.Config.TimeLimit.Duration, order.Time) + f.grace
		jobs[i] = runner.Job{Stage: f.stage, Env: order.Environ(), TimeLimit: limit, Input: a.Input, Index: i}
		if pinned, found := f.pinned[a.Input]; found {
			jobs[i].Input = pinned
		}
	}
	return runner.Careful{Executor: f.executor, Folder: f.folder}.Execute(ctx, jobs, func(job runner.Job, c history.Case) error {
		return finished(job.Index, c)
	})
}
