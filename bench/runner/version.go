package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

// Settings are what a run changes about the solver.
type Settings struct {
	// Set holds parameters, as name=value.
	Set []string
	// Time or Iters replaces a yaki solver's own budget.
	Time  time.Duration
	Iters int64
}

// Version is the folder's solver as it is now, with some settings.
type Version struct {
	history.Header
	snapshot history.Snapshot
}

// Description is what a solver built on yaki says of itself. Any other says nothing.
type Description struct {
	Seconds float64
	Params  []solver.Param
	// Rules says that it is a bot that can lend its rules.
	Rules bool
}

// Describe asks the built solver, once.
func (f *Folder) Describe(ctx context.Context) Description {
	if f.description == nil {
		f.description = &Description{}
		if f.usesYaki() && !f.outsideSolver {
			*f.description = f.DescribeProgram(ctx, f.Config.Solver)
		}
	}
	return *f.description
}

// DescribeProgram asks a program that is built on yaki.
func (f *Folder) DescribeProgram(ctx context.Context, words contest.Command) (description Description) {
	var answer process.Log
	_, err := process.Run(ctx, process.Spec{Words: words, Dir: f.Config.Dir, Env: []string{"YAKI_DESCRIBE=1"}, Stdout: &answer, Timeout: time.Minute})
	if err != nil || json.Unmarshal([]byte(answer.String()), &description) != nil {
		return Description{}
	}
	return description
}

// UseProgram makes a build of the folder's Go source the solver, whatever yaki.toml says.
func (f *Folder) UseProgram(ctx context.Context, program string) {
	f.Config.Solver = contest.Command{program}
	f.description = new(f.DescribeProgram(ctx, f.Config.Solver))
}

// UseOutsideSolver replaces the folder's solver by another's program, which takes none of its tuned values.
func (f *Folder) UseOutsideSolver(command contest.Command) {
	f.Config.Solver, f.Config.Build, f.Config.Tuned, f.Config.Classes, f.Config.Params = command, nil, nil, nil, nil
	f.outsideSolver = true
}

// Params returns the parameters of yaki.toml and of the solver's code.
func (f *Folder) Params(ctx context.Context) []solver.Param {
	return append(f.Config.Declared(), f.Describe(ctx).Params...)
}

// Environment turns settings into variables: a parameter of yaki.toml into its
// own, and the others into YAKI_SET. Tuned values come first.
func (f *Folder) Environment(ctx context.Context, settings Settings) ([]string, error) {
	params := f.Config.Declared()
	var env, inCode []string
	for _, p := range params {
		env = append(env, p.Name+"="+contest.FormatValue(p, p.Default))
	}
	for _, assignment := range slices.Concat(f.Config.Tuned, settings.Set) {
		name, value, _ := strings.Cut(assignment, "=")
		if _, inFile := f.Config.Params[strings.TrimSpace(name)]; inFile {
			env = append(env, strings.TrimSpace(name)+"="+strings.TrimSpace(value))
		} else {
			inCode = append(inCode, assignment)
		}
	}
	if len(inCode) > 0 {
		params, env = f.Params(ctx), append(env, "YAKI_SET="+strings.Join(inCode, ","))
	}
	if err := contest.CheckSettings(params, f.Config.Tuned...); err != nil {
		return nil, usage.Mistake(fmt.Errorf("%s: %w", contest.TunedFile, err))
	} else if err := contest.CheckSettings(params, settings.Set...); err != nil {
		return nil, usage.Mistake(err)
	}
	// The caller's own YAKI_ variables change results, so they are part of the run.
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !process.IsSetting(variable) })
	var classes []string
	for _, class := range f.Config.ClassesBeside(settings.Set) {
		if err := contest.CheckSettings(f.Params(ctx), class.Set...); err != nil {
			return nil, usage.Mistake(fmt.Errorf("%s: %w", contest.TunedFile, err))
		}
		classes = append(classes, fmt.Sprint(class.Feature, " ", class.From, " ", class.Below, " ", strings.Join(class.Set, ",")))
	}
	if len(classes) > 0 {
		env = append(env, "YAKI_CLASSES="+strings.Join(classes, "\n"))
	}
	if settings.Time > 0 {
		env = append(env, "YAKI_ITERS=", fmt.Sprint("YAKI_TIME=", settings.Time))
	}
	if settings.Iters > 0 {
		env = append(env, fmt.Sprint("YAKI_ITERS=", settings.Iters))
	}
	slices.Sort(inherited)
	return append(append(inherited, env...), "YAKI_STATS=1"), nil
}

// Current describes the solver that was just built.
func (f *Folder) Current(ctx context.Context, settings Settings) (Version, error) {
	env, err := f.Environment(ctx, settings)
	if err != nil {
		return Version{}, err
	}
	words, programs := f.freeze()
	v := Version{Header: history.Header{
		Started: time.Now(), Minimize: f.Config.Objective == "min", Set: slices.Concat(f.Config.Tuned, settings.Set),
		Solver: words, Env: env, TimeLimit: max(f.Config.TimeLimit.Duration, settings.Time).Seconds(),
	}}
	if v.snapshot, err = history.Survey(f.Config.Dir, filepath.Dir(f.Config.Input(0)), programs, len(f.Config.Build) > 0); err != nil {
		return v, err
	}
	if f.specialised != "" && len(programs) > 0 {
		v.snapshot.StandIns = map[string]string{programs[0]: f.specialised}
	}
	if v.Fingerprint, err = v.snapshot.Fingerprint(env...); err != nil {
		return v, err
	}
	if v.Parts, err = v.snapshot.Parts(); err != nil {
		return v, err
	}
	v.Parts[history.SettingsPart], v.Parts["the solver's command"] = history.Hash(fmt.Appendf(nil, "%q", env)), f.HashCommand(words)
	maps.Copy(v.Parts, f.JudgingParts())
	// A folder outside git has no commit, which is no fault.
	git := func(args ...string) string {
		var out strings.Builder
		_, _ = process.Run(ctx, process.Spec{Words: append([]string{"git"}, args...), Dir: f.Config.Dir, Stdout: &out})
		return strings.TrimSpace(out.String())
	}
	v.Commit = git("rev-parse", "--verify", "--quiet", "HEAD")
	v.Dirty = v.Commit != "" && git("--no-optional-locks", "status", "--porcelain", "--untracked-files=no", ".") != ""
	return v, ctx.Err()
}

// Save stores the version as a run with no cases yet.
func (v Version) Save(store history.Store) error { return store.Create(v.Header, v.snapshot.CopyTo) }

// JudgingParts hashes the tools that give scores, as FindTools has pinned them.
func (f *Folder) JudgingParts() map[string]string {
	return map[string]string{history.ScorerPart: f.HashCommand(f.Config.Scorer), history.TesterPart: f.HashCommand(f.Config.Tester)}
}

// HashCommand covers the words, with the content of each that names a file in place of its path. So it
// does not change when the folder moves.
func (f *Folder) HashCommand(words contest.Command) string {
	var contents []string
	for _, word := range words {
		paths, _ := filepath.Glob(filepath.Join(f.Config.Path(word), "*.go")) // as for go run
		if info, err := os.Stat(f.Config.Path(word)); err == nil && info.Mode().IsRegular() && !IsPicture(word) {
			paths = []string{f.Config.Path(word)}
		}
		if len(paths) == 0 {
			contents = append(contents, word)
		}
		for _, path := range paths {
			hash, _ := history.HashFile(path) // running it reports what cannot be read
			contents = append(contents, hash)
		}
	}
	return history.Hash(fmt.Appendf(nil, "%q", contents))
}
