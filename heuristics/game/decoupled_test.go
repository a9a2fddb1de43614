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

// gamble offers a sure result of 0.3 or a toss. After a toss the player must call it, and wins only if right.
type gamble struct {
	turn, coin int
	result     float64
	// namesCalls gives each side of the coin its own moves.
	namesCalls bool
	// length is the number of turns that follow the call.
	length int
}

const keep, toss = 0, 1

func (g *gamble) CopyFrom(src *gamble) { *g = *src }
func (*gamble) Players() int           { return 1 }

func (g *gamble) Moves(_ int, list []int) []int {
	if g.namesCalls && g.turn == 1 {
		return append(list, 0, 1, 2+g.coin)
	}
	return append(list, 0, 1)
}

func (g *gamble) Play(moves []int, r *solver.Rand) {
	switch {
	case g.turn == 0 && moves[0] == keep:
		g.result, g.turn = 0.3, 1
	case g.turn == 0:
		g.coin = r.Intn(2)
	case g.turn == 1 && moves[0] == g.coin:
		g.result = 1
	case g.turn == 1:
		g.result = -1
	}
	g.turn++
}

func (g *gamble) Outcome(results []float64) bool {
	results[0] = g.result
	return g.turn >= 2+g.length
}

type hashedGamble struct{ gamble }

func (g *hashedGamble) CopyFrom(src *hashedGamble) { *g = *src }
func (g *hashedGamble) Hash() uint64               { return uint64(g.coin) }

type estimatedGamble struct{ gamble }

func (g *estimatedGamble) CopyFrom(src *estimatedGamble) { *g = *src }
func (g *estimatedGamble) Estimate(results []float64)    { results[0] = g.result }

func decide[S game.Simultaneous[int, S]](t *testing.T, config solver.Config, state S, options game.Options) game.Result[int] {
	result, err := game.DecoupledUCT(solver.NewRun(config), state, 0, options)
	require.NoError(t, err)
	return result
}

func TestChanceIsToldApartByAHashOrByTheMoves(t *testing.T) {
	config := solver.Config{Iters: 3000}
	blind := decide(t, config, &gamble{}, game.Options{})
	require.Equal(t, []int{keep, 300}, []int{blind.Move, blind.Value})
	require.Equal(t, toss, decide(t, config, &hashedGamble{}, game.Options{}).Move)
	require.Equal(t, toss, decide(t, config, &gamble{namesCalls: true}, game.Options{}).Move)
	config.Memory = 500
	require.Equal(t, keep, decide(t, config, &hashedGamble{}, game.Options{}).Move, "there is no room for a tree")
}

func TestDecoupledExplorationSpreadsTheVisits(t *testing.T) {
	visits := func(exploration float64) int {
		return decide(t, solver.Config{Iters: 2000}, &gamble{}, game.Options{Exploration: exploration}).RootMoves[1].Visits
	}
	require.Greater(t, visits(0.01), 30, "some picks are random")
	require.Less(t, visits(0.5), visits(1))
	require.Equal(t, visits(1), visits(0))
	require.Less(t, 2*visits(1), visits(4))
}

// tosses is won by the share of its tosses that show 1.
type tosses struct{ made, ones int }

func (g *tosses) CopyFrom(src *tosses)             { *g = *src }
func (*tosses) Players() int                       { return 1 }
func (*tosses) Moves(_ int, list []int) []int      { return append(list, 0, 1) }
func (g *tosses) Play(moves []int, _ *solver.Rand) { g.made, g.ones = g.made+1, g.ones+moves[0] }

func (g *tosses) Outcome(results []float64) bool {
	results[0] = float64(g.ones) / 500
	return g.made == 500
}

func TestASimultaneousPlayoutMovesAtRandom(t *testing.T) {
	require.InDelta(t, 500, decide(t, solver.Config{Iters: 10}, &tosses{}, game.Options{}).Value, 50)
}

func TestALongSimultaneousGameNeedsAnEstimate(t *testing.T) {
	long := gamble{length: 5000}
	_, err := game.DecoupledUCT(seeded(1, 5), &long, 0, game.Options{})
	require.ErrorContains(t, err, "give the game a method Estimate")
	result := decide(t, solver.Config{Iters: 1}, &estimatedGamble{long}, game.Options{PlayoutMoves: 6})
	require.EqualValues(t, 7, result.Nodes)
	require.NotZero(t, result.Value)
	for _, result := range []float64{2, -2} {
		_, err = game.DecoupledUCT(seeded(1, 5), &gamble{turn: 2, length: 1, result: result}, 0, game.Options{})
		require.ErrorContains(t, err, "it must be from -1 to 1")
	}
}
