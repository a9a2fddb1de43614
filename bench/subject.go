package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/runner"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

// attempt is one run whose score is all that matters.
type attempt struct {
	runner.Settings
	input runner.Input
	// random seeds the solver.
	random uint64
}

// subject is a solver that can be run with any settings: a built-in problem's, or
// a contest folder's.
type subject struct {
	params   []solver.Param
	minimize bool
	// budget is the solver's own. It is zero if yaki cannot change it.
	budget time.Duration
	// folder is nil for a built-in problem.
	folder *runner.Folder
	// pool judges a folder's jobs. It starts as this machine's.
	pool runner.Executor
	// seeds returns up to count default seeds.
	seeds  func(count int) contest.Seeds
	inputs func(seeds contest.Seeds) ([]runner.Input, error)
	// hold freezes the solver, and opens the record of its attempts for a purpose.
	// It must come before try.
	hold func(base runner.Settings, purpose string, fresh bool) (*history.Journal, error)
	// optionsUsed solves once, and returns the values that the searches were given or chose.
	optionsUsed func(context.Context, runner.Input, runner.Settings) map[string]float64
	// try calls finished with the index of each attempt, one call at a time.
	try func(ctx context.Context, attempts []attempt, finished func(int, Case) error) error
}

func openSubject(ctx context.Context, problem, dir string, workers int) (*subject, error) {
	if problem == "" {
		return folderSubject(ctx, cmp.Or(dir, "."), workers)
	}
	return builtInSubject(problem, workers)
}

// openRecord opens the run that has a fingerprint for its name, or makes it.
func openRecord(store history.Store, name string, fresh bool, create func() error) (*history.Journal, error) {
	if fresh && store.Has(name) {
		if err := store.Remove(name); err != nil {
			return nil, err
		}
	}
	if !store.Has(name) {
		if err := create(); err != nil {
			return nil, err
		}
	}
	return store.Open(name)
}

func tuningStore(dir string) history.Store {
	return history.Store{Dir: filepath.Join(dir, ".yaki", "tune")}
}

func folderSubject(ctx context.Context, dir string, workers int) (*subject, error) {
	folder, err := runner.Open(dir)
	if err == nil {
		err = folder.Exclusively(ctx, func() error { return folder.Build(ctx) })
	}
	if err != nil {
		return nil, err
	}
	folder.Store = tuningStore(folder.Config.Dir)
	s := &subject{
		params: folder.Params(ctx), minimize: folder.Config.Objective == "min", folder: folder,
		pool:   runner.Pool{Folder: folder, Workers: workers},
		budget: time.Duration(folder.Describe(ctx).Seconds * float64(time.Second)),
	}
	s.seeds = func(count int) contest.Seeds {
		seeds := folder.DefaultSeeds(count)
		return seeds[:min(len(seeds), count)]
	}
	s.inputs = func(seeds contest.Seeds) (inputs []runner.Input, err error) {
		err = folder.Exclusively(ctx, func() (err error) {
			inputs, err = folder.Inputs(ctx, seeds, workers)
			return err
		})
		return inputs, err
	}
	s.optionsUsed = func(ctx context.Context, input runner.Input, settings runner.Settings) map[string]float64 {
		return folderOptionsUsed(ctx, folder.Config, input, settings)
	}
	var frozen history.Header
	s.hold = func(base runner.Settings, purpose string, fresh bool) (journal *history.Journal, err error) {
		err = folder.Exclusively(ctx, func() error {
			version, err := folder.Current(ctx, base)
			if err != nil {
				return err
			}
			version.Name = purpose + "-" + version.Fingerprint
			frozen = version.Header
			journal, err = openRecord(folder.Store, version.Name, fresh, func() error { return version.Save(folder.Store) })
			return err
		})
		return journal, err
	}
	s.try = func(ctx context.Context, attempts []attempt, finished func(int, Case) error) (err error) {
		jobs := make([]runner.Job, len(attempts))
		for i, a := range attempts {
			header := frozen
			if header.Env, err = folder.Environment(ctx, a.Settings); err != nil {
				return err
			}
			header.Env, header.TimeLimit = append(header.Env, fmt.Sprint("YAKI_SEED=", a.random)), max(header.TimeLimit, a.Time.Seconds())
			jobs[i] = runner.Job{Run: &header, Input: a.input, Discard: true, Index: i}
		}
		return s.pool.Execute(ctx, jobs, func(job runner.Job, c Case) error { return finished(job.Index, c) })
	}
	return s, nil
}

func builtInSubject(name string, workers int) (*subject, error) {
	b, err := findBuiltIn(name, nil)
	if err != nil {
		return nil, err
	}
	s := &subject{params: b.problem.Params(), minimize: b.problem.Minimize, budget: b.problem.TimeLimit}
	s.seeds = func(count int) contest.Seeds { return firstSeeds(uint64(count)) }
	s.inputs, s.optionsUsed = b.generated, b.optionsUsed
	s.hold = func(base runner.Settings, purpose string, fresh bool) (*history.Journal, error) {
		// Another build of yaki may solve differently.
		program, err := os.Executable()
		if err == nil {
			program, err = history.HashFile(program)
		}
		if err = errors.Join(err, usage.Mistake(contest.CheckSettings(s.params, base.Set...))); err != nil {
			return nil, err
		}
		store := history.Store{Dir: cacheDir("tune")}
		header := history.Header{Name: purpose + "-" + history.Hash(fmt.Append(nil, name, base, program)), Started: time.Now()}
		return openRecord(store, header.Name, fresh, func() error { return store.Create(header, func(string) error { return nil }) })
	}
	s.try = func(ctx context.Context, attempts []attempt, finished func(int, Case) error) error {
		var oneAtATime sync.Mutex
		return runner.Each(ctx, len(attempts), workers, func(ctx context.Context, i, _ int) error {
			a := attempts[i]
			c, _, err := b.solve(ctx, a.input, a.Settings, a.random)
			if late := a.Time + a.Time/4 + 200*time.Millisecond; a.Iters <= 0 && c.Seconds > late.Seconds() {
				c.Verdict, c.Score, c.Message = history.TimeExceeded, nil, fmt.Sprintf("took %.2f s", c.Seconds)
			}
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			return finished(i, c)
		})
	}
	return s, nil
}

// with returns settings with further assignments, which win.
func with(base runner.Settings, set ...string) runner.Settings {
	base.Set = slices.Concat(base.Set, set)
	return base
}
