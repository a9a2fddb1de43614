package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/process"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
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
}

// Describe asks the built solver, once.
func (f *Folder) Describe(ctx context.Context) Description {
	if f.description != nil {
		return *f.description
	}
	f.description = &Description{}
	if mod, _ := os.ReadFile(filepath.Join(f.Config.Dir, "go.mod")); strings.Contains(string(mod), version.Module) {
		var answer log
		_, err := process.Run(ctx, process.Spec{
			Words: f.Config.Solver, Dir: f.Config.Dir, Env: []string{"YAKI_DESCRIBE=1"}, Stdout: &answer, Stderr: io.Discard, Timeout: time.Minute,
		})
		if err != nil || json.Unmarshal([]byte(answer.String()), f.description) != nil {
			f.description = &Description{}
		}
	}
	return *f.description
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
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains([]string{"YAKI_SEED", "YAKI_TIME", "YAKI_ITERS", "YAKI_ALGO", "YAKI_SET", "YAKI_THREADS", "YAKI_MEMORY", "YAKI_CHECK"}, name)
	})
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
	v.Fingerprint, err = v.snapshot.Fingerprint(env...)
	// A folder outside git has no commit, which is no fault.
	git := func(args ...string) string {
		out, _ := exec.CommandContext(ctx, "git", append([]string{"-C", f.Config.Dir}, args...)...).Output()
		return strings.TrimSpace(string(out))
	}
	v.Commit = git("rev-parse", "--verify", "--quiet", "HEAD")
	v.Dirty = v.Commit != "" && git("--no-optional-locks", "status", "--porcelain", "--untracked-files=no", ".") != ""
	return v, cmp.Or(err, ctx.Err())
}

// Save stores the version as a run with no cases yet.
func (v Version) Save(store history.Store) error { return store.Create(v.Header, v.snapshot.CopyTo) }
