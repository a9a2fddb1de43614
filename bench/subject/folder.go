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
	// mayLeaveObjects says that the caller makes runs, which it may not keep.
	mayLeaveObjects bool

	// These are made once, when they are needed. home draws, timed is the specialised build of the Go package, and plain the other.
	home    func() (*runner.Stage, error)
	timed   func() (string, error)
	plain   func() (plainBuild, error)
	closers []func()
}

// plainBuild is the Go package as go build makes it, with what the compiler has said of it.
type plainBuild struct {
	program, log string
	// modulePath and root are the module's, as the compiler has them. A link may make root differ from our path.
	modulePath, root string
}

func (f *Folder) buildPlainly(ctx context.Context) (b plainBuild, err error) {
	home := f.folder.Config.Dir
	module, err := gotool.Run(ctx, home, nil, "list", "-e", "-f", "{{.Module.Path}} {{.Module.Dir}}", ".")
	if err != nil {
		return b, err
	}
	b.modulePath, b.root, _ = strings.Cut(module, " ")
	b.program = filepath.Join(f.scratch, "plain.exe")
	hidden, err := gotool.WithoutBundles(home)
	if err != nil {
		return b, err
	}
	args := []string{"-ldflags=-w", "-gcflags=./...=" + explaining, home}
	b.log, err = logOf(ctx, gotool.Build{Dir: b.root, Output: b.program, Args: args, Overlay: hidden})
	return b, err
}

func openFolder(ctx context.Context, options Options) (_ Subject, err error) {
	f, open := &Folder{options: options}, runner.Open
	if options.FromSource {
		open = runner.OpenSource
	}
	if f.folder, err = open(cmp.Or(options.Dir, ".")); err != nil {
		return nil, err
	}
	if err := f.folder.Expect(options.Selection); err != nil {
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
		Name: filepath.Base(config.Dir), Params: f.folder.Params(ctx), Minimize: config.Minimizes(), Folder: f.folder,
		Budget: time.Duration(f.folder.Describe(ctx).Seconds * float64(time.Second)),
	}
	return f, nil
}

func (f *Folder) prepareLazily(ctx context.Context) {
	f.plain = sync.OnceValues(func() (plainBuild, error) { return f.buildPlainly(ctx) })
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
	if f.options.Counts {
		var building sync.WaitGroup
		building.Go(func() { _, _ = f.plain() }) // whoever needs it gets the error
		defer building.Wait()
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
	}
	if f.unrecorded != nil || f.mayLeaveObjects {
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

// Instances implements Subject.
func (f *Folder) Instances() ([]runner.Input, error) { return f.folder.Instances() }

// Input implements Subject.
func (f *Folder) Input(ctx context.Context, file string, seed uint64) (runner.Input, error) {
	return f.folder.InputFor(ctx, file, seed)
}

// Title implements Subject.
func (f *Folder) Title(input runner.Input) string {
	return f.facts.Name + " on " + usage.ShortPath(input.Path)
}

func (a Attempt) order(ctx context.Context, folder *runner.Folder) (runner.Order, error) {
	order, err := folder.OrderOn(ctx, a.Settings, a.Input)
	if a.Random != nil {
		order.Seed = *a.Random
	}
	return order, err
}

// Observe implements Subject. What is timed is the specialised build, and what is counted the plain one.
func (f *Folder) Observe(ctx context.Context, attempt Attempt, mode trace.Mode) (runner.Judged, error) {
	program, err := f.programFor(mode)
	if err != nil {
		return runner.Judged{}, err
	}
	return Observe(ctx, f.folder, runner.Single{Program: contest.Command{program}}, attempt, mode)
}

func (f *Folder) programFor(mode trace.Mode) (string, error) {
	if mode != trace.Count && mode != trace.Heap {
		return f.timed()
	}
	plain, err := f.plain()
	return plain.program, err
}

// Observe is Subject.Observe for the program and the stage of a Single.
func Observe(ctx context.Context, folder *runner.Folder, single runner.Single, attempt Attempt, mode trace.Mode) (solved runner.Judged, err error) {
	single.Order, err = attempt.order(ctx, folder)
	if err = cmp.Or(err, folder.RequireTrace(ctx), folder.FindTester(ctx)); err != nil {
		return solved, err
	}
	single.Mode, single.Threads, single.Check = mode, 1, false
	single.Input, single.Limit, single.Unscored = attempt.Input, observedLimit+single.Time, true
	solved, err = folder.SolveOnce(ctx, single)
	end, ended := solved.Log.End()
	// A film is whole when the tester ends the dialogue, and shows what led to that.
	isWhole := end.Failure == "" || mode == trace.Film && solved.Dismissed
	if err != nil || ended && isWhole {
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
	plain, err := f.plain()
	if err != nil {
		return Code{}, err
	}
	modulePath, root := plain.modulePath, plain.root
	library, _ := gotool.Run(ctx, f.folder.Config.Dir, nil, "list", "-m", "-f", "{{.Dir}}", version.Module) // it need not use yaki
	name := func(path string) string {
		if name, trimmed := strings.CutPrefix(path, modulePath+"/"); trimmed { // as GOFLAGS=-trimpath makes it
			return name
		} else if name, err := filepath.Rel(root, filepath.FromSlash(path)); err == nil && filepath.IsLocal(name) {
			return filepath.ToSlash(name)
		}
		return ""
	}
	compile := func(context.Context) (string, error) { return plain.log, nil }
	return Code{Files: os.DirFS(root), Name: name, Library: filepath.ToSlash(library), Compile: compile}, nil
}
