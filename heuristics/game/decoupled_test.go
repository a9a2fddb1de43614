package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// safes is a game for three. Each player dials two digits, one a turn, and wins by its own code. Player 2 sits out the first turn.
type safes struct {
	dialled [3][]int
	turn    int
}

var codes = [3][]int{{3, 1}, {0, 2}, {2}}

func (s *safes) CopyFrom(src *safes) {
	s.turn = src.turn
	for player := range s.dialled {
		s.dialled[player] = append(s.dialled[player][:0], src.dialled[player]...)
	}
}

func (*safes) Players() int { return 3 }

func (s *safes) Moves(player int, list []int) []int {
	if player == 2 && s.turn == 0 {
		return list
	}
	return append(list, 0, 1, 2, 3)
}

func (s *safes) Play(moves []int, _ *solver.Rand) {
	for player, digit := range moves {
		if len(s.Moves(player, nil)) > 0 {
			s.dialled[player] = append(s.dialled[player], digit)
		}
	}
	s.turn++
}

func (s *safes) Outcome(results []float64) bool {
	for player, code := range codes {
		results[player] = -1
		if slices.Equal(code, s.dialled[player]) {
			results[player] = 1
		}
	}
	return s.turn == 2
}

func TestDecoupledUCTPlansForEachPlayer(t *testing.T) {
	const playouts = 4000
	start := &safes{}
	for player := range 2 {
		result, err := game.DecoupledUCT(seeded(1, playouts), start, player, game.Options{})
		require.NoError(t, err)
		require.Equal(t, codes[player][0], result.Move)
		require.Greater(t, result.Value, 800, "it must have found the second digit too")
		require.EqualValues(t, playouts, result.Leaves)
		require.Len(t, result.RootMoves, 4)
		require.Zero(t, start.turn)
	}
	_, err := game.DecoupledUCT(seeded(1, playouts), start, 2, game.Options{})
	require.ErrorContains(t, err, "player 2 has no move")
	_, err = game.DecoupledUCT(seeded(1, playouts), start, 3, game.Options{})
	require.ErrorContains(t, err, "not player 3 of 3")
	_, err = game.DecoupledUCT(seeded(1, playouts), &safes{turn: 2}, 0, game.Options{})
	require.ErrorIs(t, err, game.ErrOver)
}

// sharedSafes forgets to copy what was dialled.
type sharedSafes struct{ safes }

func (s *sharedSafes) CopyFrom(src *sharedSafes) { s.turn = src.turn }

func (s *sharedSafes) Hash() uint64 { return uint64(len(s.dialled[0])) }

func TestTheCheckerSeesASimultaneousGame(t *testing.T) {
	checked := func() *solver.Run { return solver.NewRun(solver.Config{Iters: 100, Check: true}) }
	_, err := game.DecoupledUCT(checked(), &safes{}, 0, game.Options{})
	require.NoError(t, err)
	_, err = game.DecoupledUCT(checked(), &sharedSafes{}, 0, game.Options{})
	require.ErrorContains(t, err, "CopyFrom forgets a field")
}
