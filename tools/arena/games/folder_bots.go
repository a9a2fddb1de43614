package games

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

// storedBot is a version of the folder's bot that has been laid out.
type storedBot struct {
	history.Header
	stage *runner.Stage
	// folder is the copy, with the settings that the bot was stored with.
	folder *runner.Folder
}

func savedBots(dir string) history.Store { return history.Store{Dir: yakidir.Of(dir).Bots()} }

// Save stores a folder's bot, with some settings.
func Save(ctx context.Context, dir, name string, set []string, observer observe.Observer) error {
	home, err := runner.Open(dir)
	if err != nil {
		return err
	}
	home.Observer = observer
	store := savedBots(home.Config.Dir)
	switch {
	case history.CheckName(name) != nil:
		return usage.Mistake(history.CheckName(name))
	case strings.Contains(name, ":") || slices.Contains([]string{Current, "random", "cmd"}, name):
		return usage.Mistake(fmt.Errorf("a bot cannot be named %q: current, random, cmd and a colon have meanings of their own", name))
	case store.Has(name):
		return usage.Mistake(fmt.Errorf("a bot named %q is saved already; to drop it, delete %s", name, store.Folder(name)))
	}
	return home.Exclusively(ctx, func() error {
		if err := home.Build(ctx); err != nil {
			return err
		}
		version, err := home.Current(ctx, runner.Settings{Set: set}, runner.Input{})
		if err != nil {
			return err
		}
		version.Name = name
		return version.Save(store)
	})
}

func loadSaved(home *runner.Folder, name string) (history.Header, *program.Program, error) {
	store := savedBots(home.Config.Dir)
	run, err := store.Load(name)
	if err != nil {
		return run.Header, nil, err
	}
	saved, err := home.Objects().Load(store.Folder(name), run.Solver)
	return run.Header, saved, err
}

// Stage lays a program out until the game is closed.
func (f *Folder) Stage(p *program.Program) (*runner.Stage, error) {
	stage, err := f.home.Stage(p)
	if err == nil {
		f.stages = append(f.stages, stage)
	}
	return stage, err
}

// version returns nil if there is no bot of that name.
func (f *Folder) version(name string) (*storedBot, error) {
	if f.versions[name] != nil || f.home == nil || !savedBots(f.Dir).Has(name) {
		return f.versions[name], nil
	}
	header, saved, err := loadSaved(f.home, name)
	if err != nil {
		return nil, err
	}
	return f.enterVersion(name, saved, header)
}

func (f *Folder) enterVersion(name string, p *program.Program, header history.Header) (*storedBot, error) {
	stage, err := f.Stage(p)
	if err != nil {
		return nil, err
	}
	folder, err := runner.Open(stage.Dir)
	if err != nil {
		return nil, err
	}
	folder.Place, folder.Config.Solver, header.Name = stage.Place, stage.Solver, name
	f.versions[name] = &storedBot{header, stage, folder}
	return f.versions[name], nil
}

// bot returns the version with settings such as algo=mcts,time=10ms.
func (s *storedBot) bot(ctx context.Context, details string, c Clock) (*Bot, error) {
	settings := runner.Settings{Set: slices.Clone(s.Set), Budget: trace.Budget{Time: c.MoveTime}}
	for _, option := range splitOptions(details) {
		if err := setOption(&settings, option, s.folder.Params(ctx)); err != nil {
			return nil, fmt.Errorf("%s:%s: %w", s.Name, option, err)
		}
	}
	order, err := s.folder.Order(ctx, settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	order.Stats = false
	bot := botOn(s.stage, order.Environ())
	bot.IsSaved = s.Name != Current
	return bot, nil
}

// identity is that of the bot with some variables. One that an earlier release saved keeps the identity that its games have.
func (s *storedBot) identity(env []string) string {
	if s.stage.Program.Unlisted {
		return history.Hash(fmt.Append(nil, s.Name, s.Parts, env))
	}
	return history.Hash(fmt.Appendln(nil, s.Name, s.stage.Program.Content(), env))
}

// asFormerlySpelled returns variables as the release that first had leagues wrote them: with a time, it emptied the iterations.
func asFormerlySpelled(env []string) []string {
	request, _ := trace.ParseRequest(env) // they have just been written
	timed := trace.Request{Budget: trace.Budget{Time: request.Time}}.Environ()
	if len(timed) == 0 {
		return env
	}
	iters, _, _ := strings.Cut(trace.Request{Budget: trace.Budget{Iters: 1}}.Environ()[0], "=")
	return slices.Insert(slices.Clone(env), slices.Index(env, timed[0]), iters+"=")
}

func setOption(settings *runner.Settings, option string, params []trace.Param) (err error) {
	name, text, _ := strings.Cut(option, "=")
	switch declared := slices.ContainsFunc(params, func(p trace.Param) bool { return p.Name == name }); {
	case name == "time" && !declared:
		settings.Time, err = parseTime(text)
	case name == "iters" && !declared:
		var iters int
		iters, err = wholeNumber(text, mostIters)
		settings.Iters = int64(iters)
	default:
		settings.Set = append(settings.Set, option)
	}
	return err
}

// outsider freezes the folder with another program as its solver, and enters that.
func (f *Folder) outsider(ctx context.Context, description, command string) (*Entrant, error) {
	words, err := splitCommand("cmd", command)
	if err != nil {
		return nil, err
	}
	var frozen *program.Program
	err = f.home.Exclusively(ctx, func() (err error) {
		if frozen, err = f.home.Freeze(program.Commands{Solver: words}); err != nil {
			return err
		}
		return frozen.Save(filepath.Join(f.scratch.Path, fmt.Sprint("outsider", len(f.stages))))
	})
	if err != nil {
		return nil, err
	}
	stage, err := f.Stage(frozen)
	if err != nil {
		return nil, err
	}
	bot := botOn(stage, nil)
	bot.IsOutsider = true
	e := bot.entrant("", byOwnRules)
	e.Identity = description + " " + f.home.HashCommand(words)
	return e, nil
}

// SavedProgram returns that of a saved bot, or nil if there is none of that name.
func SavedProgram(home *runner.Folder, name string) (*program.Program, error) {
	if !savedBots(home.Config.Dir).Has(name) {
		return nil, nil
	}
	_, saved, err := loadSaved(home, name)
	return saved, err
}

// Stages lists every program that has been laid out, the current bot first.
func (f *Folder) Stages() []*runner.Stage { return f.stages }
