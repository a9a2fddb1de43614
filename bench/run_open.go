package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

// open finds or makes the run, and its inputs. It needs the folder's lock.
func (r *running) open(ctx context.Context) (err error) {
	r.past = openArchive(r.folder.Config.Dir, r.Observer)
	if own := r.past.standalone(); r.Resume && r.Name == "" && len(own) > 0 {
		r.Name = own[len(own)-1].Name
	}
	named := r.past.headersWhere(func(run history.Header) bool { return run.Name == r.Name })
	if len(named) > 0 && named[0].Entrant != nil {
		return usage.Mistake(fmt.Errorf("%q is part of a benchmark, which `%s` goes on with", r.Name, contest.Command{"yaki", "bench", "--name", named[0].Entrant.Benchmark}))
	}
	if err := r.folder.Expect(expectStored(r.Selection, r.folder.Config.Dir, named...)); err != nil {
		return err
	}
	if r.Resume {
		err = r.resume(ctx)
	} else {
		err = r.begin(ctx)
	}
	if err == nil {
		err = r.work.pin(r.inputs)
	}
	if err != nil {
		return errors.Join(err, r.work.close())
	}
	return nil
}

func (r *running) resume(ctx context.Context) (err error) {
	if len(r.Set) == 0 {
		r.Set = nil
	}
	if !reflect.ValueOf(r.Conditions).IsZero() || r.Solver+r.Note != "" {
		return usage.Mistake(errors.New("a run is resumed with its own settings; leave out --set, --algo, --time, --iters, --clock, --target, --solver and --note"))
	} else if r.Name == "" {
		return usage.Mistake(errors.New("there is no run to resume"))
	}
	if r.run, err = r.work.open(ctx, r.Name); err != nil {
		return err
	}
	if r.IsEmpty() {
		r.inputs, err = r.folder.Inputs(ctx, r.run.PlannedSeeds(), r.Jobs)
	} else {
		r.inputs, err = r.folder.Select(ctx, nil, r.Jobs)
	}
	if err != nil {
		return err
	}
	if r.inputs, err = withListed(r.inputs, true, r.folder, r.work.store, r.run.Header); err != nil {
		return err
	}
	return r.run.grow(ctx, r.planning())
}

func (r *running) planning() planning {
	return planning{folder: r.folder, inputs: r.inputs, repeats: r.Repeats, resumes: r.Resume}
}

// begin builds the solver, and opens a run that this would repeat, or else a new one.
func (r *running) begin(ctx context.Context) error {
	if err := history.CheckName(cmp.Or(r.Name, "unnamed")); err != nil {
		return err
	} else if len(r.past.entrantsOf(r.Name)) > 0 {
		return usage.Mistake(fmt.Errorf("%q is the name of a benchmark; choose another", r.Name))
	}
	version, err := r.build(ctx)
	if err != nil {
		return err
	}
	if err := r.findTwin(ctx, version); err != nil {
		return err
	} else if r.run != nil {
		return r.run.grow(ctx, r.planning())
	}
	r.explainFreshStart(version)
	past := r.past.headersWhere(func(run history.Header) bool { return run.Problem == "" })
	if err := r.folder.Recognise(ctx, &version, past, r.inputs[0], r.Jobs); err != nil {
		return err
	}
	for n := len(r.past.standalone()) + 1; version.Name == "" || r.Name == "" && r.past.store.Has(version.Name); n++ {
		version.Name = fmt.Sprint("run", n)
	}
	if err := version.Save(r.past.store); err != nil {
		return err
	}
	r.run, err = r.work.open(ctx, version.Name)
	return err
}

// build also finds the inputs, as the build may make their generator.
func (r *running) build(ctx context.Context) (version runner.Version, err error) {
	if r.Solver != "" {
		command, err := outsideSolver(r.Solver)
		if err != nil {
			return version, err
		}
		r.folder.UseOutsideSolver(command)
		r.Note = cmp.Or(r.Note, command.String())
	}
	if err := r.folder.Build(ctx); err != nil {
		return version, err
	}
	if r.folder.HasGames(ctx) {
		return version, usage.Mistake(runner.ErrBot)
	} else if r.folder.ScoresItsOwnPlay() {
		r.Notice("warning: this is a bot, so a score is only its own opinion of a position, and says nothing of its strength; see game.Serve")
	}
	if r.inputs, err = r.folder.Select(ctx, func() contest.Seeds { return r.folder.DefaultSeeds(defaultSeedCount) }, r.Jobs); err != nil {
		return version, err
	}
	if version, err = r.folder.Current(ctx, runner.Under(r.Conditions), r.inputs[0]); err != nil {
		return version, err
	}
	version.Name, version.Note = r.Name, process.Printable(r.Note)
	if version.Header, err = r.planning().of(ctx, version.Header); err != nil {
		return version, err
	}
	return version, checkPlan(version.Header, r.inputs, r.Observer)
}

func outsideSolver(written string) (command contest.Command, err error) {
	if err := command.UnmarshalText([]byte(written)); err != nil {
		return nil, usage.Mistake(fmt.Errorf("--solver: %w", err))
	}
	return command, nil
}

// isUnfinishedLike reports whether a run has a version's plan, and has not done it.
func (r *running) isUnfinishedLike(run history.SkimmedRun, version runner.Version) bool {
	return run.Entrant == nil && hasSamePlan(run.Header, version.Header) && hasSameListings(run.Header, version.Header) && run.Tries < len(r.inputs)*run.TriesEach()
}

func hasSameListings(a, b history.Header) bool {
	return slices.EqualFunc(a.Listed, b.Listed, func(a, b history.Listing) bool {
		return a.Input == b.Input && slices.Equal(a.Terms.Assignments(), b.Terms.Assignments())
	})
}

// explainFreshStart names what keeps a repeated command from going on with the latest run.
func (r *running) explainFreshStart(version runner.Version) {
	if r.Name != "" || len(r.past.Runs) == 0 {
		return
	}
	last := r.past.Runs[len(r.past.Runs)-1]
	if !r.isUnfinishedLike(last, version) {
		return
	}
	if changes, err := r.folder.Changes(version, r.past.store, last.Header); err == nil && len(changes) > 0 {
		r.Notice("%s is unfinished, but this is a new run (changed: %s)", last.Name, program.List(changes))
	}
}

// findTwin opens the run of that name, or with no name an unfinished one of the same version and plan, if there is one.
func (r *running) findTwin(ctx context.Context, version runner.Version) error {
	for _, run := range slices.Backward(r.past.Runs) {
		if run.Name != r.Name && (r.Name != "" || !r.isUnfinishedLike(run, version) || !version.MayBe(run.Header)) {
			continue
		}
		changes, err := r.folder.Changes(version, r.past.store, run.Header)
		if err == nil && len(changes) > 0 {
			err = usage.Mistake(fmt.Errorf("the run %q was made with another source or settings (changed: %s); "+
				"choose a new name, go on with its own solver by --resume, or remove it with `yaki runs rm`", run.Name, program.List(changes)))
		}
		if err == nil {
			r.run, err = r.work.open(ctx, run.Name)
		}
		// An unnamed twin that is running in another process is left to it.
		if err == nil || r.Name != "" {
			return err
		}
	}
	return nil
}
