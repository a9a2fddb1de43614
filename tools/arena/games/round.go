package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// longestGame, in moves, stops rules that never end a game.
const longestGame = 100_000

// Pairing asks for a round: one seed, played with the players in every rotation of the seats.
type Pairing struct {
	Players []*Entrant
	Seed    uint64
	// Book holds the first moves. If it is nil, the game chooses them.
	Book []int
	// Games, if positive, cuts the round short.
	Games int
}

// Round is a pairing's games. In game g, player i has seat i+g, counted round the table.
type Round struct {
	Players []string `json:"players"`
	Seed    uint64   `json:"seed"`
	Games   []Played `json:"games"`
	// Rules names the version of the folder's rules or of its referee, if the round is kept.
	Rules string `json:"rules,omitempty"`
	// PassedOver says why the seed was not played, if another took its place.
	PassedOver string `json:"passed_over,omitempty"`
}

// Played is one game.
type Played struct {
	// Ranks has a number for each player, and the lowest wins.
	Ranks  []int   `json:"ranks"`
	Faults []Fault `json:"faults,omitempty"`
	// Signature is equal for games that went alike. It is empty if the moves are not known.
	Signature string `json:"signature,omitempty"`
	// IgnoresSeed says that the referee stated another seed than it was given.
	IgnoresSeed bool `json:"ignores_seed,omitempty"`
	// Timings and Seats have one for each player. Seats is dropped once the game has been stored.
	Timings []process.Timing `json:"timings,omitempty"`
	Seats   []SeatRecord     `json:"seats,omitempty"`
}

// Fault is a crash, a time-out or an illegal move.
type Fault struct {
	Player    int    `json:"player"`
	Reason    string `json:"reason"`
	LastWords string `json:"last_words,omitempty"`
	Moves     string `json:"moves,omitempty"`
}

// Share is a's points against b: 1, 0.5 or 0.
func (g Played) Share(a, b int) float64 { return float64(1+cmp.Compare(g.Ranks[b], g.Ranks[a])) / 2 }

// Points is a player's mean share against the others.
func (g Played) Points(player int) (sum float64) {
	for other := range g.Ranks {
		if other != player {
			sum += g.Share(player, other)
		}
	}
	return sum / float64(len(g.Ranks)-1)
}

// Points is a player's mean over the games.
func (r Round) Points(player int) (sum float64) {
	for _, g := range r.Games {
		sum += g.Points(player)
	}
	return sum / float64(len(r.Games))
}

// Repeats finds the rounds that repeat an earlier one.
type Repeats map[string]bool

// Has records a round, and reports whether the same players played the same games before.
func (seen Repeats) Has(r Round) bool {
	var games []string
	for shift, g := range r.Games {
		if g.Signature == "" {
			return false
		}
		games = append(games, fmt.Sprint(seated(r.Players, shift), g.Signature))
	}
	slices.Sort(games)
	key := history.Hash(fmt.Append(nil, games))
	repeated := seen[key]
	seen[key] = true
	return repeated
}

// seated returns the players by seat.
func seated[T *Entrant | string | int | SeatRecord](players []T, shift int) []T {
	cut := len(players) - shift
	return slices.Concat(players[cut:], players[:cut])
}

func (p Pairing) identities() (identities []string) {
	for _, player := range p.Players {
		identities = append(identities, player.Identity)
	}
	return identities
}

// play plays a round on this machine. An error is never a player's loss. If the referee crashes, other maps stand in.
func (p Pairing) play(ctx context.Context, g Game, c Clock) (Round, error) {
	const standIns, stride = 2, 1 << 29
	round, firstErr := p.playSeed(ctx, g, c, p.Seed)
	for try := uint64(1); try <= standIns && errors.As(firstErr, &crashedReferee{}); try++ {
		if round, err := p.playSeed(ctx, g, c, p.Seed^try*stride); err == nil {
			round.PassedOver = firstErr.Error()
			return round, nil
		}
	}
	return round, firstErr
}

func (p Pairing) playSeed(ctx context.Context, g Game, c Clock, seed uint64) (Round, error) {
	round, seats := Round{Players: p.identities(), Seed: p.Seed}, len(p.Players)
	for shift := range cmp.Or(p.Games, seats) {
		one := Sitting{Seats: seated(p.Players, shift), Seed: seed, Book: p.Book, Chance: solver.Scramble(seed) + uint64(shift), Clock: c}
		played, err := one.Play(ctx, g)
		if err != nil {
			return round, err
		}
		played.Ranks, played.Seats = seated(played.Ranks, seats-shift), seated(played.Seats, seats-shift)
		for i := range played.Faults {
			played.Faults[i].Player = (played.Faults[i].Player + seats - shift) % seats
		}
		for _, seat := range played.Seats {
			played.Timings = append(played.Timings, limitsOf(g).Time(seat.Dialogue))
		}
		round.Games = append(round.Games, played)
	}
	return round, nil
}

func limitsOf(g Game) (limits process.TurnLimits) {
	if folder, ok := g.(*Folder); ok {
		return folder.Limits
	}
	return limits
}

// Sitting asks for one game.
type Sitting struct {
	Seats []*Entrant
	// Seed makes the game, and Chance seeds its players.
	Seed, Chance uint64
	Book         []int
	Clock
}

// Play returns the result by seat.
func (s Sitting) Play(ctx context.Context, g Game) (played Played, err error) {
	if folder, ok := g.(*Folder); ok && len(folder.Referee) > 0 {
		return folder.askReferee(ctx, s)
	}
	p, err := g.Open(ctx, s.Seed)
	if err != nil {
		return played, err
	}
	defer p.Close()
	if folder, ok := g.(*Folder); ok && folder.BlindOpening > 0 && s.Book == nil {
		s.Book, s.Seats = []int{}, withOwnOpenings(s.Seats, folder.BlindOpening, s.Seed)
	}
	if s.Book == nil {
		if s.Book, err = ownOpening(ctx, g, s.Seed); err != nil {
			return played, err
		}
	}
	t, names := Turn{p, slices.Clone(s.Book), solver.NewRand(s.Chance)}, Names(p, s.Book)
	first := p.Hash()
	for _, move := range s.Book {
		p.Play(move)
	}
	players := make([]Player, len(s.Seats))
	for seat, entrant := range s.Seats {
		played.Seats = append(played.Seats, entrant.recordFor(t.Rand.Uint64()))
		if players[seat], err = entrant.Join(ctx, played.Seats[seat].Seed); err != nil {
			return played, err
		}
		defer players[seat].leaveInto(&played, seat)
	}
	sign, over := Result(p, 0)
	for ; !over; sign, over = Result(p, 0) {
		mover := p.Turn()
		move, err := players[mover].Move(ctx, t, s.Clock)
		if errors.Is(err, process.ErrNotStarted) {
			return played, fmt.Errorf("%s cannot start: %w", s.Seats[mover].Name, err)
		} else if err != nil {
			played.Faults = []Fault{{mover, err.Error(), players[mover].Leave(), strings.Join(names, " ")}}
			sign = 2*mover - 1
			break
		} else if len(names) == longestGame {
			return played, fmt.Errorf("a game is not over after %d moves; Outcome must end every game", longestGame)
		}
		names, t.Played = append(names, p.Name(move)), append(t.Played, move)
		p.Play(move)
	}
	played.Ranks, played.Signature = []int{max(0, -sign), max(0, sign)}, history.Hash(fmt.Append(nil, first, p.Cells(), names))
	return played, cmp.Or(ctx.Err(), p.Err())
}

// withOwnOpenings tells each bot to make its share of the opening at random.
func withOwnOpenings(seats []*Entrant, moves int, seed uint64) (told []*Entrant) {
	for seat, entrant := range seats {
		if entrant.Bot != nil {
			bot, name := *entrant.Bot, entrant.Name
			request := trace.Request{OpeningMoves: (moves + 1 - seat) / 2, OpeningSeed: 2*seed + uint64(seat)}
			bot.Env = slices.Concat(bot.Env, request.Environ())
			entrant = bot.entrant("", byOwnRules)
			entrant.Name = name
		}
		told = append(told, entrant)
	}
	return told
}

func ownOpening(ctx context.Context, g Game, seed uint64) ([]int, error) {
	p, err := g.Open(ctx, seed)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	moves := g.Opening(p, solver.NewRand(seed))
	return moves, p.Err()
}
