package runner

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/version"
	"github.com/yaki/yaki/solver/trace"
)

// Describe asks the built solver, once. One that is not built on yaki says nothing.
func (f *Folder) Describe(ctx context.Context) trace.Description {
	if f.description == nil {
		f.description = &trace.Description{}
		if f.usesYaki() && !f.outsideSolver {
			*f.description = f.DescribeProgram(ctx, f.Config.Solver)
		}
	}
	return *f.description
}

func (f *Folder) usesYaki() bool {
	if f.isHosted {
		return false // whatever Go source lies there is not the solver's
	}
	text, _ := os.ReadFile(filepath.Join(f.Config.Dir, "go.mod")) // a solver in another language has none
	module, err := modfile.ParseLax("go.mod", text, nil)
	return err == nil && slices.ContainsFunc(module.Require, func(r *modfile.Require) bool { return r.Mod.Path == version.Module }) ||
		f.solverGo != nil && f.solverGo.Imports(version.Module+"/solver")
}

// ErrBot says that only games can show how good a folder's program is.
var ErrBot = errors.New("this is a bot, and its own opinion of a position is no score; `yaki game match . A B` and `yaki game league .` play games")

func (f *Folder) hasScoringTools() bool { return len(f.Config.Scorer)+len(f.Config.Tester) > 0 }

// HasGames reports whether the folder has a way to play games, and no other way to give a score.
func (f *Folder) HasGames(ctx context.Context) bool {
	return !f.hasScoringTools() && (len(f.Config.Referee) > 0 || f.Describe(ctx).Rules)
}

// ScoresItsOwnPlay reports whether nothing but a game search's value can be the score.
func (f *Folder) ScoresItsOwnPlay() bool {
	return !f.hasScoringTools() && f.solverGo != nil && f.solverGo.Imports(version.Module+"/heuristics/game")
}

// DescribeProgram asks a program that is built on yaki.
func (f *Folder) DescribeProgram(ctx context.Context, words contest.Command) (description trace.Description) {
	var answer process.Log
	ask := trace.Request{Describe: true}
	spec := f.Place.Spec(words)
	spec.Env, spec.Stdout, spec.Timeout = ask.Environ(), &answer, time.Minute
	_, err := process.Run(ctx, spec)
	if err != nil || json.Unmarshal([]byte(answer.String()), &description) != nil {
		return trace.Description{}
	}
	return description
}

// UseProgram makes a build of the folder's Go source the solver, whatever yaki.toml says.
func (f *Folder) UseProgram(ctx context.Context, program ...string) {
	f.Config.Solver = program
	f.description = new(f.DescribeProgram(ctx, f.Config.Solver))
}

// UseHost makes the solver a role of one executable file, as that of a built-in problem is.
func (f *Folder) UseHost(ctx context.Context, command ...string) {
	f.isHosted = true
	f.UseProgram(ctx, command...)
}

// UseOutsideSolver replaces the folder's solver by another's program, which takes none of its tuned values.
func (f *Folder) UseOutsideSolver(command contest.Command) {
	f.Config.ReplaceSolver(command)
	f.outsideSolver = true
}

// Params returns the parameters of yaki.toml and of the solver's code.
func (f *Folder) Params(ctx context.Context) []trace.Param {
	return append(f.Config.Declared(), f.Describe(ctx).Params...)
}

// ErrOtherLibrary says that a solver does not speak this yaki's version of package trace.
var ErrOtherLibrary = errors.New("the solver's copy of the library is from another version of yaki; run `yaki refresh`")

// RequireTrace refuses a solver that is built on yaki, but whose records cannot be read.
func (f *Folder) RequireTrace(ctx context.Context) error {
	if said := f.Describe(ctx); said.Seconds > 0 && said.Version != trace.Version {
		return usage.Mistake(ErrOtherLibrary)
	}
	return nil
}
