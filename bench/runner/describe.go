package runner

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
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

// DescribeProgram asks a program that is built on yaki.
func (f *Folder) DescribeProgram(ctx context.Context, words contest.Command) (description trace.Description) {
	var answer process.Log
	ask := trace.Request{Describe: true}
	_, err := process.Run(ctx, process.Spec{Words: words, Dir: f.Config.Dir, Env: ask.Environ(), Stdout: &answer, Timeout: time.Minute})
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

// UseOutsideSolver replaces the folder's solver by another's program, which takes none of its tuned values.
func (f *Folder) UseOutsideSolver(command contest.Command) {
	f.Config.Solver, f.Config.Build, f.Config.Tuned, f.Config.Classes, f.Config.Params = command, nil, nil, nil, nil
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
