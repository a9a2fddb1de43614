package games

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// board is a built-in game's own position. A move is a square's number, or one past the last to pass.
type board interface {
	game.Game[int]
	game.Symmetric
	solver.Hasher
	// Cells has X, O or - for each square.
	Cells() string
}

// grid is a Position on a square board.
type grid struct {
	board
	side int
}

const passName = "pass"

func (g grid) Name(move int) string {
	if move < g.side*g.side {
		return fmt.Sprintf("%c%d", 'a'+move%g.side, 1+move/g.side)
	}
	return passName
}

func (g grid) Leaves(ctx context.Context, depth int) (count int64) {
	if _, over := g.Outcome(); over || depth == 0 {
		return 1
	}
	for _, move := range g.Moves(nil) {
		g.Play(move)
		count += g.Leaves(ctx, depth-1)
		g.Undo(move)
	}
	return count
}

func (grid) Exceeds(int) bool { return false }
func (grid) Err() error       { return nil }
func (grid) Close()           {}

// transcriptMarks are the numbers and the punctuation that people put between moves.
var transcriptMarks = regexp.MustCompile(`\b\d+\.|[,;]`)

// passSpellings gives a pass a name of two letters, as a square has.
var passSpellings = strings.NewReplacer(passName, shortPass, "pa", shortPass)

const shortPass = "ps"

// parseSquares reads names that may be written together. A forced pass before a further move may be left out.
func parseSquares(p Position, text string) (moves []int, err error) {
	text = strings.Join(strings.Fields(transcriptMarks.ReplaceAllString(text, " ")), "")
	text = passSpellings.Replace(strings.ToLower(text))
	for number := 1; text != ""; {
		_, over := p.Outcome()
		if over && strings.ReplaceAll(text, shortPass, "") == "" { // some programs close a game with passes
			break
		}
		legal := p.Moves(nil)
		at := slices.IndexFunc(legal, func(move int) bool { return strings.HasPrefix(text, p.Name(move)) })
		switch {
		case !over && p.Name(legal[0]) == passName:
			at, text = 0, strings.TrimPrefix(text, shortPass)
		case over || at < 0:
			return nil, fmt.Errorf("move %d, %.2q, is not legal", number, text)
		default:
			number, text = number+1, text[2:]
		}
		p.Play(legal[at])
		moves = append(moves, legal[at])
	}
	return moves, nil
}
