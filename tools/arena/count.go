package arena

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
)

var errInterrupted = errors.New("interrupted")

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

func build(p position, options tree.Options) (*tree.Tree, error) {
	built, err := tree.Build[int](p, options)
	if errors.Is(err, tree.ErrTooLarge) {
		err = usage.Mistake(fmt.Errorf("%w; give a smaller --depth or a later --position", err))
	}
	return built, err
}

// Count builds a game's whole tree.
func Count(start Start) (c Census, err error) {
	p, err := start.open()
	if err != nil {
		return c, err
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
		if whole.Children(n) == 0 {
			c.Games++
			*[...]*int{&c.Losses, &c.Draws, &c.Wins}[1+max(-1, min(whole.Value(n), 1))]++
		}
	}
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
func Leaves(ctx context.Context, start Start, depth int) (count int64, err error) {
	p, err := start.open()
	if err != nil {
		return 0, err
	} else if depth < 0 {
		return 0, usage.Mistake(fmt.Errorf("the depth must not be negative, as %d is", depth))
	}
	if board, ok := p.(*othello.Position); ok && depth > 0 {
		count = othelloLeaves(ctx, board.Board, depth)
	} else {
		count = leaves(p, depth)
	}
	if ctx.Err() != nil {
		return 0, errInterrupted
	}
	return count, nil
}

func leaves(p position, depth int) (count int64) {
	if _, over := p.Outcome(); over || depth == 0 {
		return 1
	}
	for _, move := range p.Moves(nil) {
		p.Play(move)
		count += leaves(p, depth-1)
		p.Undo(move)
	}
	return count
}

func othelloLeaves(ctx context.Context, b othello.Board, depth int) (count int64) {
	moves := b.Moves()
	switch {
	case depth == 1:
		return int64(max(1, bits.OnesCount64(moves)))
	case moves == 0 && b.Over(), depth > 5 && ctx.Err() != nil:
		return 1
	case moves == 0:
		return othelloLeaves(ctx, b.Play(othello.Pass), depth-1)
	}
	for ; moves != 0; moves &= moves - 1 {
		count += othelloLeaves(ctx, b.Play(bits.TrailingZeros64(moves)), depth-1)
	}
	return count
}
