package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/referees"
)

// This file decides what follows when a referee gives no result.

// javaInt is the largest seed that any referee can read.
const javaInt = 1<<31 - 1

// play plays a round on this machine. An error is never a player's loss. If the referee fails, other maps stand in.
func (p Pairing) play(ctx context.Context, g games.Game, c games.Clock) (Round, error) {
	// Each hang takes the referee's whole time, so fewer of those are borne.
	const mostSeeds, mostHangs = 8, 2
	var firstErr error
	seed, standIns, tried := p.Seed, solver.NewRand(p.Seed), 0
	for hangs := 0; tried < mostSeeds && hangs < mostHangs; tried++ {
		round, err := p.playSeed(ctx, g, c, seed)
		var failure referees.Failure
		if !errors.As(err, &failure) {
			if firstErr != nil {
				round.PassedOver = fmt.Sprintf("another seed is played, %d, as %v", seed, firstErr)
			}
			return round, err
		}
		firstErr = cmp.Or(firstErr, err)
		seed = standIns.Uint64() & javaInt
		if failure.IsHang {
			hangs++
		}
	}
	return Round{}, fmt.Errorf("the referee has failed on %d seeds in a row; %w", tried, firstErr)
}

// playOrBlame plays a game. If the referee gives no result, a bot may have caused that, and to pass the map over would
// hide that bot's loss. So players play the map against themselves, and only a sound game of one convicts another.
func playOrBlame(ctx context.Context, g games.Game, s games.Sitting) (games.Played, error) {
	played, err := s.Play(ctx, g)
	var failure referees.Failure
	switch {
	case err == nil && played.IsSurmised:
		err = confirmSilence(ctx, g, s, played.Faults[0].Player)
	case errors.As(err, &failure):
		played, err = blameByTrial(ctx, g, s, played, failure)
	}
	return played, cmp.Or(ctx.Err(), err)
}

// playAlone gives one player every seat. The game is sound if it has a result and no fault.
func playAlone(ctx context.Context, g games.Game, s games.Sitting, player *games.Entrant) (played games.Played, isSound bool) {
	s.Seats = slices.Repeat([]*games.Entrant{player}, len(s.Seats))
	played, err := s.Play(ctx, g)
	return played, err == nil && len(played.Faults) == 0
}

// confirmSilence returns nil if the referee can finish the map without the one bot that owed it an answer.
func confirmSilence(ctx context.Context, g games.Game, s games.Sitting, silent int) error {
	for _, other := range s.Seats {
		if other == s.Seats[silent] {
			continue
		}
		_, isSound := playAlone(ctx, g, s, other)
		if isSound {
			return nil
		}
	}
	return referees.Stalled(s.Seed, silent)
}

// blameByTrial makes those forfeit with whom the referee fails on a map that it can finish with another.
func blameByTrial(ctx context.Context, g games.Game, s games.Sitting, played games.Played, failure referees.Failure) (games.Played, error) {
	if firstInput(played) == "" { // no bot had heard of the game
		return played, failure
	}
	isSoundAlone, isPlayable := map[*games.Entrant]bool{}, false
	for _, player := range s.Seats {
		if _, isTried := isSoundAlone[player]; isTried {
			continue
		}
		alone, isSound := playAlone(ctx, g, s, player)
		if !strings.HasPrefix(firstInput(alone), firstInput(played)) { // a referee that takes no seed has drawn another map
			return played, failure
		}
		isSoundAlone[player], isPlayable = isSound, isPlayable || isSound
	}
	reason := "on this map the referee fails with this bot, and not without it: " + process.Gist(failure.Error())
	played.Ranks = make([]int, len(s.Seats))
	for seat, player := range s.Seats {
		if isPlayable && !isSoundAlone[player] {
			played.Ranks[seat] = 1
			played.Faults = append(played.Faults, games.Fault{Player: seat, Reason: reason})
		}
	}
	if len(played.Faults) == 0 {
		return played, failure
	}
	return played, nil
}

// firstInput returns what the first seat that heard anything was sent before its first answer. That shows the map.
func firstInput(played games.Played) string {
	for _, seat := range played.Seats {
		if turns := process.Turns(seat.Dialogue); len(turns) > 0 {
			return turns[0].In
		}
	}
	return ""
}
