package runner

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
)

// Version is the folder's solver as it is now, with some settings.
type Version struct {
	history.Header
	Program *program.Program
}

// Current describes the solver that was just built. The tools are tried on sample if they have not been; see LearnTools.
// It needs the folder's lock.
func (f *Folder) Current(ctx context.Context, settings Settings, sample Input) (Version, error) {
	order, err := f.Order(ctx, settings)
	if err != nil {
		return Version{}, err
	}
	rewrote, err := f.learnTools(ctx, sample, f.stageBuilt)
	if err == nil && rewrote {
		f.frozen, err = f.Freeze(f.commands())
	}
	if err != nil {
		return Version{}, err
	}
	v := Version{Program: f.frozen, Header: history.Header{
		Started: time.Now(), Minimize: f.Config.Minimizes(), Set: slices.Concat(f.Config.Tuned, settings.Set),
		Solver: f.frozen.Solver, Env: order.Environ(), TimeLimit: max(f.Config.TimeLimit.Duration, settings.Time).Seconds(),
		Fingerprint: f.frozen.Fingerprint(), Tools: f.toolsOf(f.frozen), Mark: f.tried.Mark,
	}}
	v.Asked = history.Conditions{Set: settings.Set, Budget: settings.Budget, Clock: settings.Clock, Target: settings.Target, AimsAtBest: settings.AimsAtBest}
	v.Parts = f.newNames(v.Tools)
	v.Commit, v.Dirty = f.commit(ctx)
	return v, ctx.Err()
}

func (f *Folder) stageBuilt() (*Stage, error) { return f.Stage(f.frozen) }

// git returns what a git command prints. A folder outside git gives nothing, which is no fault.
func (f *Folder) git(ctx context.Context, args ...string) string {
	var out strings.Builder
	_, _ = process.Run(ctx, process.Spec{Words: append([]string{"git"}, args...), Dir: f.Config.Dir, Stdout: &out})
	return strings.TrimSpace(out.String())
}

func (f *Folder) commit(ctx context.Context) (hash string, dirty bool) {
	hash = f.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	return hash, hash != "" && f.git(ctx, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no", ".") != ""
}

// Save stores the version as a record with no lines yet.
func (v Version) Save(store history.Store) error { return store.Create(v.Header, v.Program.Save) }

// sameSettings holds for two records that ask the same of their solver, however a release spelled that.
func sameSettings(a, b history.Header) bool {
	ofA, ofB := orderIn(a.Env), orderIn(b.Env)
	return reflect.DeepEqual(ofA.Request, ofB.Request) && slices.Equal(ofA.Declared, ofB.Declared) && a.Asked.AimsAtBest == b.Asked.AimsAtBest
}

// Key is a hash of the program and the settings.
func (v Version) Key() string {
	return history.Hash(fmt.Appendln(nil, v.Fingerprint, v.Env, v.Repeats))
}

// MayBe is a quick test of whether a record could be of this version.
func (v Version) MayBe(record history.Header) bool {
	isListed := record.Tools != history.Tools{}
	return sameSettings(v.Header, record) && (record.Fingerprint == v.Fingerprint || !isListed)
}

// Changes names what differs between a version and a record. If only the build's products do, it says so, and names nothing.
func (f *Folder) Changes(v Version, store history.Store, record history.Header) ([]string, error) {
	stored, err := f.Objects().Load(store.Folder(record.Name), record.Solver)
	if err != nil {
		return nil, err
	}
	changes := changesBesideInstances(v.Program, stored, record)
	if stored.Unlisted {
		changes = v.Program.ChangesSince(stored, record.Started)
		if !slices.EqualFunc(v.Program.Solver, stored.Solver, func(a, b string) bool { return path.Base(a) == path.Base(b) }) {
			changes = append(changes, "the commands")
		}
	}
	if !sameSettings(v.Header, record) {
		changes = append(changes, "the settings")
	}
	if rebuilt := v.Program.RebuiltProducts(stored); len(changes) == 0 && len(rebuilt) > 0 && !stored.Unlisted {
		f.Notice("warning: the build has made another %s, although no source that yaki knows has changed; the stored program goes on", program.List(rebuilt))
	}
	return changes, nil
}

// ChangesOfProgram names what differs between the folder as it was just built and a record's program.
func (f *Folder) ChangesOfProgram(store history.Store, record history.Header) ([]string, error) {
	stored, err := f.Objects().Load(store.Folder(record.Name), record.Solver)
	if err != nil {
		return nil, err
	}
	changes := changesBesideInstances(f.frozen, stored, record)
	if !f.outsideSolver {
		return changes, nil
	}
	// Another's program shares the folder with the user's own, so only what its command leads to is known to be part of it.
	return slices.DeleteFunc(changes, func(name string) bool {
		entry := cmp.Or(f.frozen.Find(name), stored.Find(name))
		return entry != nil && entry.Owner != program.NamedBySolver && filepath.IsLocal(name)
	}), nil
}

// HasFilesOf reports whether a record's program was frozen from the folder's present files, whatever its commands.
func (f *Folder) HasFilesOf(store history.Store, record history.Header) bool {
	stored, err := f.Objects().Load(store.Folder(record.Name), record.Solver)
	isInFolder := func(name string) bool {
		return filepath.IsLocal(name) && cmp.Or(f.frozen.Find(name), stored.Find(name)) != nil
	}
	return err == nil && !slices.ContainsFunc(changesBesideInstances(f.frozen, stored, record), isInFolder)
}

// changesBesideInstances passes over a file that was stored with a record's program, and has become one of its inputs since.
func changesBesideInstances(now, stored *program.Program, record history.Header) []string {
	isInstance := map[string]bool{}
	for _, listing := range record.Listed {
		isInstance[listing.File] = true
	}
	return slices.DeleteFunc(now.Changes(stored), func(name string) bool { return isInstance[name] })
}

// Restage lays out the program of a record, to go on with it. It needs the folder's lock, and the caller must close the stage.
func (f *Folder) Restage(ctx context.Context, store history.Store, run history.Run) (_ *Stage, err error) {
	stored, err := f.Objects().Load(store.Folder(run.Name), run.Solver)
	if err != nil {
		return nil, err
	}
	f.recallTrial()
	if stored.Unlisted && f.hasScoringTools() {
		if stored, err = f.withTodaysTools(ctx, stored); err != nil {
			return nil, err
		}
		run.Mark = f.tried.Mark
	}
	stage, err := f.Stage(stored)
	if err != nil {
		return nil, err
	}
	stage.Mark, stage.Work = run.Mark, store.WorkFolder(run.Name)
	if err := f.requireSameScores(ctx, stage, store, run); err != nil {
		stage.Close()
		return nil, err
	}
	if changed := f.Objects().ChangedInstalled(stored, stage.Place, run.Started); len(changed) > 0 {
		f.Notice("warning: %s is not stored, and has changed since %q was made", program.List(changed), run.Name)
	}
	return stage, nil
}

// StageOf lays out the program of a record, for work that adds nothing to it. The caller must close the stage.
func (f *Folder) StageOf(store history.Store, name string) (history.Run, *Stage, error) {
	run, err := store.Load(name)
	if err != nil {
		return run, nil, err
	}
	stored, err := f.Objects().Load(store.Folder(name), run.Solver)
	if err != nil {
		return run, nil, err
	}
	stage, err := f.Stage(stored)
	return run, stage, err
}

func (f *Folder) withTodaysTools(ctx context.Context, stored *program.Program) (*program.Program, error) {
	if err := f.FindTools(ctx); err != nil {
		return nil, err
	}
	if err := f.LearnTools(ctx, Input{}); err != nil {
		return nil, err
	}
	return f.Objects().WithTools(stored, f.recipe(program.Commands{Scorer: f.Config.Scorer, Tester: f.Config.Tester}))
}

// requireSameScores refuses to add cases to a run if what it could not store now gives other scores.
func (f *Folder) requireSameScores(ctx context.Context, stage *Stage, store history.Store, run history.Run) error {
	if len(stage.Scorer)+len(stage.Tester) == 0 || len(run.Cases) == 0 {
		return nil
	}
	count := manyWitnesses
	if run.Tools.Rules == f.hashRules() {
		count = fewWitnesses
	}
	found, err := stage.examine(ctx, f.witnessesOf(store, []history.Run{run}, count), 1)
	if err != nil {
		return err
	}
	if found == Differs || found == Unsure && stage.Program.Unlisted && !f.namesSameFiles(run.Header) {
		return usage.Mistake(fmt.Errorf("the scorer or the tester changed since the run %q, or how their words are read, "+
			"so its scores cannot be mixed with new ones; make a new run", run.Name))
	}
	return nil
}
