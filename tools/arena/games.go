// Package arena counts, searches, draws and plays the built-in games.
package arena

import (
	"fmt"
	"strings"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/problems/othello"
	"github.com/yaki/yaki/problems/tictactoe"
	"github.com/yaki/yaki/solver"
)

const ticTacToe, reversi = "tictactoe", "othello"

// Games lists the built-in games.
func Games() []string { return []string{ticTacToe, reversi} }

// Start names a game, and a position in it.
type Start struct {
	Game string `json:"game"`
	// Position is a board or a list of moves. Empty means the opening position.
	Position string `json:"position,omitempty"`
	// PlayOn makes tic-tac-toe go on after a line is made.
	PlayOn bool `json:"play_on,omitempty"`
}

// position is a built-in game. A move is a square's number, or one past the last to pass.
type position interface {
	game.Game[int]
	game.Symmetric
	solver.Hasher
	// Cells has X, O or - for each square.
	Cells() string
}

func (s Start) open() (position, error) {
	switch {
	case s.Game == ticTacToe:
		p, err := tictactoe.Parse(s.Position)
		if err != nil {
			return nil, usage.Mistake(err)
		}
		p.PlayOn = s.PlayOn
		return p, nil
	case s.Game != reversi:
		return nil, usage.Unknown("game", s.Game, Games())
	case s.PlayOn:
		return nil, usage.Mistake(fmt.Errorf("only %s can be played on after its end", ticTacToe))
	}
	board, _, _ := strings.Cut(s.Position, ";")
	p, err := othello.Parse(board)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	return p, nil
}

// side is the board's width.
func (s Start) side() int { return map[string]int{ticTacToe: 3, reversi: 8}[s.Game] }

func (s Start) playerNames() [2]string {
	return map[string][2]string{ticTacToe: {"X", "O"}, reversi: {"Black", "White"}}[s.Game]
}

func (s Start) moveName(move int) string {
	if side := s.side(); move < side*side {
		return fmt.Sprintf("%c%d", 'a'+move%side, 1+move/side)
	}
	return "pass"
}

func (s Start) moveNames(moves []int) []string {
	names := []string{}
	for _, move := range moves {
		names = append(names, s.moveName(move))
	}
	return names
}

// result is the sign of a finished game's value for a player.
func result(p position, player int) (sign int, over bool) {
	value, over := p.Outcome()
	return max(-1, min(value, 1)) * (1 - 2*(p.Turn()^player)), over
}
