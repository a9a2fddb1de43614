package games

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/referees"
)

// Current is the player that the folder's code is now.
const Current = "current"

// Folder is the game of a contest folder.
type Folder struct {
	// Rules is the bot that lends them, or nil.
	Rules *Bot
	// Referee, if there is one, judges matches in place of the rules.
	Referee  *referees.Referee
	Name     string
	Dir      string
	Position string
	Limits   process.TurnLimits
	// BlindOpening is the number of opening moves, if the bots must make them since a turn's input does not show the position.
	BlindOpening int

	// home is nil on a worker, and for a trial of one build.
	home *runner.Folder
	idle idleRules
	// scratch keeps the files of the programs that are not saved.
	scratch  *yakidir.Scratch
	versions map[string]*storedBot
	// stages has every program that has been laid out, the current bot first.
	stages []*runner.Stage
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
	f.Limits = home.Config.TurnLimits()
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
		if err := f.home.Build(ctx); err != nil {
			return err
		}
		isRewritten, err := readyReferee(ctx, f.home)
		if err == nil && isRewritten {
			err = f.home.Build(ctx) // yaki.toml is part of the program
		}
		if err != nil {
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
	f.Referee = referees.Of(f.home.Config, current.stage.Referee, current.stage.Place)
	if f.home.Describe(ctx).Rules {
		f.Rules, err = current.bot(ctx, "", Clock{})
	} else if f.Referee == nil {
		err = usage.Mistake(fmt.Errorf("nothing here can judge a game; call game.Serve first in main, or set referee in %s", contest.FileName))
	}
	return err
}

// readyReferee finds a folder's referee, under the folder's lock. It tries whether
// a served one takes a seed, unless yaki.toml says so, and writes that there.
func readyReferee(ctx context.Context, home *runner.Folder) (isRewritten bool, err error) {
	if err := home.FindReferee(ctx); err != nil {
		return false, err
	}
	config := home.Config
	referee := referees.Of(config, config.Referee, home.Place)
	if referee == nil || !referee.IsServed() || config.RefereeSeed != nil {
		return false, nil
	}
	seeding := referee.TrySeed(ctx)
	if seeding == referees.SeedUnknown || ctx.Err() != nil { // its first game will tell what is wrong with it
		return false, ctx.Err()
	}
	config.RefereeSeed = new(seeding == referees.TakesSeed)
	line := fmt.Sprint("referee_seed = ", *config.RefereeSeed)
	found := "reads no line with a seed"
	if *config.RefereeSeed {
		found = "reads a line with the seed"
	}
	home.Notice("the referee %s, so %s now says %s", found, contest.FileName, line)
	return true, config.Rewrite("referee_seed", line)
}

// Close implements Game.
func (f *Folder) Close() {
	f.idle.end()
	if f.home == nil {
		return
	}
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

// Scratch returns a folder that lasts until Close.
func (f *Folder) Scratch() string { return f.scratch.Path }

// Facts implements Game.
func (f *Folder) Facts() Facts {
	bots := []string{Current}
	if f.home != nil {
		bots = append(bots, f.Saved()...)
	}
	return Facts{
		Name: f.Name, Sides: [2]string{"Player 0", "Player 1"}, Seats: f.seats(), Look: "text", TreeDepth: 3,
		Opponents: append(slices.Clone(bots), "random"), OwnPlayers: append(bots, "cmd:COMMAND"),
	}
}

func (f *Folder) seats() int {
	if f.Referee == nil {
		return 2
	}
	return f.Referee.Seats()
}

// OwnPlayer implements Game.
func (f *Folder) OwnPlayer(ctx context.Context, description string, c Clock) (*Entrant, error) {
	name, details, _ := strings.Cut(description, ":")
	if name == "cmd" {
		return f.outsider(ctx, description, details)
	}
	refereed := f.Referee != nil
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
