package runner

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/usage"
)

// Build runs the build, finds the solver and the tools, and freezes the folder. It needs the folder's lock.
func (f *Folder) Build(ctx context.Context) (err error) {
	if len(f.Config.Solver) == 0 {
		return usage.Mistake(f.Config.Errorf("solver", `solver is not set; write, say, solver = "./solver"`))
	}
	if err := f.runBuild(ctx); err != nil {
		return err
	}
	if err := cmp.Or(f.findTool(ctx, "solver", &f.Config.Solver), f.FindTools(ctx)); err != nil {
		return err
	}
	_ = f.FindReferee(ctx) // only games need it, and they ask again
	f.frozen, err = f.Freeze(f.commands())
	return cmp.Or(err, ctx.Err())
}

// FreezeHost is Build for a folder whose solver and scorer are both one executable file, which is all that is stored.
func (f *Folder) FreezeHost() (err error) {
	file := f.Config.Solver[0]
	inCopy := func(command contest.Command) contest.Command {
		return slices.Concat([]string{"./" + filepath.Base(file)}, command[1:])
	}
	f.frozen, err = f.Objects().FreezeAlone(file, program.Commands{Solver: inCopy(f.Config.Solver), Scorer: inCopy(f.Config.Scorer)})
	return err
}

// Built returns the folder as Build has frozen it.
func (f *Folder) Built() *program.Program { return f.frozen }

func (f *Folder) commands() program.Commands {
	return program.Commands{Solver: f.Config.Solver, Scorer: f.Config.Scorer, Tester: f.Config.Tester, Referee: f.Config.Referee}
}

// Freeze stores the folder as it is, with some commands. It needs the folder's lock.
func (f *Folder) Freeze(commands program.Commands) (*program.Program, error) {
	return f.Objects().Freeze(f.recipe(commands))
}

func (f *Folder) recipe(commands program.Commands) program.Recipe {
	recipe := program.Recipe{Config: f.Config, Commands: commands, ToolSources: f.toolSources, Observer: f.Observer}
	if f.solverGo != nil {
		recipe.SolverSources = f.solverGo.Sources()
		if program.HasPath(f.Config.Solver[0]) {
			recipe.SolverSources = append(recipe.SolverSources, f.Config.Path(f.Config.Solver[0]))
		}
	}
	return recipe
}

// step is a command of the build, with the folder that the `cd` steps before it lead to.
type step struct {
	words contest.Command
	dir   string
}

func stepsOf(config *contest.Config) (steps []step) {
	dir := config.Dir
	for _, words := range config.Build {
		switch {
		case words[0] != "cd" || len(words) != 2:
			steps = append(steps, step{words, dir})
		case filepath.IsAbs(words[1]):
			dir = words[1]
		default:
			dir = filepath.Join(dir, words[1])
		}
	}
	return steps
}

func (f *Folder) runBuild(ctx context.Context) error {
	steps := stepsOf(f.Config)
	run := func() error {
		for _, s := range steps {
			if err := f.runStep(ctx, s); err != nil {
				return err
			}
		}
		return nil
	}
	if !slices.ContainsFunc(steps, func(s step) bool { return !namesItsProduct(s) }) {
		return run() // nothing need be watched
	}
	return f.Objects().WatchBuild(f.Config, run)
}

func (f *Folder) runStep(ctx context.Context, s step) error {
	if build, isGo := goBuildOf(s); isGo {
		return f.runGoBuild(ctx, "build", build)
	}
	place := program.Place{Dir: s.dir}
	if _, err := f.locate("build", s.words, place); err != nil {
		return err
	}
	return f.runTool(ctx, "build", place.Spec(s.words))
}

// BuildTools is for a command that builds the solver by itself. It runs the rest of the build, if the folder has tools that may need it.
func (f *Folder) BuildTools(ctx context.Context) error {
	config, steps := f.Config, stepsOf(f.Config)
	hasTools := len(config.Generator)+len(config.Scorer)+len(config.Tester)+len(config.Referee) > 0
	if !hasTools || len(steps) == 0 {
		return nil
	}
	if _, isGo := goBuildOf(steps[0]); isGo && len(steps) == 1 {
		return nil
	}
	return f.Exclusively(ctx, func() error { return f.runBuild(ctx) })
}
