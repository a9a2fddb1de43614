package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	const mostMaps, mostHangs = 8, 2
	var firstErr error
	seed, standIns, maps := p.Seed, solver.NewRand(p.Seed), 0
	for hangs := 0; maps < mostMaps && hangs < mostHangs; maps++ {
		round, err := p.playSeed(ctx, g, c, seed)
		var failure referees.Failure
		if !errors.As(err, &failure) {
			if firstErr != nil {
				round.PassedOver = fmt.Sprintf("another seed is played, %d, as %v", seed, firstErr)
			}
			return round, err
		}
		firstErr, seed = cmp.Or(firstErr, err), standIns.Uint64()&javaInt
		if failure.IsHang {
			hangs++
		}
	}
	return Round{}, fmt.Errorf("the referee has failed on %d seeds in a row; %w", maps, firstErr)
}

// playOrBlame plays a game. If the referee falls over, that may be at a bot's answer, and to pass the map over would hide
// that bot's loss. So each plays the map against itself, and forfeits if the referee fails with it and not with all.
func playOrBlame(ctx context.Context, g games.Game, s games.Sitting) (games.Played, error) {
	played, err := s.Play(ctx, g)
	var failure referees.Failure
	if !errors.As(err, &failure) || failure.IsHang {
		return played, err
	}
	fails := map[*games.Entrant]bool{}
	played.Ranks = make([]int, len(s.Seats))
	for seat, player := range s.Seats {
		if _, isTried := fails[player]; !isTried {
			alone := s
			alone.Seats = slices.Repeat([]*games.Entrant{player}, len(s.Seats))
			_, again := alone.Play(ctx, g)
			fails[player] = errors.As(again, &referees.Failure{})
		}
		if fails[player] {
			reason := "on this map the referee fails with this bot, and not without it: " + strings.Join(strings.Fields(failure.Error()), " ")
			played.Ranks[seat], played.Faults = 1, append(played.Faults, games.Fault{Player: seat, Reason: reason})
		}
	}
	if len(played.Faults) == 0 || len(played.Faults) == len(s.Seats) {
		return played, cmp.Or(ctx.Err(), err)
	}
	return played, ctx.Err()
}
