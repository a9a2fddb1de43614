package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// Current is the player that the folder's code is now.
const Current = "current"

// Folder is the game of a contest folder.
type Folder struct {
	// Rules is the bot that lends them, or nil.
	Rules *Bot
	// Referee, if there is one, judges matches in place of the rules. It runs in Dir.
	Referee  contest.Command
	Name     string
	Dir      string
	Position string
	Terms

	home *runner.Folder
	// saved has the bots that the user has kept, and scratch the current one, frozen.
	saved, scratch history.Store
	versions       map[string]*storedBot
}

// Terms are what yaki.toml and the rules say of how games are played.
type Terms struct {
	Players       int
	RefereeOutput string
	Limits        process.TurnLimits
	// BlindOpening is the number of opening moves, if the bots must make them since a turn's input does not show the position.
	BlindOpening int
}

func termsOf(config *contest.Config) Terms {
	return Terms{Players: config.Players, RefereeOutput: config.RefereeOutput, Limits: config.TurnLimits()}
}

// storedBot is a frozen folder.
type storedBot struct {
	history.Header
	folder *runner.Folder
}

func savedBots(dir string) history.Store {
	return history.Store{Dir: filepath.Join(dir, ".yaki", "bots")}
}

// freeze builds a folder's bot and stores it under a name.
func freeze(ctx context.Context, home *runner.Folder, store history.Store, name string, set []string) error {
	return home.Exclusively(ctx, func() error {
		if err := home.Build(ctx); err != nil {
			return err
		}
		version, err := home.Current(ctx, runner.Settings{Set: set})
		if err != nil {
			return err
		}
		version.Name = name
		return version.Save(store)
	})
}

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
	return freeze(ctx, home, store, name, set)
}

// OpenFolder builds a folder's bot.
func OpenFolder(ctx context.Context, start Start, observer observe.Observer) (_ *Folder, err error) {
	home, err := runner.Open(start.Game)
	if err != nil {
		return nil, err
	}
	home.Observer = observer
	dir := home.Config.Dir
	f := &Folder{Name: filepath.Base(dir), Dir: dir, Position: start.Position, home: home, saved: savedBots(dir), versions: map[string]*storedBot{}}
	f.Terms = termsOf(home.Config)
	if f.scratch.Dir, err = os.MkdirTemp("", "yaki-game"); err != nil {
		return nil, err
	}
	if err = f.prepare(ctx); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *Folder) prepare(ctx context.Context) (err error) {
	if err := freeze(ctx, f.home, f.scratch, Current, nil); err != nil {
		return err
	}
	if f.Referee, err = f.home.FindReferee(ctx); err != nil {
		return err
	}
	if f.home.Describe(ctx).Rules {
		f.Rules, _, err = f.bot(ctx, Current, "", Clock{})
	} else if len(f.Referee) == 0 {
		err = usage.Mistake(fmt.Errorf("nothing here can judge a game; call game.Serve first in main, or set referee in %s", contest.FileName))
	}
	return err
}

// Close implements Game.
func (f *Folder) Close() { _ = os.RemoveAll(f.scratch.Dir) }

// Saved lists the saved bots, oldest first.
func (f *Folder) Saved() []string { return f.saved.Names() }

// Home returns the contest folder.
func (f *Folder) Home() *runner.Folder { return f.home }

// Facts implements Game.
func (f *Folder) Facts() Facts {
	bots := []string{Current}
	if f.home != nil {
		bots = append(bots, f.Saved()...)
	}
	return Facts{
		Name: f.Name, Sides: [2]string{"Player 0", "Player 1"}, Seats: cmp.Or(f.Referee.Seats(), f.refereedPlayers()), Look: "text", TreeDepth: 3,
		Opponents: append(slices.Clone(bots), "random"), OwnPlayers: append(bots, "cmd:COMMAND"),
	}
}

func (f *Folder) refereedPlayers() int {
	if len(f.Referee) == 0 {
		return 2
	}
	return max(2, f.Players)
}

// version returns nil if there is no bot of that name.
func (f *Folder) version(name string) (*storedBot, error) {
	store := f.saved
	if name == Current {
		store = f.scratch
	}
	if f.versions[name] != nil || f.home == nil || !store.Has(name) {
		return f.versions[name], nil
	}
	run, err := store.Load(name)
	if err != nil {
		return nil, err
	}
	folder, err := runner.Open(store.Source(name))
	if err != nil {
		return nil, err
	}
	folder.Config.Solver = contest.Command(run.Solver).Fill(map[string]string{"source": folder.Config.Dir})
	f.versions[name] = &storedBot{run.Header, folder}
	return f.versions[name], nil
}

// bot returns a stored version with settings such as algo=mcts,time=10ms, or nil if there is none.
func (f *Folder) bot(ctx context.Context, name, details string, c Clock) (b *Bot, identity string, err error) {
	stored, err := f.version(name)
	if stored == nil {
		return nil, "", err
	}
	settings := runner.Settings{Set: slices.Clone(stored.Set), Budget: trace.Budget{Time: c.MoveTime}}
	for _, option := range splitOptions(details) {
		if err := setOption(&settings, option, stored.folder.Params(ctx)); err != nil {
			return nil, "", fmt.Errorf("%s:%s: %w", name, option, err)
		}
	}
	order, err := stored.folder.Order(ctx, settings)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", name, err)
	}
	order.Stats = false
	env := order.Environ()
	return &Bot{Words: stored.Solver, Dir: stored.folder.Config.Dir, Env: env}, history.Hash(fmt.Append(nil, name, stored.Parts, env)), nil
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

// OwnPlayer implements Game.
func (f *Folder) OwnPlayer(ctx context.Context, description string, c Clock) (*Entrant, error) {
	name, details, _ := strings.Cut(description, ":")
	if name == "cmd" {
		words, err := splitCommand(name, details)
		e := (&Bot{Words: words, Dir: f.Dir, Verbatim: details}).entrant("", byOwnRules)
		e.Identity = description + " " + f.home.HashCommand(words)
		return e, err
	}
	refereed := len(f.Referee) > 0
	if refereed && description == "random" {
		name, details = Current, "algo=random"
	}
	b, identity, err := f.bot(ctx, name, details, c)
	switch {
	case err != nil && description == "random":
		return nil, errors.New(`only your bot knows the referee's game, so random needs its parameter algo to have the choice "random"`)
	case err != nil:
		return nil, err
	case b == nil && refereed:
		return nil, usage.Unknown("player", description, append(f.Facts().OwnPlayers, "random"))
	case b == nil:
		return nil, nil
	}
	e := b.entrant("", byOwnRules)
	e.Identity = identity
	return e, nil
}
