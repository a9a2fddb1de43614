package games

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc/panics"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/heuristics/game/matchbox"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

const maxPlayerBytes = 256 << 20

// Turn is what a player is asked. It must leave the position as it was.
type Turn struct {
	Position
	// Played is the moves since the start, passes included.
	Played []int
	Rand   *solver.Rand
}

type chooser func(ctx context.Context, t Turn) (move int, err error)

// Player plays one game.
type Player struct {
	choose chooser
	// program is nil for a player within this process.
	program  *process.Dialogue
	farewell string
}

// Entrant makes a player for each game. Games may run at once.
type Entrant struct {
	Name string
	// Identity changes with whatever could change its play.
	Identity string
	// formerly is the identity that one release gave the same player, if that differs.
	formerly string
	// Bot is its program, if it is one.
	Bot  *Bot
	Join func(ctx context.Context, seed uint64) (Player, error) `json:"-"`
}

// Is reports whether a round's player is this one.
func (e *Entrant) Is(identity string) bool {
	return identity == e.Identity || identity == e.formerly && identity != ""
}

// Stateless is an entrant that remembers nothing.
func Stateless(choose func(t Turn) (int, error)) *Entrant {
	return &Entrant{Join: func(context.Context, uint64) (Player, error) {
		return Player{choose: func(_ context.Context, t Turn) (int, error) { return choose(t) }}, nil
	}}
}

func withinLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("time-out: no move within %v", limit))
}

// Move returns the player's move, if it is legal and in time.
func (p Player) Move(ctx context.Context, t Turn, c Clock) (move int, err error) {
	ctx, stop := withinLimit(ctx, c.timeout())
	defer stop()
	legal := t.Moves(nil)
	if crash := panics.Try(func() { move, err = p.choose(ctx, t) }); crash != nil {
		return 0, fmt.Errorf("crash: %v", crash.Value)
	}
	err = cmp.Or(err, context.Cause(ctx))
	if err == nil && !slices.Contains(legal, move) {
		err = fmt.Errorf("illegal move %s", t.Name(move))
	}
	return move, err
}

// Leave asks a program to quit, ends it, and returns its last words.
func (p Player) Leave() (lastWords string) {
	if p.program == nil {
		return ""
	}
	const grace = 500 * time.Millisecond
	p.program.End(p.farewell, grace)
	return p.program.LastWords()
}

func (p Player) leaveInto(played *Played, seat int) {
	p.Leave()
	if p.program != nil {
		played.Seats[seat].take(p.program.Report(), p.program.Dialogue())
	}
}

// Enter reads a player's description, as docs/games.md gives them.
func Enter(ctx context.Context, g Game, description string, c Clock) (*Entrant, error) {
	e, err := g.OwnPlayer(ctx, description, c)
	if e == nil && err == nil {
		e, err = generalPlayer(ctx, g, description, c)
	}
	if err != nil {
		return nil, usage.Mistake(err)
	}
	e.Name, e.Identity = description, cmp.Or(e.Identity, fmt.Sprint(description, " ", c.MoveTime))
	return e, nil
}

func generalPlayer(ctx context.Context, g Game, description string, c Clock) (*Entrant, error) {
	switch name, details, _ := strings.Cut(description, ":"); {
	case description == "random":
		return Stateless(func(t Turn) (int, error) { return pick(t.Rand, t.Moves(nil)), nil }), nil
	case description == "perfect":
		return perfect(ctx, g)
	case name == "matchbox" && details != "":
		return matchboxPlayer(g, details)
	case strings.HasSuffix(description, ".json") && !strings.Contains(description, "="):
		return matchboxPlayer(g, description)
	case slices.Contains(SearchNames(), name):
		s, engine, err := ParseSearch(g, description, c)
		return s.entrant(engine), err
	}
	return nil, usage.Unknown("player", description, slices.Concat(g.Facts().OwnPlayers, SearchNames(), []string{"random", "perfect", "matchbox:FILE"}))
}

func pick(r *solver.Rand, moves []int) int { return moves[r.Intn(len(moves))] }

// perfect plays any of the best moves.
func perfect(ctx context.Context, g Game) (*Entrant, error) {
	if g.Facts().TreeDepth > 0 {
		return nil, errors.New("this game is too large for perfect play; the strongest player is engine")
	}
	p, err := g.Open(ctx, 0)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	values, best := map[uint64]int{}, map[uint64][]int{}
	var solve func() int
	solve = func() int {
		hash := p.Hash()
		if value, over := p.Outcome(); over {
			return value
		} else if best[hash] != nil {
			return values[hash]
		}
		for _, move := range p.Moves(nil) {
			p.Play(move)
			value := -solve()
			p.Undo(move)
			if best[hash] == nil || value > values[hash] {
				values[hash], best[hash] = value, []int{move}
			} else if value == values[hash] {
				best[hash] = append(best[hash], move)
			}
		}
		return values[hash]
	}
	solve()
	return Stateless(func(t Turn) (int, error) { return pick(t.Rand, best[t.Hash()]), nil }), nil
}

// LoadMatchbox reads a trained player.
func LoadMatchbox(g Game, path string) (*matchbox.Player, error) {
	text, err := contest.ReadText(path, maxPlayerBytes)
	if err != nil {
		return nil, err
	}
	boxes := &matchbox.Player{}
	if err := json.Unmarshal(text, boxes); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if name := g.Facts().Name; boxes.Label != name {
		return nil, fmt.Errorf("%s plays %.40q, not %s", path, boxes.Label, name)
	}
	return boxes, nil
}

func matchboxPlayer(g Game, path string) (*Entrant, error) {
	boxes, err := LoadMatchbox(g, path)
	return Stateless(func(t Turn) (int, error) {
		move, _, err := matchbox.Draw[int](boxes, t.Position, t.Rand)
		return move, err
	}), err
}
