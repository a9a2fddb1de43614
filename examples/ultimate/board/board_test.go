package board

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver"
)

func leaves(b Board, depth int) (count int) {
	if depth == 0 {
		return 1
	}
	for _, move := range b.Moves(nil) {
		next := b
		next.Play(move)
		count += leaves(next, depth-1)
	}
	return count
}

func TestTheKnownCountsOfLines(t *testing.T) {
	for depth, want := range []int{1, 81, 720, 6336, 55080, 473256} {
		assert.Equal(t, want, leaves(Board{}, depth))
	}
}

// playOut is the slow twin of Playout.
func playOut(b Board, r *solver.Rand) float64 {
	mover := b.Turn()
	for {
		value, over := b.Outcome()
		if over && b.Turn() != mover {
			value = -value
		}
		if over {
			return float64(min(max(value, -1), 1))
		}
		moves := b.Moves(nil)
		b.Play(moves[r.Intn(len(moves))])
	}
}

func TestPlayoutsEndAsListedMovesDo(t *testing.T) {
	const playouts = 4000
	r, b := solver.NewRand(1), Board{}
	for ply := range 45 {
		if ply%11 == 0 {
			var fast, slow float64
			for range playouts {
				fast += b.Playout(r) / playouts
				slow += playOut(b, r) / playouts
			}
			assert.InDelta(t, slow, fast, 0.07, "after %d moves", ply)
		}
		moves := b.Moves(nil)
		b.Play(moves[r.Intn(len(moves))])
	}
}
