package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics/game/matchbox"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

const curvePoints = 20

// LearnOptions configures the training of a matchbox player.
type LearnOptions struct {
	// Games defaults to 20,000.
	Games int
	// Against is a player as in a match, or "self". Empty means random.
	Against string
	// Side is "first", "second" or "both". Empty means first.
	Side string
	// Symmetry makes mirror images share a box.
	Symmetry bool
	// From is a saved player to go on with.
	From string
	// Rewards are the beads for a win, a draw and a loss. All zero means 10, 0 and -10.
	Rewards [3]int
	Seed    uint64
}

// Learning is a trained player.
type Learning struct {
	// Curve has the results of each twentieth of the games.
	Curve []Tally `json:"curve"`
	Boxes int     `json:"boxes"`
	// File is the player, as a match loads it.
	File []byte `json:"-"`
}

// Learn trains a matchbox player. If it is interrupted, it returns the player so far.
func Learn(ctx context.Context, start Start, options LearnOptions) (l Learning, err error) {
	games, sides := cmp.Or(options.Games, 20_000), map[string][]int{"first": {0}, "second": {1}, "both": {0, 1}}[cmp.Or(options.Side, "first")]
	if _, err := start.open(); err != nil {
		return l, err
	} else if games < 1 || games > maxMatchGames || sides == nil {
		return l, usage.Mistake(fmt.Errorf("games must be from 1 to %d, and the side first, second or both", maxMatchGames))
	}
	boxes := &matchbox.Player{Label: start.Game, Symmetric: options.Symmetry}
	if options.From != "" {
		if boxes, err = loadPlayer(start, options.From); err != nil {
			return l, usage.Mistake(err)
		}
	}
	var drawn [2][]matchbox.Bead
	learner := stateless(func(t turn) (int, error) {
		move, bead, err := matchbox.Draw[int](boxes, t.position, t.rand)
		drawn[t.Turn()] = append(drawn[t.Turn()], bead)
		return move, err
	})
	opponent, c := learner, clock{10 * time.Millisecond, time.Minute}
	if options.Against != "self" {
		if opponent, err = enter(start, cmp.Or(options.Against, "random"), c); err != nil {
			return l, err
		}
	}
	rewards := cmp.Or(options.Rewards, [3]int{10, 0, -10})
	for n := range games {
		side, entrants := sides[n%len(sides)], [2]entrant{opponent, opponent}
		entrants[side], drawn = learner, [2][]matchbox.Bead{}
		g := playGame(ctx, start, nil, entrants, solver.Scramble(options.Seed)+uint64(n), c.timeout)
		if ctx.Err() != nil {
			break
		} else if g.fault != nil {
			return l, fmt.Errorf("game %d: %w", n+1, g.fault)
		}
		boxes.Learn(drawn[0], rewards[1-g.result])
		boxes.Learn(drawn[1], rewards[1+g.result])
		if n*curvePoints >= games*len(l.Curve) {
			l.Curve = append(l.Curve, Tally{})
		}
		l.Curve[len(l.Curve)-1].add(g.result * (1 - 2*side))
		if boxes.Boxes() > maxBoxes {
			return l, usage.Mistake(fmt.Errorf("after %d games the player has more than %d boxes; this game is too large to learn by rote", n+1, maxBoxes))
		}
	}
	l.Boxes = boxes.Boxes()
	l.File, err = json.Marshal(boxes)
	return l, err
}

// maxBoxes keeps a player's file under the size that can be loaded.
const maxBoxes = 500_000
