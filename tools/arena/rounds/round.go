// Package rounds plays each seed from every seat, here or on workers, and keeps the games.
package rounds

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/games"
)

// Pairing asks for a round: one seed, played with the players in every rotation of the seats.
type Pairing struct {
	Players []*games.Entrant
	Seed    uint64
	// Book holds the first moves. If it is nil, the game chooses them.
	Book []int
	// Games, if positive, cuts the round short.
	Games int
}

// Round is a pairing's games. In game g, player i has seat i+g, counted round the table.
type Round struct {
	Players []string       `json:"players"`
	Seed    uint64         `json:"seed"`
	Games   []games.Played `json:"games"`
	// Rules names the version of the folder's rules or of its referee, if the round is kept.
	Rules string `json:"rules,omitempty"`
	// PassedOver says which seed took the place of this one, and why, if one did.
	PassedOver string `json:"passed_over,omitempty"`
}

// Points is a player's mean over the games.
func (r Round) Points(player int) (sum float64) {
	for _, g := range r.Games {
		sum += g.Points(player)
	}
	return sum / float64(len(r.Games))
}

// Signature is equal for rounds in which the same players played the same games. It is empty if the moves are not known.
func (r Round) Signature() string {
	var signatures []string
	for shift, g := range r.Games {
		if g.Signature == "" {
			return ""
		}
		signatures = append(signatures, fmt.Sprint(Seated(r.Players, shift), g.Signature))
	}
	slices.Sort(signatures)
	return history.Hash(fmt.Append(nil, signatures))
}

// Seated returns the players by seat.
func Seated[T any](players []T, shift int) []T {
	cut := len(players) - shift
	return slices.Concat(players[cut:], players[:cut])
}

func (p Pairing) identities() (identities []string) {
	for _, player := range p.Players {
		identities = append(identities, player.Identity)
	}
	return identities
}

// playSeed plays the pairing's seed or one that stands in for it. The round is known by the first in either case.
func (p Pairing) playSeed(ctx context.Context, g games.Game, c games.Clock, seed uint64) (Round, error) {
	round, seats, limits := Round{Players: p.identities(), Seed: p.Seed}, len(p.Players), games.LimitsOf(g)
	for shift := range cmp.Or(p.Games, seats) {
		one := games.Sitting{Seats: Seated(p.Players, shift), Seed: seed, Book: p.Book, Chance: solver.Scramble(seed) + uint64(shift), Clock: c}
		played, err := playOrBlame(ctx, g, one)
		if err != nil {
			return round, err
		}
		played.Ranks, played.Seats = Seated(played.Ranks, seats-shift), Seated(played.Seats, seats-shift)
		for i := range played.Faults {
			played.Faults[i].Player = (played.Faults[i].Player + seats - shift) % seats
		}
		for _, seat := range played.Seats {
			played.Timings = append(played.Timings, limits.Time(seat.Dialogue))
		}
		round.Games = append(round.Games, played)
	}
	return round, nil
}
