package arena

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/yaki/yaki/heuristics/game/matchbox"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

const maxPlayerBytes = 256 << 20

// turn is what a player is asked. It must leave the position as it was.
type turn struct {
	position
	// played is the moves since the start, passes included.
	played []int
	rand   *solver.Rand
}

// player plays one game.
type player struct {
	choose func(ctx context.Context, t turn) (move int, err error)
	// leave may be nil.
	leave func()
}

// entrant makes a player for each game. Games may run at once.
type entrant func(ctx context.Context) (player, error)

func stateless(choose func(t turn) (int, error)) entrant {
	return func(context.Context) (player, error) {
		return player{choose: func(_ context.Context, t turn) (int, error) { return choose(t) }}, nil
	}
}

// clock is the time that players have.
type clock struct {
	// moveTime is what a search spends on a move, and a move that takes timeout loses.
	moveTime, timeout time.Duration
}

// enter reads a player's description, as docs/games.md gives them.
func enter(start Start, description string, c clock) (e entrant, err error) {
	name, details, _ := strings.Cut(description, ":")
	switch {
	case description == "random":
		e = stateless(func(t turn) (int, error) { return pick(t.rand, t.Moves(nil)), nil })
	case description == "perfect":
		e, err = perfect(start)
	case name == "gtp", name == "codingame":
		e, err = outsider(start, name, details)
	case name == "matchbox" && details != "":
		e, err = savedPlayer(start, details)
	case strings.HasSuffix(description, ".json") && !strings.Contains(description, "="):
		e, err = savedPlayer(start, description)
	case name == "engine" || searches[name] != nil:
		var s *searchPlayer
		if s, err = parseSearch(start, name, details, c); err == nil {
			e = s.enter
		}
	default:
		err = usage.Unknown("player", description, append(searchNames(), "random", "perfect", "matchbox:FILE", "gtp:COMMAND", "codingame:COMMAND"))
	}
	return e, usage.Mistake(err)
}

func pick(r *solver.Rand, moves []int) int { return moves[r.Intn(len(moves))] }

// perfect plays any of the best moves.
func perfect(start Start) (entrant, error) {
	if start.Game != ticTacToe {
		return nil, errors.New("this game is too large for perfect play; the strongest player is engine")
	}
	p, err := start.open()
	if err != nil {
		return nil, err
	}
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
			if p.Undo(move); best[hash] == nil || value > values[hash] {
				values[hash], best[hash] = value, []int{move}
			} else if value == values[hash] {
				best[hash] = append(best[hash], move)
			}
		}
		return values[hash]
	}
	solve()
	return stateless(func(t turn) (int, error) { return pick(t.rand, best[t.Hash()]), nil }), nil
}

func loadPlayer(start Start, path string) (*matchbox.Player, error) {
	text, err := contest.ReadText(path, maxPlayerBytes)
	if err != nil {
		return nil, err
	}
	boxes := &matchbox.Player{}
	if err := json.Unmarshal(text, boxes); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if boxes.Label != start.Game {
		return nil, fmt.Errorf("%s plays %.40q, not %s", path, boxes.Label, start.Game)
	}
	return boxes, nil
}

func savedPlayer(start Start, path string) (entrant, error) {
	boxes, err := loadPlayer(start, path)
	return stateless(func(t turn) (int, error) {
		move, _, err := matchbox.Draw[int](boxes, t.position, t.rand)
		return move, err
	}), err
}
