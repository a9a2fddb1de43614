package othello

import (
	"errors"
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// Evaluator estimates a board for its mover.
type Evaluator interface{ Evaluate(b Board) int }

// Won is added to the lead in discs in the Outcome of a won game, and taken from a lost one's.
const Won = 100_000

// Position is Othello as a game.Game. Player 0 is Black.
type Position struct {
	Board
	// Evaluator is Classic if nil.
	Evaluator Evaluator

	turn   int
	before []Board
}

// Turn implements game.Game.
func (p *Position) Turn() int { return p.turn }

// Moves implements game.Game.
func (p *Position) Moves(list []int) []int {
	moves := p.Board.Moves()
	if moves == 0 {
		return append(list, Pass)
	}
	for ; moves != 0; moves &= moves - 1 {
		list = append(list, bits.TrailingZeros64(moves))
	}
	return list
}

// Play implements game.Game.
func (p *Position) Play(square int) {
	p.before, p.Board, p.turn = append(p.before, p.Board), p.Board.Play(square), p.turn^1
}

// PlayChecked plays a move if it is legal, after a forced pass if one is due.
func (p *Position) PlayChecked(square int) error {
	b := p.Board
	passes := b.Moves() == 0
	if passes {
		b = b.passed()
	}
	switch {
	case b.Moves() == 0:
		return errors.New("the game is over")
	case square == Pass && !passes:
		return errors.New("there is a move to play")
	case (b.Own|b.Other)>>square&1 != 0:
		return errors.New("the square is taken")
	case square != Pass && b.Moves()>>square&1 == 0:
		return errors.New("it flips no disc")
	case passes && square != Pass:
		p.Play(Pass)
	}
	p.Play(square)
	return nil
}

// Undo implements game.Game.
func (p *Position) Undo(int) {
	last := len(p.before) - 1
	p.before, p.Board, p.turn = p.before[:last], p.before[last], p.turn^1
}

// Outcome implements game.Game.
func (p *Position) Outcome() (value int, over bool) {
	if !p.Over() {
		return 0, false
	}
	return p.Score() + Won*clamp(p.Score(), -1, 1), true
}

// Evaluate implements game.Game.
func (p *Position) Evaluate() int {
	if p.Evaluator == nil {
		return classic.Evaluate(p.Board)
	}
	return p.Evaluator.Evaluate(p.Board)
}

// Rank implements game.Ranker.
func (p *Position) Rank(square int) int { return int(squareRanks[square&63]) / 4 }

// Hash implements solver.Hasher. Saved players depend on it and on Canonical.
func (p *Position) Hash() uint64 { return solver.Scramble(solver.Scramble(p.Own) + p.Other) }

// Canonical implements game.Symmetric.
func (p *Position) Canonical() uint64 {
	image, least := Position{Board: p.Board}, p.Hash()
	for i := 1; i < 8; i++ { // two reflections by turns give all eight images
		if i%2 == 0 {
			image.Board = Board{bits.ReverseBytes64(image.Own), bits.ReverseBytes64(image.Other)}
		} else {
			image.Board = Board{transposed(image.Own), transposed(image.Other)}
		}
		least = min(least, image.Hash())
	}
	return least
}

// transposed swaps blocks of 4, 2 and 1 squares across the long diagonal.
func transposed(set uint64) uint64 {
	for i, upper := range [...]uint64{0x00000000f0f0f0f0, 0x0000cccc0000cccc, 0x00aa00aa00aa00aa} {
		differ := (set ^ set>>(28>>i)) & upper
		set ^= differ | differ<<(28>>i)
	}
	return set
}
