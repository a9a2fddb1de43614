package game_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// locks gives each of two units a code of three digits. Dialling 0 first earns a little at once, and only the whole code earns more.
type locks struct {
	dialled       [2]int
	turn          int
	unit, zero    float64
	longest, tips *int
	jammed        bool
}

var lockCodes = [2]int{213, 132}

func newLocks(unit, zero float64) *locks {
	return &locks{unit: unit, zero: zero, longest: new(0), tips: new(0)}
}

func (l *locks) CopyFrom(src *locks) { *l = *src }
func (*locks) Units() int            { return 2 }

func (l *locks) Moves(_ int, list []int) []int {
	if l.jammed {
		return list
	}
	return append(list, 0, 1, 2, 3)
}

func (l *locks) Play(digits []int, _ *solver.Rand) bool {
	for unit, digit := range digits {
		if l.turn < 3 {
			l.dialled[unit] = 10*l.dialled[unit] + digit
		}
	}
	l.turn++
	*l.longest = max(*l.longest, l.turn)
	return l.turn == 6
}

func (l *locks) Rate(values []float64) {
	for unit, dialled := range l.dialled {
		worth := 0.0
		if dialled == lockCodes[unit] {
			worth = 1
		} else if dialled < int(math.Pow10(min(l.turn, 3)-1)) {
			worth = 0.1
			*l.tips++
		}
		values[unit] = l.zero + l.unit*worth
	}
}

func plan(t *testing.T, config solver.Config, l *locks, options game.Options) []int {
	config.Iters = 5000
	moves, err := game.TreePerUnit(solver.NewRun(config), l, options)
	require.NoError(t, err)
	return moves
}

func TestEachUnitPlansAsDeepAsAskedOnAnyScale(t *testing.T) {
	for _, l := range []*locks{newLocks(1, 0), newLocks(1e6, 5e7), newLocks(1e-3, -8)} {
		assert.Equal(t, []int{2, 1}, plan(t, solver.Config{}, l, game.Options{Exploration: 3}))
		assert.Equal(t, 4, *l.longest)
		assert.Equal(t, []int{0, 0}, plan(t, solver.Config{}, l, game.Options{Exploration: 3, Depth: 2}))
		plan(t, solver.Config{}, l, game.Options{Depth: 9})
		assert.Equal(t, 6, *l.longest, "the game is over by then")
	}
	assert.Equal(t, []int{0, 0}, plan(t, solver.Config{Memory: 1000}, newLocks(1, 0), game.Options{}), "there is no room for a tree")
}

func TestAUnitsExplorationSpreadsItsVisits(t *testing.T) {
	tips := func(exploration float64) int {
		l := newLocks(1, 0)
		plan(t, solver.Config{}, l, game.Options{Depth: 1, Exploration: exploration})
		return *l.tips
	}
	assert.Greater(t, tips(0.3), tips(1))
	assert.Equal(t, tips(1), tips(0))
	assert.Greater(t, tips(1), tips(10)+500)
}

func TestAUnitNeedsAMoveAndAFiniteRating(t *testing.T) {
	_, err := game.TreePerUnit(seeded(1, 9), &locks{jammed: true}, game.Options{})
	assert.ErrorContains(t, err, "unit 0 has no move")
	_, err = game.TreePerUnit(seeded(1, 9), newLocks(1, math.Inf(1)), game.Options{})
	assert.ErrorContains(t, err, "unit 0 is rated +Inf")
}
