package games

import (
	"context"
	"fmt"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/tools/arena/referees"
)

// TimeTurns plays a bot against itself, and returns its turns' times. rules is the folder's own build, and a
// folder with no game or no turn_limit has none. late is set if game after game had a turn that the machine's load does not excuse.
func TimeTurns(ctx context.Context, home *runner.Folder, rules contest.Command, bot Bot) (timing *process.Timing, late, err error) {
	const games = 3
	f := &Folder{Dir: home.Config.Dir, Limits: home.Config.TurnLimits()}
	if !home.HasGames(ctx) || f.Limits.Later == 0 {
		return nil, nil, nil
	}
	err = home.Exclusively(ctx, func() error {
		_, err := readyReferee(ctx, home)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	f.Referee, bot.Place = referees.Of(home.Config, home.Config.Referee, home.Place), home.Place
	f.Rules = &Bot{Words: rules, Place: home.Place}
	seats := make([]*Entrant, f.Facts().Seats)
	for seat := range seats {
		seats[seat] = bot.entrant("", byOwnRules)
	}
	for seed := range uint64(games) {
		played, err := Sitting{Seats: seats, Seed: seed, Chance: seed, Book: []int{}}.Play(ctx, f)
		if err != nil {
			return nil, nil, err
		}
		seat := played.Seats[0]
		timing = new(f.Limits.Time(seat.Dialogue))
		excuse := seat.delayed
		if !seat.ended {
			excuse = f.Limits.Later
		}
		if timing.Overrun <= excuse {
			return timing, nil, nil
		}
	}
	return timing, fmt.Errorf("the bot answers late in each of %d games: in the last, %d turns passed their limit in %s, by up to %v",
		games, timing.Late, contest.FileName, timing.Overrun.Round(time.Millisecond/10)), nil
}
