package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
)

// keptBuilds is how many specialised builds a folder keeps.
const keptBuilds = 4

// Build runs the build command, and finds the solver's program.
func (f *Folder) Build(ctx context.Context) error {
	if len(f.Config.Solver) == 0 {
		return usage.Mistake(f.Config.Errorf("solver", `solver is not set; write, say, solver = "./solver"`))
	}
	if err := f.runBuildSteps(ctx); err != nil {
		return err
	}
	program, err := f.locate("solver", f.Config.Solver[0])
	if err != nil {
		return err
	}
	if err := f.checkScripts("solver", f.Config.Solver); err != nil {
		return err
	}
	if f.Config.Solver, err = f.withoutLauncher(ctx, "solver", f.Config.Solver); err != nil {
		return err
	}
	if err := cmp.Or(f.LearnTools(ctx), f.FindTools(ctx)); err != nil {
		return err
	}
	if dir, flags, ok := f.goBuildOf(program); ok && f.usesYaki() {
		f.specialised = f.Specialised(ctx, dir, program, flags...)
	}
	return ctx.Err()
}

// runBuildSteps takes a step `cd FOLDER` for the place of those after it.
func (f *Folder) runBuildSteps(ctx context.Context) error {
	dir := f.Config.Dir
	f.buildBegan = time.Now()
	defer func() { f.buildEnded = time.Now() }()
	for _, step := range f.Config.Build {
		if step[0] == "cd" && len(step) == 2 {
			if !filepath.IsAbs(step[1]) {
				step = contest.Command{"cd", filepath.Join(dir, step[1])}
			}
			dir = step[1]
			continue
		}
		if isGoBuild(step) {
			if err := (gotool.Build{Dir: dir, Args: step[2:]}).Run(ctx); err != nil {
				return f.Config.Errorf("build", "%w", err)
			}
			continue
		}
		if err := f.runTool(ctx, "build", process.Spec{Words: step, Dir: dir}); err != nil {
			return err
		}
	}
	return nil
}

func isGoBuild(step contest.Command) bool {
	return len(step) > 1 && step[0] == "go" && step[1] == "build"
}

func (f *Folder) usesYaki() bool {
	mod, _ := os.ReadFile(filepath.Join(f.Config.Dir, "go.mod")) // a solver in another language has none
	return strings.Contains(string(mod), version.Module)
}

// goBuildOf returns the package and the flags of the last build step, if it is `go build -o PROGRAM FOLDER`.
func (f *Folder) goBuildOf(program string) (dir string, flags []string, ok bool) {
	if len(f.Config.Build) == 0 {
		return "", nil, false
	}
	step := f.Config.Build[len(f.Config.Build)-1]
	at := slices.Index(step, "-o")
	if !isGoBuild(step) || at < 0 || at+1 == len(step) || f.Config.Path(step[at+1]) != filepath.Clean(program) {
		return "", nil, false
	}
	flags, dir = slices.Concat(step[2:at], step[at+2:]), f.Config.Dir
	if last := len(flags) - 1; last >= 0 && (strings.HasPrefix(flags[last], ".") || strings.HasSuffix(flags[last], ".go")) {
		if filepath.Ext(flags[last]) != ".go" {
			dir = f.Config.Path(flags[last])
		}
		flags = slices.DeleteFunc(flags[:last], func(word string) bool { return strings.HasSuffix(word, ".go") })
	}
	return dir, flags, true
}

// Specialised returns a build of the package in dir whose searches are specialised as in a bundle,
// or "" if there is none. The plain build tells whether an earlier one is still good.
func (f *Folder) Specialised(ctx context.Context, dir, plain string, flags ...string) string {
	hash, err := history.HashFile(plain)
	cache := filepath.Join(f.Config.Dir, ".yaki", "build")
	path := filepath.Join(cache, history.Hash([]byte(hash+version.String()))+".exe")
	if os.Chtimes(path, time.Time{}, time.Now()) == nil {
		return path
	}
	if slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "-tags") }) {
		err = errors.New("the build has tags of its own")
	}
	partial := fmt.Sprint(path, ".", os.Getpid())
	if err == nil {
		err = bundler.Specialise(ctx, dir, partial, nil, flags)
	}
	if err == nil {
		err = cmp.Or(f.takesSameSettings(ctx, plain, partial), os.Rename(partial, path))
	}
	if err == nil {
		keepLatest(cache, keptBuilds)
		return path
	}
	_ = errors.Join(os.Remove(partial), os.Remove(path)) // they may not exist
	if !errors.Is(err, bundler.ErrNoSearch) && ctx.Err() == nil {
		f.Notice("warning: using the plain build, which may be slower than the bundle, as specialising failed: %v", err)
	}
	return ""
}

func (f *Folder) takesSameSettings(ctx context.Context, plain, specialised string) error {
	names := func(program string) (names []string) {
		for _, param := range f.DescribeProgram(ctx, contest.Command{program}).Params {
			names = append(names, param.Name)
		}
		slices.Sort(names)
		return names
	}
	if !slices.Equal(names(plain), names(specialised)) {
		return errors.New("its parameters are not those of the plain build")
	}
	return nil
}

// keepLatest tidies a folder, as far as it can.
func keepLatest(dir string, count int) {
	entries, _ := os.ReadDir(dir)
	used := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			used[entry.Name()] = info.ModTime()
		}
	}
	names := slices.SortedFunc(maps.Keys(used), func(a, b string) int { return used[b].Compare(used[a]) })
	for _, name := range names[min(count, len(names)):] {
		_ = os.Remove(filepath.Join(dir, name))
	}
}

// BuildTools is for a command that builds the solver by itself. It runs the build if that may make more than the solver.
func (f *Folder) BuildTools(ctx context.Context) error {
	config := f.Config
	hasTools := len(config.Generator)+len(config.Scorer)+len(config.Tester)+len(config.Referee) > 0
	if !hasTools || len(config.Build) == 0 || len(config.Build) == 1 && isGoBuild(config.Build[0]) {
		return nil
	}
	return f.Exclusively(ctx, func() error { return f.runBuildSteps(ctx) })
}
