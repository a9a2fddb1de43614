package subject

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/problems"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// builtIn is a built-in problem. It has a contest folder of scratch files, whose programs are this one; see Host.
type builtIn struct {
	*Folder
	problem problems.Problem
}

func openBuiltIn(ctx context.Context, options Options) (Subject, error) {
	problem, err := problems.Find(options.Problem)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "yaki-subject")
	if err != nil {
		return nil, err
	}
	config := contest.Default(scratch)
	config.Inputs, config.TimeLimit.Duration = config.Path(config.Inputs), problem.TimeLimit
	if problem.Minimize {
		config.Objective = "min"
	}
	config.Scorer = contest.Command{self, hostWord, scoreRole, problem.Name, "{input}", "{output}"}
	folder := runner.At(config)
	folder.Observer = options.Observer
	if options.StoresRuns {
		config.Dir, err = filepath.Abs(options.Dir)
		folder.Place.Dir = config.Dir
	}
	if err = cmp.Or(err, folder.Expect(options.Selection)); err != nil {
		return nil, errors.Join(err, os.Remove(scratch))
	}
	folder.UseHost(ctx, self, hostWord, solveRole, problem.Name)
	return &builtIn{problem: problem, Folder: &Folder{
		executor: runner.Pool{Workers: options.Workers}, options: options, folder: folder, scratch: scratch,
		grace: runner.HostGrace,
		facts: Facts{Name: problem.Name, Params: problem.Params(), Minimize: problem.Minimize, Budget: problem.TimeLimit},
	}}, nil
}

func (b *builtIn) Seeds(count int) (seeds contest.Seeds) {
	for seed := range uint64(count) {
		seeds = append(seeds, seed)
	}
	return seeds
}

func (b *builtIn) Inputs(ctx context.Context, seeds contest.Seeds) ([]runner.Input, error) {
	for _, seed := range seeds {
		var text bytes.Buffer
		if err := cmp.Or(ctx.Err(), b.problem.Generate(seed, &text)); err != nil {
			return nil, err
		}
		if err := safefile.Write(b.folder.Config.Input(seed), text.Bytes()); err != nil {
			return nil, err
		}
	}
	return b.folder.Inputs(ctx, seeds, 1)
}

func (b *builtIn) Input(ctx context.Context, file string, seed uint64) (runner.Input, error) {
	if file == "" {
		inputs, err := b.Inputs(ctx, contest.Seeds{seed})
		if err != nil {
			return runner.Input{}, err
		}
		return inputs[0], nil
	}
	if _, err := readCase(b.problem, file); err != nil {
		return runner.Input{}, usage.Mistake(err)
	}
	return b.folder.InstanceInput(file, seed)
}

// Instances refuses a file that is not of this problem, before anything is run.
func (b *builtIn) Instances() ([]runner.Input, error) {
	inputs, err := b.folder.Instances()
	for i := 0; i < len(inputs) && err == nil; i++ {
		_, err = readCase(b.problem, inputs[i].Path)
	}
	return inputs, usage.Mistake(err)
}

// ForRuns stores this program, so that a benchmark goes on with it after an update, and workers get it.
func (b *builtIn) ForRuns(ctx context.Context) (*runner.Folder, error) {
	return b.folder, b.folder.Exclusively(ctx, b.folder.FreezeHost)
}

func (b *builtIn) Title(input runner.Input) string {
	if input.Instance == "" {
		return fmt.Sprint(b.problem.Name, " on seed ", input.Seed)
	}
	return b.Folder.Title(input)
}

// Freeze has nothing to store, as the solver is this program.
func (b *builtIn) Freeze(ctx context.Context, base runner.Settings, _ runner.Input) (err error) {
	if _, err := b.folder.Order(ctx, base); err != nil {
		return err
	}
	b.stage, err = b.folder.AtHome()
	return err
}

func (b *builtIn) Record(ctx context.Context, base runner.Settings, sample runner.Input, fresh bool) (store history.Store, name string, err error) {
	if err := b.Freeze(ctx, base, sample); err != nil {
		return store, "", err
	}
	order, _ := b.folder.Order(ctx, base) // Freeze has checked it
	// Another build of yaki may solve differently.
	version := history.Hash(fmt.Append(nil, b.folder.HashCommand(b.folder.Config.Solver), order.Environ()))
	store, name = history.Store{Dir: yakidir.Cache().Tunings()}, recordPrefix+version
	if fresh && store.Has(name) {
		err = store.Remove(name)
	}
	if err == nil && !store.Has(name) {
		err = store.Create(history.Header{Name: name, Started: time.Now()}, nil)
	}
	return store, name, err
}

// Try gives the solver its input's seed, unless the attempt has another.
func (b *builtIn) Try(ctx context.Context, attempts []Attempt, finished func(int, history.Case) error) error {
	seeded := slices.Clone(attempts)
	for i, attempt := range attempts {
		seeded[i].Random = cmp.Or(attempt.Random, &attempt.Input.Seed)
	}
	return b.Folder.Try(ctx, seeded, finished)
}

func (b *builtIn) Observe(ctx context.Context, attempt Attempt, mode trace.Mode) (runner.Judged, error) {
	return Observe(ctx, b.folder, runner.Single{}, attempt, mode)
}

func (b *builtIn) Draw(_ context.Context, input runner.Input, output []byte) (runner.Drawing, error) {
	return DrawBuiltIn(b.problem.Name, input.Path, output)
}

// DrawBuiltIn scores and draws an output of a built-in problem.
func DrawBuiltIn(name, inputFile string, output []byte) (runner.Drawing, error) {
	problem, err := problems.Find(name)
	if err != nil {
		return runner.Drawing{}, err
	}
	judge, err := readCase(problem, inputFile)
	if err != nil {
		return runner.Drawing{}, err
	}
	reader := func() *solver.Reader { return solver.NewReader(outputName, bytes.NewReader(output)) }
	var picture bytes.Buffer
	svg := bufio.NewWriter(&picture)
	score, illegal := judge.Score(reader())
	if illegal == nil {
		illegal = errors.Join(judge.Draw(reader(), svg), svg.Flush())
	}
	if illegal != nil {
		return runner.Drawing{Complaint: illegal.Error()}, nil //nolint:nilerr // the output is at fault, not the drawing
	}
	return runner.Drawing{SVG: picture.String(), Score: &score}, nil
}

func (b *builtIn) Code(_ context.Context, scratch string) (Code, error) {
	folder, dir := "problems/"+b.problem.Name, filepath.Join(scratch, "module")
	name := func(path string) string {
		if at := strings.LastIndex(path, folder+"/"); at >= 0 {
			return path[at:]
		}
		return ""
	}
	err := os.CopyFS(dir, yaki.Source)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+version.Module+"\n\ngo 1.22\n"), 0o644)
	}
	build := gotool.Build{Dir: dir, Args: []string{"-trimpath", "-tags=purego", "-gcflags=" + explaining, "./" + folder}}
	compile := func(ctx context.Context) (string, error) { return logOf(ctx, build) }
	return Code{Files: yaki.Source, Name: name, Compile: compile}, err
}
