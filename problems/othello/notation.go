package othello

import (
	"fmt"
	"strings"
)

// SquareName returns a name such as f5, or "pass".
func SquareName(square int) string {
	if square == Pass {
		return "pass"
	}
	return string([]byte{byte('a' + square%8), byte('1' + square/8)})
}

// ParseSquare reads a square in either case, or a pass as pass, pa or ps.
func ParseSquare(name string) (square int, ok bool) {
	name = strings.ToLower(name)
	switch {
	case name == "pass" || name == "pa" || name == "ps":
		return Pass, true
	case len(name) != 2 || name[0]-'a' > 7 || name[1]-'1' > 7:
		return 0, false
	}
	return int(name[1]-'1')*8 + int(name[0]-'a'), true
}

// Parse reads a board of 64 cells and the side to move, or the moves from the start, such
// as f5d6c3. Black is X or *, White is O, and an empty cell is - or a dot. Spaces do not
// count, and a forced pass may be left out.
func Parse(text string) (*Position, error) {
	text = strings.Join(strings.Fields(text), "")
	if text != "" && strings.ContainsRune("XxOo*-.", rune(text[0])) || len(text) >= 64 && !strings.ContainsAny(text, "345678") {
		return parseBoard([]rune(strings.ToUpper(text)))
	}
	p := &Position{Board: Start()}
	text = strings.NewReplacer("pass", "ps", ",", "").Replace(strings.ToLower(text))
	for number := 1; text != ""; number, text = number+1, text[2:] {
		name := fmt.Sprintf("%.2s", text)
		square, ok := ParseSquare(name)
		if !ok {
			return nil, fmt.Errorf("move %d, %q, is not a square from a1 to h8", number, name)
		} else if err := p.PlayChecked(square); err != nil {
			return nil, fmt.Errorf("move %d, %s, is illegal: %w", number, SquareName(square), err)
		}
	}
	return p, nil
}

func parseBoard(cells []rune) (*Position, error) {
	p := &Position{}
	for square := 0; square < len(cells) && square < 64; square++ {
		switch cells[square] {
		case 'X', '*':
			p.Own |= 1 << square
		case 'O':
			p.Other |= 1 << square
		case '-', '.':
		default:
			return nil, fmt.Errorf("the board has %q at %s; a cell must be X, O or -", cells[square], SquareName(square))
		}
	}
	if len(cells) != 65 {
		return nil, fmt.Errorf("a board needs 64 cells and the side to move, but this has %d characters", len(cells))
	}
	switch cells[64] {
	case 'O', 'W':
		p.Board, p.turn = p.passed(), 1
	case 'X', '*', 'B':
	default:
		return nil, fmt.Errorf("the side to move must be X or O, not %q", cells[64])
	}
	return p, nil
}

// Cells returns the squares row by row: X for Black, O for White and - for none.
func (p *Position) Cells() string {
	var cells [64]byte
	for square := range cells {
		cells[square] = "-XO-OX"[3*uint64(p.turn)+p.Own>>square&1+p.Other>>square&1*2]
	}
	return string(cells[:])
}
