package game

import (
	"errors"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
)

// Featured is a Game that a network can evaluate.
type Featured interface {
	// Features appends the active features of the position, as small numbers from 0, from the view of the player to move.
	// There may be up to 256, and one may come several times.
	Features(list []int32) []int32
}

// Mirrored is a Featured game with symmetries, by which training learns more from each position.
type Mirrored interface {
	// Symmetries returns their number. The first changes nothing.
	Symmetries() int
	Mirror(feature int32, symmetry int) int32
}

// Evaluation replaces a game's Evaluate in a search. Network makes one.
type Evaluation interface {
	// of returns the function that evaluates a position as it is then, or nil to leave that to the game.
	of(run *solver.Run, position any) func() int
}

// Network returns the evaluation by the weights that `yaki game train` has written. While the text is empty, the game's own is used.
func Network(text string) Evaluation {
	weights, err := net.Parse(text)
	if err != nil {
		return &network{err: err}
	}
	return &network{Network: net.New(weights)}
}

type network struct {
	*net.Network
	err error
}

var errNoFeatures = errors.New("a network needs the position to have the method Features(list []int32) []int32")

func (n *network) of(run *solver.Run, position any) func() int {
	featured, ok := position.(Featured)
	switch {
	case errors.Is(n.err, net.ErrEmpty):
	case n.err != nil:
		run.Fail(n.err)
	case !ok:
		run.Fail(errNoFeatures)
	default:
		list := make([]int32, 0, net.MaxActive)
		return func() int {
			features := featured.Features(list)
			if len(features) > net.MaxActive {
				run.Fail(net.Verify(features))
			}
			return n.Evaluate(features)
		}
	}
	return nil
}
