package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// openRun is a stored run that can take further cases.
type openRun struct {
	*history.Journal[history.Case]
	folder *runner.Folder
	store  history.Store
	stage  *runner.Stage
}

// reopen takes hold of a run, and lays out its program. It needs the folder's lock.
func reopen(ctx context.Context, folder *runner.Folder, name string) (*openRun, error) {
	store := history.In(folder.Config.Dir)
	journal, err := store.Open(name)
	if err != nil {
		return nil, err
	}
	stage, err := folder.Restage(ctx, store, history.Run{Header: journal.Header, Cases: journal.Lines})
	if err != nil {
		return nil, errors.Join(err, journal.Close())
	}
	return &openRun{journal, folder, store, stage}, nil
}

// pin needs the folder's lock.
func (r *openRun) pin(inputs []runner.Input) error {
	return r.folder.Pin(inputs, r.store.Folder(r.Name))
}

func (r *openRun) jobOn(input runner.Input) runner.Job {
	return r.stage.JobOf(r.Header, input, r.store.Shelf(r.Name, input.Seed))
}

func (r *openRun) add(c history.Case) error {
	c.Unread = nil // which only tunings need
	return r.Append(c)
}

func (r *openRun) close() error {
	r.stage.Close()
	return r.Close()
}

// finishedOn maps each input that has a result among some cases, by seed, to that result.
func finishedOn(cases []history.Case, inputs []runner.Input) map[uint64]history.Case {
	hashes, finished := map[uint64]string{}, map[uint64]history.Case{}
	for _, input := range inputs {
		hashes[input.Seed] = input.Hash
	}
	for _, c := range cases {
		if hashes[c.Seed] == c.Input {
			finished[c.Seed] = c
		}
	}
	return finished
}

func seedsOf(header history.Header) (seeds contest.Seeds) {
	_ = seeds.UnmarshalText([]byte(header.Seeds)) // if damaged, no seeds are owed
	return seeds
}

// open finds or makes the run, and its inputs. It needs the folder's lock.
func (r *running) open(ctx context.Context) (err error) {
	r.past = openArchive(r.folder.Config.Dir, r.Observer)
	if r.Resume {
		err = r.resume(ctx)
	} else {
		err = r.begin(ctx)
	}
	if err == nil {
		err = r.run.pin(r.inputs)
	}
	if err != nil && r.run != nil {
		return errors.Join(err, r.run.close())
	}
	return err
}

func (r *running) resume(ctx context.Context) (err error) {
	if len(r.Set) > 0 || r.Budget != (trace.Budget{}) || r.Repeats > 1 || r.Solver+r.Note != "" {
		return usage.Mistake(errors.New("a run is resumed with its own settings; leave out --set, --algo, --time, --iters, --repeats, --solver and --note"))
	}
	if r.Name == "" && len(r.past.Runs) == 0 {
		return usage.Mistake(errors.New("there is no run to resume"))
	} else if r.Name == "" {
		r.Name = r.past.Runs[len(r.past.Runs)-1].Name
	}
	if r.run, err = reopen(ctx, r.folder, r.Name); err != nil {
		return err
	}
	r.inputs, err = r.folder.Inputs(ctx, contest.ChooseSeeds(r.Seeds, func() contest.Seeds { return seedsOf(r.run.Header) }), r.Jobs)
	return err
}

// begin builds the solver, and opens a run that this would repeat, or else a new one.
func (r *running) begin(ctx context.Context) error {
	if err := history.CheckName(cmp.Or(r.Name, "unnamed")); err != nil {
		return err
	}
	version, err := r.build(ctx)
	if err != nil {
		return err
	}
	if err := r.findTwin(ctx, version); err != nil || r.run != nil {
		return err
	}
	r.explainFreshStart(version)
	var past []history.Header
	for _, run := range r.past.Runs {
		past = append(past, run.Header)
	}
	if err := r.folder.Recognise(ctx, &version, past, r.inputs[0], r.Jobs); err != nil {
		return err
	}
	for n := len(past) + 1; version.Name == "" || r.Name == "" && r.past.store.Has(version.Name); n++ {
		version.Name = fmt.Sprint("run", n)
	}
	if err := version.Save(r.past.store); err != nil {
		return err
	}
	r.run, err = reopen(ctx, r.folder, version.Name)
	return err
}

// build also finds the inputs, as the build may make their generator.
func (r *running) build(ctx context.Context) (version runner.Version, err error) {
	if r.Solver != "" {
		var command contest.Command
		if err := command.UnmarshalText([]byte(r.Solver)); err != nil {
			return version, usage.Mistake(fmt.Errorf("--solver: %w", err))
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
	seeds := contest.ChooseSeeds(r.Seeds, func() contest.Seeds { return r.folder.DefaultSeeds(defaultSeedCount) })
	if r.inputs, err = r.folder.Inputs(ctx, seeds, r.Jobs); err != nil {
		return version, err
	}
	version, err = r.folder.Current(ctx, runner.Settings{Set: r.Set, Budget: r.Budget, Repeats: r.Repeats}, r.inputs[0])
	version.Name, version.Seeds, version.Note = r.Name, seeds.String(), process.Printable(r.Note)
	return version, err
}

// explainFreshStart names what keeps a repeated command from going on with the latest run.
func (r *running) explainFreshStart(version runner.Version) {
	if r.Name != "" || len(r.past.Runs) == 0 {
		return
	}
	last := r.past.Runs[len(r.past.Runs)-1]
	if last.Seeds != version.Seeds || len(last.Briefs) >= len(r.inputs) {
		return
	}
	if changes, err := r.folder.Changes(version, r.past.store, last.Header); err == nil && len(changes) > 0 {
		r.Notice("%s is unfinished, but this is a new run (changed: %s)", last.Name, program.List(changes))
	}
}

// findTwin opens the run of that name, or with no name an unfinished one of the same version and seeds, if there is one.
func (r *running) findTwin(ctx context.Context, version runner.Version) error {
	for _, run := range slices.Backward(r.past.Runs) {
		isUnfinished := run.Seeds == version.Seeds && len(run.Briefs) < len(r.inputs) && version.MayBe(run.Header)
		if run.Name != r.Name && (r.Name != "" || !isUnfinished) {
			continue
		}
		changes, err := r.folder.Changes(version, r.past.store, run.Header)
		if err == nil && len(changes) > 0 {
			err = usage.Mistake(fmt.Errorf("the run %q was made with another source or settings (changed: %s); "+
				"choose a new name, go on with its own solver by --resume, or remove it with `yaki runs rm`", run.Name, program.List(changes)))
		}
		if err == nil {
			r.run, err = reopen(ctx, r.folder, run.Name)
		}
		// An unnamed twin that is running in another process is left to it.
		if err == nil || r.Name != "" {
			return err
		}
	}
	return nil
}
