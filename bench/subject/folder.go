package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

// observedLimit is far beyond what counting or watching adds to a run.
const observedLimit = 10 * time.Minute

// Folder is the solver of a contest folder.
type Folder struct {
	options Options
	folder  *runner.Folder
	facts   Facts
	scratch string
	grace   time.Duration

	// stage is where attempts run once the solver is frozen, and executor judges them.
	stage    *runner.Stage
	executor runner.Executor
	// record is the folder that keeps the stage's files and the inputs. pinned has those, by their first form.
	record string
	pinned map[runner.Input]runner.Input
	// unrecorded is that folder, if it is to go when the subject is closed.
	unrecorded *yakidir.Scratch

	// These are made once, when they are needed. home draws, timed is the specialised build of the Go package, and plain the other.
	home         func() (*runner.Stage, error)
	timed, plain func() (string, error)
	closers      []func()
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
	f.folder.Observer, f.executor = options.Observer, runner.Pool{Workers: options.Workers}
	f.prepareLazily(ctx)
	if err := f.build(ctx); err != nil {
		f.Close()
		return nil, err
	}
	f.facts = Facts{
		Name: filepath.Base(config.Dir), Params: f.folder.Params(ctx), Minimize: config.Objective == "min", Folder: f.folder,
		Budget: time.Duration(f.folder.Describe(ctx).Seconds * float64(time.Second)),
	}
	return f, nil
}

func (f *Folder) prepareLazily(ctx context.Context) {
	plain := gotool.Build{Dir: f.folder.Config.Dir, Output: filepath.Join(f.scratch, "plain.exe")}
	f.plain = sync.OnceValues(func() (string, error) { return plain.Output, plain.Run(ctx) })
	f.timed = sync.OnceValues(func() (program string, err error) {
		err = f.folder.Exclusively(ctx, func() (err error) {
			program, err = f.folder.BuildSpecialised(ctx, filepath.Join(f.scratch, "timed.exe"))
			return err
		})
		return program, err
	})
	f.home = sync.OnceValues(func() (*runner.Stage, error) {
		stage, err := f.folder.AtHome()
		f.closers = append(f.closers, stage.Close)
		return stage, err
	})
}

func (f *Folder) build(ctx context.Context) error {
	if !f.options.FromSource {
		return f.folder.Exclusively(ctx, func() error { return f.folder.Build(ctx) })
	}
	if err := f.folder.BuildTools(ctx); err != nil {
		return err
	}
	program, err := f.timed()
	if err == nil {
		f.folder.UseProgram(ctx, program)
	}
	return err
}

// Close implements Subject.
func (f *Folder) Close() {
	for _, end := range f.closers {
		end()
	}
	f.stage.Close()
	if f.unrecorded != nil {
		f.unrecorded.Remove()
		f.folder.PruneUnneeded(runner.UnrecordedKeptFor)
	}
	_ = os.RemoveAll(f.scratch)
}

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

func (a Attempt) order(ctx context.Context, folder *runner.Folder) (runner.Order, error) {
	order, err := folder.Order(ctx, a.Settings)
	if a.Random != nil {
		order.Seed = *a.Random
	}
	order.Seed += uint64(a.Repeat)
	return order, err
}

// Observe implements Subject. What is timed is the specialised build, and what is counted the plain one.
func (f *Folder) Observe(ctx context.Context, attempt Attempt, mode trace.Mode) (runner.Judged, error) {
	build := f.timed
	if mode == trace.Count || mode == trace.Heap {
		build = f.plain
	}
	program, err := build()
	if err != nil {
		return runner.Judged{}, err
	}
	return Observe(ctx, f.folder, runner.Single{Program: contest.Command{program}}, attempt, mode)
}

// Observe is Subject.Observe for the program and the stage of a Single.
func Observe(ctx context.Context, folder *runner.Folder, single runner.Single, attempt Attempt, mode trace.Mode) (solved runner.Judged, err error) {
	single.Order, err = attempt.order(ctx, folder)
	if err = cmp.Or(err, folder.RequireTrace(ctx), folder.FindTester(ctx)); err != nil {
		return solved, err
	}
	single.Mode, single.Threads, single.Check = mode, 1, false
	single.Input, single.Limit, single.Unscored = attempt.Input, observedLimit+attempt.Time, true
	solved, err = folder.SolveOnce(ctx, single)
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
	stage := f.stage
	if stage == nil {
		var err error
		if stage, err = f.home(); err != nil {
			return runner.Drawing{}, err
		}
	}
	return stage.Draw(ctx, input, output)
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
