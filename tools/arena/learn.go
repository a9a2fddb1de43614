package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/yaki/yaki/heuristics/game/matchbox"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/tools/arena/games"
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
func Learn(ctx context.Context, start games.Start, options LearnOptions) (l Learning, err error) {
	total := cmp.Or(options.Games, 20_000)
	sides := map[string][]int{"first": {0}, "second": {1}, "both": {0, 1}}[cmp.Or(options.Side, "first")]
	g, err := games.Open(ctx, start, observe.Observer{})
	if err != nil {
		return l, err
	}
	defer g.Close()
	if folder, ok := g.(*games.Folder); ok {
		folder.Referee = nil // the rules judge here
	}
	if total < 1 || total > maxMatchGames || sides == nil {
		return l, usage.Mistake(fmt.Errorf("games must be from 1 to %d, and the side first, second or both", maxMatchGames))
	}
	boxes := &matchbox.Player{Label: g.Facts().Name, Symmetric: options.Symmetry}
	if options.From != "" {
		if boxes, err = games.LoadMatchbox(g, options.From); err != nil {
			return l, usage.Mistake(err)
		}
	}
	var drawn [2][]matchbox.Bead
	learner := games.Stateless(func(t games.Turn) (int, error) {
		move, bead, err := matchbox.Draw[int](boxes, t.Position, t.Rand)
		drawn[t.Turn()] = append(drawn[t.Turn()], bead)
		return move, err
	})
	opponent, clock := learner, games.Clock{MoveTime: 10 * time.Millisecond, Timeout: time.Minute}
	if options.Against != "self" {
		if opponent, err = games.Enter(ctx, g, cmp.Or(options.Against, "random"), clock); err != nil {
			return l, err
		}
	}
	rewards := cmp.Or(options.Rewards, [3]int{10, 0, -10})
	for n := range total {
		sitting := games.Sitting{Seats: []*games.Entrant{opponent, opponent}, Chance: solver.Scramble(options.Seed) + uint64(n), Book: []int{}, Clock: clock}
		side := sides[n%len(sides)]
		sitting.Seats[side], drawn = learner, [2][]matchbox.Bead{}
		played, err := sitting.Play(ctx, g)
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return l, err
		} else if len(played.Faults) > 0 {
			return l, fmt.Errorf("game %d: %s", n+1, played.Faults[0].Reason)
		}
		for seat, beads := range drawn {
			halfPointsLost := int(2 - 2*played.Points(seat))
			boxes.Learn(beads, rewards[halfPointsLost])
		}
		if n*curvePoints >= total*len(l.Curve) {
			l.Curve = append(l.Curve, Tally{})
		}
		l.Curve[len(l.Curve)-1].add(played.Points(side))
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
