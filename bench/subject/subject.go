// Package subject is the one model of what a command runs: a built-in problem's solver, or a contest folder's.
package subject

import (
	"context"
	"io/fs"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/solver/trace"
)

// ShortTime is the budget of a case where many are compared, unless another is given.
const ShortTime = 300 * time.Millisecond

// Subject is a solver that can be run with any settings.
type Subject interface {
	Facts() Facts
	// Seeds returns up to count default seeds.
	Seeds(count int) contest.Seeds
	Inputs(ctx context.Context, seeds contest.Seeds) ([]runner.Input, error)
	// Instances returns the named files that the options or the folder ask for. There are none if the inputs go by seed.
	Instances() ([]runner.Input, error)
	// Input returns a file or an instance if one is named, and else the input of a seed.
	Input(ctx context.Context, file string, seed uint64) (runner.Input, error)
	// Title names the solver and an input, for people.
	Title(input runner.Input) string
	// Freeze fixes the solver for attempts that are not recorded. It or Record must come before Try.
	Freeze(ctx context.Context, base runner.Settings, sample runner.Input) error
	// Record is Freeze with a record for the attempts: that of an earlier time if the solver and the settings are the same.
	// fresh deletes that one first.
	Record(ctx context.Context, base runner.Settings, sample runner.Input, fresh bool) (store history.Store, name string, err error)
	// ForRuns returns the folder with its program frozen, for runs that the caller stores.
	ForRuns(ctx context.Context) (*runner.Folder, error)
	// Share lets other machines take attempts, until end is called.
	Share(ctx context.Context, machines cluster.Machines) (end func(), err error)
	// Try calls finished with the index of each attempt, one call at a time.
	Try(ctx context.Context, attempts []Attempt, finished func(int, history.Case) error) error
	// Observe solves once in a mode, to the end.
	Observe(ctx context.Context, attempt Attempt, mode trace.Mode) (runner.Judged, error)
	// Draw scores and draws an output, as far as the subject has tools for that.
	Draw(ctx context.Context, input runner.Input, output []byte) (runner.Drawing, error)
	// Code says where the solver's source is. It may write into scratch.
	Code(ctx context.Context, scratch string) (Code, error)
	Close()
}

// Facts describes a subject.
type Facts struct {
	Name     string
	Params   []trace.Param
	Minimize bool
	// Budget is the solver's own. It is zero if yaki cannot change it.
	Budget time.Duration
	// Folder is nil for a built-in problem.
	Folder *runner.Folder
}

// Algorithms lists the choices of the parameter algo.
func (f Facts) Algorithms() []string {
	for _, param := range f.Params {
		if param.Name == "algo" {
			return param.Choices
		}
	}
	return nil
}

// Attempt is one run.
type Attempt struct {
	runner.Settings
	Input runner.Input
	// Random seeds the solver. Nil leaves that to the settings, or else to the subject.
	Random *uint64
}

// Code is a solver's source.
type Code struct {
	Files fs.FS
	// Name returns the name in Files of a path in a profile, or "" if it lies outside.
	Name func(path string) string
	// Library is the folder of yaki's own source, if the solver has a copy of it.
	Library string
	// Compile returns the compiler's assembly for the source, and its decisions.
	Compile func(context.Context) (string, error)
}

// explaining are the compiler's flags for Code.Compile. They do not change the program.
const explaining = "-S -m=2"

func logOf(ctx context.Context, build gotool.Build) (string, error) {
	var log strings.Builder
	build.Log = &log
	err := build.Run(ctx)
	return log.String(), err
}

// Options says which subject to open.
type Options struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// StoresRuns gives a built-in problem the history in Dir.
	StoresRuns bool
	runner.Selection
	// FromSource builds the folder's Go package, whatever yaki.toml says or if there is none.
	FromSource bool
	// Counts says that the plain build will be needed too, so that the two can be made at once.
	Counts  bool
	Workers int
	observe.Observer
}

// Open builds a folder's solver, or finds a built-in one.
func Open(ctx context.Context, options Options) (Subject, error) {
	options.Workers = max(options.Workers, 1)
	if options.Problem != "" {
		return openBuiltIn(ctx, options)
	}
	return openFolder(ctx, options)
}
