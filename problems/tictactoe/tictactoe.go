// Package tictactoe is noughts and crosses as a game.Game. A move is a square from 0
// to 8, row by row, and is named a1 to c3 from the top left.
package tictactoe

import (
	"fmt"
	"math/bits"
	"strings"
)

const (
	squares, full = 9, 1<<9 - 1
	win           = 100
)

var (
	lines   = [...]uint16{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}
	hasLine [full + 1]bool
	// images has each set of squares under the eight symmetries.
	images [full + 1][8]uint16
)

func init() {
	for set := range images {
		for _, line := range lines {
			hasLine[set] = hasLine[set] || uint16(set)&line == line
		}
		for square := range squares {
			x, y := square%3, square/3
			for turn := 0; turn < 4; turn, x, y = turn+1, 2-y, x {
				images[set][turn] |= uint16(set>>square&1) << (3*y + x)
				images[set][turn+4] |= uint16(set>>square&1) << (3*x + y)
			}
		}
	}
}

// Position is a board. The zero value is the empty one, with X to move.
type Position struct {
	// PlayOn makes the game go on after a line, until the board is full.
	PlayOn bool

	marks [2]uint16
	turn  int
}

// Turn implements game.Game.
func (p *Position) Turn() int { return p.turn }

// Moves implements game.Game.
func (p *Position) Moves(list []int) []int {
	for free := full &^ (p.marks[0] | p.marks[1]); free != 0; free &= free - 1 {
		list = append(list, bits.TrailingZeros16(free))
	}
	return list
}

// Play implements game.Game.
func (p *Position) Play(square int) {
	p.marks[p.turn&1] |= 1 << square
	p.turn ^= 1
}

// Undo implements game.Game.
func (p *Position) Undo(square int) {
	p.turn ^= 1
	p.marks[p.turn&1] &^= 1 << square
}

// Outcome implements game.Game. If both players have a line, it is a draw.
func (p *Position) Outcome() (value int, over bool) {
	if hasLine[p.marks[p.turn&1]&full] {
		value += win
	}
	if hasLine[p.marks[^p.turn&1]&full] {
		value -= win
	}
	return value, p.marks[0]|p.marks[1] == full || value != 0 && !p.PlayOn
}

// Evaluate counts the lines still open to the mover, less those open to the other.
func (p *Position) Evaluate() (value int) {
	for _, line := range lines {
		if line&p.marks[p.turn^1] == 0 {
			value++
		}
		if line&p.marks[p.turn] == 0 {
			value--
		}
	}
	return value
}

// Hash implements solver.Hasher. Saved players depend on it and on Canonical.
func (p *Position) Hash() uint64 { return uint64(p.marks[0]) | uint64(p.marks[1])<<squares }

// Canonical implements game.Symmetric.
func (p *Position) Canonical() uint64 {
	least := p.Hash()
	for i, crosses := range images[p.marks[0]] {
		least = min(least, uint64(crosses)|uint64(images[p.marks[1]][i])<<squares)
	}
	return least
}

// Cells returns the squares row by row, as X, O and -.
func (p *Position) Cells() string {
	var cells [squares]byte
	for square := range cells {
		cells[square] = "-XO"[p.marks[0]>>square&1+p.marks[1]>>square&1*2]
	}
	return string(cells[:])
}

// Parse reads nine cells of X, O and - or ., or a list of moves such as b2a1. Spaces
// and slashes are ignored.
func Parse(text string) (*Position, error) {
	p := &Position{}
	text = strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(text, "/", "")), ""))
	if len(text) == squares && strings.Trim(text, "XO-.") == "" {
		for square, cell := range text {
			if player := strings.IndexRune("XO", cell); player >= 0 {
				p.marks[player] |= 1 << square
			}
		}
		p.turn = bits.OnesCount16(p.marks[0]) - bits.OnesCount16(p.marks[1])
		if p.turn != 0 && p.turn != 1 || hasLine[p.marks[p.turn]] {
			return nil, fmt.Errorf("the board %s cannot come about: X starts, the players alternate, and a line ends the game", text)
		}
		return p, nil
	}
	for number := 1; text != ""; number, text = number+1, text[2:] {
		if len(text) < 2 || text[0]-'A' > 2 || text[1]-'1' > 2 {
			return nil, fmt.Errorf("expected nine cells of X, O and -, or moves from a1 to c3, found %.20q", text)
		}
		square := int(text[1]-'1')*3 + int(text[0]-'A')
		if _, over := p.Outcome(); over || (p.marks[0]|p.marks[1])>>square&1 != 0 {
			return nil, fmt.Errorf("move %d, %s, is illegal: the square is taken or the game is over", number, strings.ToLower(text[:2]))
		}
		p.Play(square)
	}
	return p, nil
}
