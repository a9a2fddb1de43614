package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
	"github.com/yaki/yaki/tools/arena/referees"
)

// longestGame, in moves, stops rules that never end a game.
const longestGame = 100_000

// LimitsOf returns the times that a game's judge allows for turns.
func LimitsOf(g Game) (limits process.TurnLimits) {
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
	if folder, ok := g.(*Folder); ok && folder.Referee != nil {
		return folder.askReferee(ctx, s)
	}
	p, err := g.Open(ctx, s.Seed)
	if err != nil {
		return played, err
	}
	defer p.Close()
	var course Course
	if folder, ok := g.(*Folder); ok && folder.BlindOpening > 0 && s.Book == nil {
		course.Opening = folder.BlindOpening
		s.Book, s.Seats = []int{}, withOwnOpenings(s.Seats, folder.BlindOpening, s.Seed)
	}
	if s.Book == nil {
		if s.Book, err = ownOpening(ctx, g, s.Seed); err != nil {
			return played, err
		}
	}
	t, first := Turn{p, slices.Clone(s.Book), solver.NewRand(s.Chance)}, p.Hash()
	course.Opening += len(s.Book)
	if folder, ok := g.(*Folder); ok {
		course.Position, played.Course = folder.Position, &course
	}
	for _, move := range s.Book {
		course.play(p, move)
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
			played.Faults = []Fault{{mover, err.Error(), players[mover].Leave(), strings.Join(course.Moves, " ")}}
			sign = 2*mover - 1
			break
		} else if len(course.Moves) == longestGame {
			return played, fmt.Errorf("a game is not over after %d moves; Outcome must end every game", longestGame)
		}
		t.Played = append(t.Played, move)
		course.play(p, move)
	}
	played.Ranks, played.Signature = []int{max(0, -sign), max(0, sign)}, history.Hash(fmt.Append(nil, first, p.Cells(), course.Moves))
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

// refereePatience is how long a whole game may take, unless the Clock has a Timeout.
const refereePatience = 10 * time.Minute

func (f *Folder) askReferee(ctx context.Context, s Sitting) (played Played, err error) {
	game := referees.Game{Seed: s.Seed, GameLimit: cmp.Or(s.Timeout, refereePatience), TurnLimit: s.timeout()}
	chance := solver.NewRand(s.Chance)
	for _, entrant := range s.Seats {
		seed := chance.Uint64()
		game.Bots, played.Seats = append(game.Bots, entrant.Bot.Spec(seed)), append(played.Seats, entrant.recordFor(seed))
	}
	result, err := f.Referee.Play(ctx, game)
	for seat, bot := range result.Bots {
		played.Seats[seat].take(bot.Report, bot.Dialogue)
	}
	for _, fault := range result.Faults {
		played.Faults = append(played.Faults, Fault{Player: fault.Seat, Reason: fault.Reason, LastWords: fault.LastWords})
	}
	played.Ranks, played.Signature = result.Ranks, result.Signature
	played.IgnoresSeed, played.IsSurmised = result.IgnoresSeed, result.IsSurmised
	return played, err
}
