package check_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/check"
)

// oddPile is a pile with further bugs.
type oddPile struct {
	pile
	bug   string
	plays int
}

func (p *oddPile) Turn() int {
	if p.bug == "third player" {
		return 2 * p.turn
	}
	return p.turn
}

func (p *oddPile) Moves(list []int) []int {
	if p.bug == "own list" {
		list = nil
	}
	return p.pile.Moves(list)
}

func (p *oddPile) Play(take int) {
	p.plays++
	p.pile.Play(take)
}

func (p *oddPile) Evaluate() int {
	if p.bug == "left behind" && p.turn == 1 {
		return p.plays
	}
	return p.left
}

func (p *oddPile) Validate() error {
	if p.bug == "rule" && p.left == 7 {
		return errors.New("seven is forbidden")
	}
	return nil
}

type takingGame interface {
	Turn() int
	Moves(list []int) []int
	Play(move int)
	Undo(move int)
	Outcome() (value int, over bool)
	Evaluate() int
}

// exploreGame makes each first move, and then some more, and takes each back.
func exploreGame(position takingGame, more []int) error {
	run := checking(1)
	game := check.WrapGame[int](run, position, position)
	for _, take := range append([]int{1, 2}, more...) {
		game.Play(take)
		game.Undo(take)
	}
	return run.Err()
}

func TestGameBugsAreNamedWithWhatDiffers(t *testing.T) {
	require.NoError(t, exploreGame(&oddPile{pile: pile{left: 9}}, []int{1, 2}))
	for bug, want := range map[string]string{
		"third player": `(?s)at move 1: Turn must return 0 or 1.*turn: +2`,
		"own list":     `Moves must append`,
		"rule":         `(?s)at move 2: the move breaks a rule.*seven is forbidden`,
		"left behind":  `(?s)at move 3: the same moves gave another position.*value before: +1\n +value now: +3\n +moves so far: +1$`,
	} {
		assert.Regexp(t, want, exploreGame(&oddPile{pile: pile{left: 9}, bug: bug}, []int{1}), bug)
	}
}

// board has one move, which a test can make do anything to what a search sees.
type board struct {
	moves      []int
	value      int
	over       bool
	play, undo func(*board)
}

func (b *board) Turn() int              { return 0 }
func (b *board) Moves(list []int) []int { return append(list, b.moves...) }
func (b *board) Play(int)               { b.play(b) }
func (b *board) Undo(int)               { b.undo(b) }
func (b *board) Outcome() (int, bool)   { return b.value, b.over }
func (b *board) Evaluate() int          { return 0 }

func TestUndoMustRestoreTheMovesAndTheOutcomeButNotTheirOrder(t *testing.T) {
	for want, undo := range map[string]func(*board){
		"":             func(b *board) { b.over, b.moves = false, []int{2, 1} },
		"moves before": func(b *board) { b.over, b.moves = false, []int{1, 3} },
		"over before":  func(*board) {},
	} {
		err := exploreGame(&board{moves: []int{1, 2}, play: func(b *board) { b.over = true }, undo: undo}, nil)
		if want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want)
		}
	}
}

func TestLinesAreToldApartByAllTheirMoves(t *testing.T) {
	run, position := checking(1), &pile{left: 9}
	game := check.WrapGame[int](run, position, position)
	for _, first := range []int{1, 2} {
		game.Play(first)
		game.Play(1)
		game.Undo(1)
		game.Undo(first)
	}
	assert.NoError(t, run.Err())
}
