package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rating"
	"github.com/yaki/yaki/tools/arena/rounds"
)

const gamesPerPlayer, maxLeaguePlayers = 100, 200

// LeagueOptions configures a league.
type LeagueOptions struct {
	// Games is how many the players are to have on record, by default 100 for each. SPRT is not used.
	MatchOptions
	// Fresh forgets the games on record.
	Fresh bool
}

type league struct {
	*rating.League
	ratings rating.Table
	players []*games.Entrant
	seen    rating.Repeats
}

// League rates a folder's saved bots and any further players, by the games that tell most. A folder keeps
// its games, so the same call goes on after an interruption, and a new bot meets the old ones' record.
func League(ctx context.Context, start games.Start, further []string, options LeagueOptions) (rating.Table, error) {
	if err := options.check(); err != nil {
		return rating.Table{}, err
	}
	g, err := games.Open(ctx, start, options.Observer)
	if err != nil {
		return rating.Table{}, err
	}
	defer g.Close()
	folder, inFolder := g.(*games.Folder)
	var names []string
	if inFolder {
		names = folder.Saved()
	}
	for _, name := range further {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) < 2 || len(names) > maxLeaguePlayers {
		return rating.Table{}, usage.Mistake(fmt.Errorf("a league needs from 2 to %d players, and has %d; save bots with `yaki game save NAME`, or name players such as current and random", maxLeaguePlayers, len(names)))
	}
	table, players, err := options.seat(ctx, g, names)
	if err != nil {
		return rating.Table{}, err
	}
	defer table.Close()
	if inFolder {
		if err := table.Keep(ctx, history.Store{Dir: yakidir.Of(folder.Dir).League()}, options.Fresh); err != nil {
			return rating.Table{}, err
		}
	}
	l := &league{League: rating.NewLeague(len(players)), players: players, seen: rating.Repeats{}}
	if l.ratings.Name, err = table.KeepGames(rounds.LeagueKind); err != nil {
		return rating.Table{}, err
	}
	for _, name := range names {
		l.ratings.Players = append(l.ratings.Players, rating.Standing{Name: name})
	}
	err = l.play(ctx, table, options)
	if ctx.Err() != nil {
		err = errors.New("interrupted; in a folder, the same command goes on from here")
	}
	played := l.ratings.Name
	if err == nil && inFolder {
		l.ratings.Name, err = table.Archive.DropIfEmpty()
	}
	l.rank()
	table.WarnOfRepeats(l.ratings.Repeated, l.ratings.Games)
	if inFolder && l.ratings.Games > 0 {
		err = errors.Join(err, writeTable(yakidir.Of(folder.Dir).LeagueTable(), l.ratings))
		// The games are judged by their own league's table, also after later leagues.
		if l.ratings.Name == played {
			err = errors.Join(err, writeTable(rounds.ResultFile(folder.Dir, played), l.ratings))
		}
	}
	return l.ratings, err
}

func (l *league) play(ctx context.Context, table *rounds.Table, options LeagueOptions) error {
	wanted, seats := cmp.Or(options.Games, gamesPerPlayer*len(l.players)), table.Game.Facts().Seats
	// The rounds of a lineup are numbered on from its record, so that it meets no seed twice.
	number := len(table.Recorded)
	for _, round := range table.Recorded {
		l.add(round)
	}
	if l.ratings.Games > 0 {
		table.Notice("%d games of these players are on record, of the %d asked for; --games asks for more, and --fresh forgets them", l.ratings.Games, wanted)
	}
	reported := map[string]bool{}
	for newcomer := l.unrated(wanted); l.ratings.Games < wanted || newcomer >= 0; newcomer = l.unrated(wanted) {
		l.Fit()
		var batch []rounds.Pairing
		for len(batch) == 0 || len(batch) < table.Batch() && (l.ratings.Games+len(batch)*seats < wanted || l.ratings.Games >= wanted) {
			var lineup []*games.Entrant
			chosen := l.MostTelling(seats)
			if l.ratings.Games >= wanted && !slices.Contains(chosen, newcomer) {
				chosen[0] = newcomer
			}
			for _, player := range chosen {
				lineup = append(lineup, l.players[player])
			}
			batch = append(batch, table.Pair(number, lineup...))
			number++
		}
		err := table.Play(ctx, len(batch), func(index int) rounds.Pairing { return batch[index] }, func(index int, r rounds.Round) error {
			l.add(r)
			for _, played := range r.Games {
				for _, fault := range played.Faults {
					if name := batch[index].Players[fault.Player].Name; !reported[name] {
						reported[name] = true
						table.Notice("%s", strings.TrimSuffix(fmt.Sprintf("%s forfeits on seed %d: %s; its last words: %s", name, r.Seed, fault.Reason, fault.LastWords), "; its last words: "))
					}
				}
			}
			options.Advance(min(l.ratings.Games, wanted), wanted, "games")
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// unrated returns a player that has too few games to be rated, or -1.
func (l *league) unrated(wanted int) int {
	least := max(1, min(gamesPerPlayer, wanted/len(l.players))/2)
	return slices.IndexFunc(l.ratings.Players, func(s rating.Standing) bool { return s.Games < least })
}

// add counts a round, unless it has a player that is not in the league.
func (l *league) add(r rounds.Round) {
	var lineup []int
	for _, identity := range r.Players {
		lineup = append(lineup, slices.IndexFunc(l.players, func(e *games.Entrant) bool { return e.Is(identity) }))
	}
	if slices.Contains(lineup, -1) {
		return
	}
	l.ratings.Games += len(r.Games)
	repeated := l.seen.Add(r.Signature())
	if repeated {
		l.ratings.Repeated += len(r.Games)
	}
	// A player's results in one game go together, so they count as one game in all.
	weight := 1 / float64(len(lineup)-1)
	for _, played := range r.Games {
		for i, player := range lineup {
			if i < len(played.Timings) {
				l.ratings.Players[player].Timing = l.ratings.Players[player].Timing.With(played.Timings[i])
			}
			l.ratings.Players[player].Games++
			l.ratings.Players[player].Points += played.Points(i)
			for j, other := range lineup[:i] {
				if other != player && !repeated {
					l.Add(player, other, played.Share(i, j), weight)
				}
			}
		}
		for _, fault := range played.Faults {
			l.ratings.Players[lineup[fault.Player]].Forfeits++
		}
	}
}

func (l *league) rank() {
	l.Fit()
	for i := range l.ratings.Players {
		s := &l.ratings.Players[i]
		if s.Games > 0 {
			elo, margin := l.Rating(i)
			s.Elo, s.Margin = new(math.Round(10*elo)/10+0), new(math.Round(10*margin)/10)
			s.Points /= float64(s.Games)
		}
	}
	slices.SortStableFunc(l.ratings.Players, byRating)
}
