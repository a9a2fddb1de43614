package check_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
)

// pile is a game of taking counters, with bugs to choose from.
type pile struct {
	left, turn           int
	undoForgetsTurn      bool
	hashForgetsTheCounts bool
}

func (p *pile) Turn() int              { return p.turn }
func (p *pile) Moves(list []int) []int { return append(list, 1, 2) }
func (p *pile) Outcome() (int, bool)   { return -1, p.left <= 0 }
func (p *pile) Evaluate() int          { return p.left }
func (p *pile) Play(take int)          { p.left, p.turn = p.left-take, 1-p.turn }

func (p *pile) Undo(take int) {
	p.left += take
	if !p.undoForgetsTurn {
		p.turn = 1 - p.turn
	}
}

func (p *pile) Hash() uint64 {
	if p.hashForgetsTheCounts {
		return 1
	}
	return uint64(p.left)
}

func TestTheGameWrapperNamesEachBug(t *testing.T) {
	explore := func(p *pile, playout func() float64) error {
		run := solver.NewRun(solver.Config{Iters: 1})
		game := check.WrapGame(run, p, p)
		for _, take := range p.Moves(nil) {
			game.Play(take)
			game.Undo(take)
		}
		game.Playout(playout)
		return run.Err()
	}
	draw := func() float64 { return 0 }
	require.NoError(t, explore(&pile{left: 9}, draw))
	require.ErrorContains(t, explore(&pile{left: 9, undoForgetsTurn: true}, draw), "Undo does not restore")
	require.ErrorContains(t, explore(&pile{left: 9, hashForgetsTheCounts: true}, draw), "the same hash")
	spoiled := &pile{left: 9}
	require.ErrorContains(t, explore(spoiled, func() float64 { spoiled.left--; return 0 }), "Playout alters")
}

func TestTheSimulationWrapperPlaysEachFutureTwice(t *testing.T) {
	run, calls := solver.NewRun(solver.Config{Iters: 1}), 0.0
	pure := check.WrapSimulation(run, func(move int, future *solver.Rand) float64 { return float64(move) + future.Float64() })
	require.Equal(t, 3+solver.NewRand(7).Float64(), pure(3, solver.NewRand(7)))
	require.NoError(t, run.Err())
	check.WrapSimulation(run, func(int, *solver.Rand) float64 { calls++; return calls })(3, solver.NewRand(7))
	require.ErrorContains(t, run.Err(), "a rollout alters the state")
}
