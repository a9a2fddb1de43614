package kit

import (
	"math/bits"

	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/solver"
)

// LevelOpening returns eight random moves after which neither side seems far ahead.
func LevelOpening(r *solver.Rand) (moves []int) {
	for {
		b := othello.Start()
		for moves = nil; len(moves) < 8 && b.Moves() != 0; {
			moves = append(moves, RandomSquare(r, b.Moves()))
			b = b.Play(moves[len(moves)-1])
		}
		if value := othello.Pattern().Evaluate(b); len(moves) == 8 && max(value, -value) <= 3*othello.Disc {
			return moves
		}
	}
}

// RandomSquare draws from a set that is not empty.
func RandomSquare(r *solver.Rand, set uint64) int {
	for skip := r.Intn(bits.OnesCount64(set)); skip > 0; skip-- {
		set &= set - 1
	}
	return bits.TrailingZeros64(set)
}
