package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
)

// maxCountedNodes is the default limit of package tree.
const maxCountedNodes = 10_000_000

// Census describes a whole game tree.
type Census struct {
	Nodes int `json:"nodes"`
	Games int `json:"games"`
	// Wins, Losses and Value are the first player's.
	Wins                  int `json:"wins"`
	Losses                int `json:"losses"`
	Draws                 int `json:"draws"`
	Value                 int `json:"value"`
	Positions             int `json:"positions"`
	PositionsUpToSymmetry int `json:"positions_up_to_symmetry"`
	// Choices counts those of them where the first player has more than one move.
	Choices int `json:"choices"`
}

func tooLarge() error {
	return usage.Mistake(fmt.Errorf("%w; give a smaller --depth or a later --position", tree.ErrTooLarge))
}

func build(p games.Position, options tree.Options) (*tree.Tree, error) {
	built, err := tree.Build[int](p, options)
	if errors.Is(err, tree.ErrTooLarge) {
		err = usage.Mistake(fmt.Errorf("%w; give a smaller --depth or a later --position", err))
	}
	return built, cmp.Or(p.Err(), err)
}

// Count builds a game's whole tree.
func Count(start games.Start) (c Census, err error) {
	_, p, end, err := open(context.Background(), start, 0)
	if err != nil {
		return c, err
	}
	defer end()
	if p.Exceeds(maxCountedNodes) {
		return c, tooLarge()
	}
	var trees [3]*tree.Tree
	for merge := range trees {
		if trees[merge], err = build(p, tree.Options{Merge: tree.Merging(merge)}); err != nil {
			return c, err
		}
	}
	whole, symmetric := trees[tree.MergeNone], trees[tree.MergeSymmetric]
	c.Nodes, c.Positions, c.PositionsUpToSymmetry = whole.Len(), trees[tree.MergeEqual].Len(), symmetric.Len()
	for n := range whole.Len() {
		switch {
		case whole.Children(n) > 0:
		case whole.Value(n) > 0:
			c.Wins++
		case whole.Value(n) < 0:
			c.Losses++
		default:
			c.Draws++
		}
	}
	c.Games = c.Wins + c.Losses + c.Draws
	for n := range symmetric.Len() {
		if symmetric.Turn(n) == 0 && symmetric.Children(n) > 1 {
			c.Choices++
		}
	}
	c.Value, err = symmetric.Score(tree.DepthFirst, nil)
	return c, err
}

// Leaves counts the lines of a length. A pass is a move, and a game that ends sooner is
// one leaf.
func Leaves(ctx context.Context, start games.Start, depth int) (count int64, err error) {
	_, p, end, err := open(ctx, start, 0)
	if err != nil {
		return 0, err
	}
	defer end()
	if depth < 0 {
		return 0, usage.Mistake(fmt.Errorf("the depth must not be negative, as %d is", depth))
	}
	count = p.Leaves(ctx, depth)
	if ctx.Err() != nil {
		return 0, errInterrupted
	}
	return count, p.Err()
}
