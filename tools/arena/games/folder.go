package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

// Current is the player that the folder's code is now.
const Current = "current"

// Folder is the game of a contest folder.
type Folder struct {
	// Rules is the bot that lends them, or nil.
	Rules *Bot
	// Referee, if there is one, judges matches in place of the rules.
	Referee  contest.Command
	Name     string
	Dir      string
	Position string
	Terms

	home *runner.Folder
	// place is where the referee runs: beside the current bot.
	place program.Place
	// scratch keeps the files of the programs that are not saved.
	scratch  *yakidir.Scratch
	versions map[string]*storedBot
	// stages has every program that has been laid out, the current bot first.
	stages []*runner.Stage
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

// OpenFolder builds a folder's bot.
func OpenFolder(ctx context.Context, start Start, observer observe.Observer) (_ *Folder, err error) {
	home, err := runner.Open(start.Game)
	if err != nil {
		return nil, err
	}
	home.Observer = observer
	dir := home.Config.Dir
	f := &Folder{Name: filepath.Base(dir), Dir: dir, Position: start.Position, home: home, versions: map[string]*storedBot{}}
	f.Terms = termsOf(home.Config)
	if f.scratch, err = home.Own().NewScratch(); err != nil {
		return nil, err
	}
	if err = f.prepare(ctx); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *Folder) prepare(ctx context.Context) (err error) {
	err = f.home.Exclusively(ctx, func() error {
		if err := cmp.Or(f.home.Build(ctx), f.home.FindReferee(ctx)); err != nil {
			return err
		}
		return f.home.Built().Save(filepath.Join(f.scratch.Path, Current))
	})
	if err != nil {
		return err
	}
	current, err := f.enterVersion(Current, f.home.Built(), history.Header{})
	if err != nil {
		return err
	}
	f.Referee, f.place = current.stage.Referee, current.stage.Place
	if f.home.Describe(ctx).Rules {
		f.Rules, err = current.bot(ctx, "", Clock{})
	} else if len(f.Referee) == 0 {
		err = usage.Mistake(fmt.Errorf("nothing here can judge a game; call game.Serve first in main, or set referee in %s", contest.FileName))
	}
	return err
}

// Close implements Game.
func (f *Folder) Close() {
	for _, stage := range f.stages {
		stage.Close()
	}
	f.scratch.Remove()
	f.home.PruneUnneeded(runner.UnrecordedKeptFor)
}

// Saved lists the saved bots, oldest first.
func (f *Folder) Saved() []string { return savedBots(f.Dir).Names() }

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

// OwnPlayer implements Game.
func (f *Folder) OwnPlayer(ctx context.Context, description string, c Clock) (*Entrant, error) {
	name, details, _ := strings.Cut(description, ":")
	if name == "cmd" {
		return f.outsider(ctx, description, details)
	}
	refereed := len(f.Referee) > 0
	if refereed && description == "random" {
		name, details = Current, "algo=random"
	}
	stored, err := f.version(name)
	var b *Bot
	if stored != nil {
		b, err = stored.bot(ctx, details, c)
	}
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
	e.Identity, e.formerly = stored.identity(b.Env), stored.identity(asFormerlySpelled(b.Env))
	return e, nil
}
