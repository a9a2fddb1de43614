package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/solver/trace"
)

// observedLimit is far beyond what counting or watching adds to a run.
const observedLimit = 10 * time.Minute

// Folder is the solver of a contest folder.
type Folder struct {
	// Executor judges the attempts. It starts as this machine.
	Executor runner.Executor

	options Options
	folder  *runner.Folder
	facts   Facts
	frozen  history.Header
	scratch string
	grace   time.Duration
	// plain is the build of the Go package, once it is needed.
	plain string
}

// TuningStore holds the records of a folder's tunings.
func TuningStore(dir string) history.Store {
	return history.Store{Dir: filepath.Join(dir, ".yaki", "tune")}
}

func openFolder(ctx context.Context, options Options) (_ Subject, err error) {
	f, open := &Folder{options: options}, runner.Open
	if options.FromSource {
		open = runner.OpenSource
	}
	if f.folder, err = open(cmp.Or(options.Dir, ".")); err != nil {
		return nil, err
	}
	if f.scratch, err = os.MkdirTemp("", "yaki-subject"); err != nil {
		return nil, err
	}
	config := f.folder.Config
	f.folder.Observer, f.folder.Store = options.Observer, TuningStore(config.Dir)
	if options.FromSource {
		err = f.folder.BuildTools(ctx)
	}
	if err == nil {
		err = f.folder.Exclusively(ctx, func() error { return f.build(ctx) })
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	f.Executor = runner.Pool{Folder: f.folder, Workers: options.Workers}
	f.facts = Facts{
		Name: filepath.Base(config.Dir), Params: f.folder.Params(ctx), Minimize: config.Objective == "min", Folder: f.folder,
		Budget: time.Duration(f.folder.Describe(ctx).Seconds * float64(time.Second)),
	}
	return f, nil
}

func (f *Folder) build(ctx context.Context) error {
	if !f.options.FromSource {
		return f.folder.Build(ctx)
	}
	if err := f.buildPlain(ctx); err != nil {
		return err
	}
	f.folder.UseProgram(ctx, f.plain)
	return nil
}

func (f *Folder) buildPlain(ctx context.Context) (err error) {
	if f.plain == "" {
		f.plain = filepath.Join(f.scratch, "solver.exe")
		err = gotool.Build{Dir: f.folder.Config.Dir, Output: f.plain}.Run(ctx)
	}
	return err
}

// Close implements Subject.
func (f *Folder) Close() { _ = os.RemoveAll(f.scratch) }

// Facts implements Subject.
func (f *Folder) Facts() Facts { return f.facts }

// Seeds implements Subject.
func (f *Folder) Seeds(count int) contest.Seeds {
	seeds := f.folder.DefaultSeeds(count)
	return seeds[:min(len(seeds), count)]
}

// Inputs implements Subject.
func (f *Folder) Inputs(ctx context.Context, seeds contest.Seeds) (inputs []runner.Input, err error) {
	err = f.folder.Exclusively(ctx, func() (err error) {
		inputs, err = f.folder.Inputs(ctx, seeds, f.options.Workers)
		return err
	})
	return inputs, err
}

// Input implements Subject.
func (f *Folder) Input(ctx context.Context, file string, seed uint64) (runner.Input, error) {
	return f.folder.InputFor(ctx, file, seed)
}

// Title implements Subject.
func (f *Folder) Title(input runner.Input) string {
	return f.facts.Name + " on " + usage.ShortPath(input.Path)
}

// Hold implements Subject.
func (f *Folder) Hold(ctx context.Context, base runner.Settings, purpose string, fresh bool) (journal *history.Journal, err error) {
	if f.folder.HasGames(ctx) {
		return nil, usage.Mistake(runner.ErrBot)
	} else if f.folder.ScoresItsOwnPlay() {
		return nil, usage.Mistake(errors.New("this is a bot, and its own opinion of a position is no score; call game.Serve in main, or set a referee, so that games can be played"))
	}
	if err := f.folder.Config.RequireObjective(); err != nil {
		return nil, err
	}
	store := f.folder.Store
	err = f.folder.Exclusively(ctx, func() error {
		version, err := f.folder.Current(ctx, base)
		if err != nil {
			return err
		}
		version.Name = purpose + "-" + version.Fingerprint
		f.frozen = version.Header
		if earlier, err := store.Load(version.Name); err == nil && !fresh {
			changes := earlier.Changes(version.Header)
			fresh = len(changes) > 0
			if fresh {
				f.options.Notice("the runs on record are dropped, as this has changed: %s", strings.Join(changes, ", "))
			}
		}
		journal, err = store.OpenOrCreate(version.Name, fresh, func() error { return version.Save(store) })
		return err
	})
	return journal, err
}

// Try implements Subject. Only this machine can keep an attempt's files.
func (f *Folder) Try(ctx context.Context, attempts []Attempt, finished func(int, Outcome) error) (err error) {
	jobs := make([]runner.Job, len(attempts))
	for i, a := range attempts {
		order, err := a.order(ctx, f.folder)
		if err != nil {
			return err
		}
		header := f.frozen
		header.Env, header.TimeLimit = order.Environ(), max(header.TimeLimit, a.Time.Seconds())+f.grace.Seconds()
		jobs[i] = runner.Job{Run: &header, Input: a.Input, Discard: true, Index: i}
	}
	return f.Executor.Execute(ctx, jobs, func(job runner.Job, c history.Case) error {
		outcome := Outcome{Case: c}
		if attempts[job.Index].Keep {
			output, outputErr := os.ReadFile(runner.InWorkDir(job.WorkDir, "out", ".txt"))
			log, logErr := os.ReadFile(runner.InWorkDir(job.WorkDir, "log", ".txt"))
			if err := errors.Join(outputErr, logErr); err != nil {
				return err
			}
			outcome.Output, outcome.Log = output, string(log)
		}
		return finished(job.Index, outcome)
	})
}

func (a Attempt) order(ctx context.Context, folder *runner.Folder) (runner.Order, error) {
	order, err := folder.Order(ctx, a.Settings)
	if a.Random != nil {
		order.Seed = *a.Random
	}
	order.Seed += uint64(a.Repeat)
	return order, err
}

// Observe implements Subject. What is timed is the specialised build, and what is counted the plain one.
func (f *Folder) Observe(ctx context.Context, attempt Attempt, mode trace.Mode) (runner.Solved, error) {
	if err := f.buildPlain(ctx); err != nil {
		return runner.Solved{}, err
	}
	program := f.plain
	if mode != trace.Count && mode != trace.Heap {
		program = cmp.Or(f.folder.Specialised(ctx, f.folder.Config.Dir, f.plain), f.plain)
	}
	return Observe(ctx, f.folder, contest.Command{program}, attempt, mode)
}

// Observe is Subject.Observe for any build of a folder's solver.
func Observe(ctx context.Context, folder *runner.Folder, program contest.Command, attempt Attempt, mode trace.Mode) (solved runner.Solved, err error) {
	order, err := attempt.order(ctx, folder)
	if err = cmp.Or(err, folder.RequireTrace(ctx), folder.FindTester(ctx)); err != nil {
		return solved, err
	}
	order.Mode, order.Threads, order.Check = mode, 1, false
	solved, err = folder.SolveOnce(ctx, runner.Single{
		Program: program, Input: attempt.Input, Order: order, Limit: observedLimit + attempt.Time, Unscored: true,
	})
	if end, ended := solved.Log.End(); err != nil || ended && end.Failure == "" {
		return solved, err
	}
	const shownBytes = 2000
	if said := strings.TrimSpace(solved.Solver + solved.Tools); solved.Failed() {
		return solved, fmt.Errorf("the solver failed (%s):\n%s", solved.Message, said[max(0, len(said)-shownBytes):])
	}
	return solved, usage.Mistake(errors.New("nothing was measured, as the program does not run through solver.Main to its end"))
}

// Draw implements Subject.
func (f *Folder) Draw(ctx context.Context, input runner.Input, output []byte) (runner.Drawing, error) {
	if len(f.folder.Config.Scorer) == 0 {
		return runner.Drawing{}, nil
	}
	workDir, err := os.MkdirTemp(f.scratch, "draw")
	if err == nil {
		err = f.folder.MakeWorkDir(workDir)
	}
	if err != nil {
		return runner.Drawing{}, err
	}
	defer os.RemoveAll(workDir)
	return f.folder.Draw(ctx, input, output, workDir)
}

// Code implements Subject.
func (f *Folder) Code(ctx context.Context, _ string) (Code, error) {
	home := f.folder.Config.Dir
	// The compiler's own idea of the folder, which a link may make differ from ours.
	module, err := gotool.Run(ctx, home, nil, "list", "-e", "-f", "{{.Module.Path}} {{.Module.Dir}}", ".")
	if err != nil {
		return Code{}, err
	}
	modulePath, root, _ := strings.Cut(module, " ")
	library, _ := gotool.Run(ctx, home, nil, "list", "-m", "-f", "{{.Dir}}", version.Module) // it need not use yaki
	name := func(path string) string {
		if name, trimmed := strings.CutPrefix(path, modulePath+"/"); trimmed { // as GOFLAGS=-trimpath makes it
			return name
		} else if name, err := filepath.Rel(root, filepath.FromSlash(path)); err == nil && filepath.IsLocal(name) {
			return filepath.ToSlash(name)
		}
		return ""
	}
	hidden, err := gotool.WithoutBundles(home)
	build := gotool.Build{Dir: root, Output: os.DevNull, Args: []string{"-gcflags=./...=-S -m=2", home}, Overlay: hidden}
	return Code{Files: os.DirFS(root), Name: name, Library: filepath.ToSlash(library), Build: build}, err
}
