package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/process"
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

// Describe asks a solver built on yaki for its parameters. Any other has none.
func (f *Folder) Describe(ctx context.Context) []solver.Param {
	mod, _ := os.ReadFile(filepath.Join(f.Config.Dir, "go.mod"))
	if !strings.Contains(string(mod), version.Module) {
		return nil
	}
	var answer log
	var description struct{ Params []solver.Param }
	_, err := process.Run(ctx, process.Spec{
		Words: f.Config.Solver, Dir: f.Config.Dir, Env: []string{"YAKI_DESCRIBE=1"}, Stdout: &answer, Stderr: io.Discard, Timeout: time.Minute,
	})
	if err != nil || json.Unmarshal([]byte(answer.String()), &description) != nil {
		return nil
	}
	return description.Params
}

// environment turns settings into variables: a parameter of yaki.toml into its
// own, and the others into YAKI_SET.
func (f *Folder) environment(ctx context.Context, settings Settings) ([]string, error) {
	var params []solver.Param
	var env, inCode []string
	for _, name := range slices.Sorted(maps.Keys(f.Config.Params)) {
		p := f.Config.Params[name]
		params = append(params, solver.Param{Name: name, Kind: "float", Default: p.Default, Min: p.Min, Max: p.Max})
		env = append(env, name+"="+strconv.FormatFloat(p.Default, 'f', -1, 64))
	}
	for _, assignment := range settings.Set {
		name, value, _ := strings.Cut(assignment, "=")
		if _, inFile := f.Config.Params[strings.TrimSpace(name)]; inFile {
			env = append(env, strings.TrimSpace(name)+"="+strings.TrimSpace(value))
		} else {
			inCode = append(inCode, assignment)
		}
	}
	if len(inCode) > 0 {
		params, env = append(params, f.Describe(ctx)...), append(env, "YAKI_SET="+strings.Join(inCode, ","))
	}
	if _, err := solver.ParseSettings(params, settings.Set...); err != nil {
		return nil, usage.Mistake(err)
	}
	// The caller's own YAKI_ variables change results, so they are part of the run.
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains([]string{"YAKI_SEED", "YAKI_TIME", "YAKI_ITERS", "YAKI_ALGO", "YAKI_SET", "YAKI_THREADS", "YAKI_CHECK"}, name)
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
	env, err := f.environment(ctx, settings)
	if err != nil {
		return Version{}, err
	}
	words, programs := f.freeze()
	v := Version{Header: history.Header{
		Started: time.Now(), Minimize: f.Config.Objective == "min", Set: settings.Set,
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
