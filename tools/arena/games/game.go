// Package games gives the built-in games and a contest folder's one interface, and plays them.
package games

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver"
)

// Game is a set of rules with a first position.
type Game interface {
	Facts() Facts
	// Open returns the first position of the game with a seed.
	Open(ctx context.Context, seed uint64) (Position, error)
	// Opening returns the first moves for a game that has no book. It may leave them played.
	Opening(p Position, r *solver.Rand) []int
	// ParseMoves reads a line of a book. It may leave the moves played.
	ParseMoves(p Position, text string) ([]int, error)
	// OwnPlayer returns a player that only this game knows, or nil if the description is not of one.
	OwnPlayer(ctx context.Context, description string, c Clock) (*Entrant, error)
	// Engine prepares a search.
	Engine(s Search) (Engine, error)
	Close()
}

// Facts describes a game.
type Facts struct {
	Name  string
	Sides [2]string
	// Seats is the number of players of one game.
	Seats int
	// Look tells a page how to draw a board: "marks", "discs" or "text".
	Look string
	// TreeDepth is where a drawn tree is cut off. Zero means nowhere, and then the game can be solved.
	TreeDepth int
	// Opponents are offered to a person, and OwnPlayers named in a message.
	Opponents, OwnPlayers []string
}

// Position is a state of a game, whose moves are numbers.
type Position interface {
	game.Game[int]
	game.Symmetric
	solver.Hasher
	// Name names a legal move.
	Name(move int) string
	// Cells is the board, as the game's Look has it.
	Cells() string
	// Leaves counts the lines of a length. A game that ends sooner is one leaf.
	Leaves(ctx context.Context, depth int) int64
	// Exceeds may find out quickly that the whole tree has more nodes than a limit.
	Exceeds(nodes int) bool
	// Err says why the rules have failed. The game then seems to be over.
	Err() error
	Close()
}

// Start names a game, and a position in it.
type Start struct {
	// Game is a built-in game, or a contest folder such as ".".
	Game string `json:"game"`
	// Position is a board or a list of moves. Empty means the opening position.
	Position string `json:"position,omitempty"`
	// PlayOn makes tic-tac-toe go on after a line is made.
	PlayOn bool `json:"play_on,omitempty"`
}

// Clock is the time that players have.
type Clock struct {
	// MoveTime is what a search spends on a move. Zero means a bot's own budget, and else 50 ms.
	MoveTime time.Duration
	// Timeout is the time after which a move loses. Zero means 30 s, or ten times MoveTime.
	Timeout time.Duration
}

func (c Clock) moveTime() time.Duration { return cmp.Or(c.MoveTime, 50*time.Millisecond) }

func (c Clock) timeout() time.Duration { return cmp.Or(c.Timeout, max(30*time.Second, 10*c.MoveTime)) }

// BuiltIn lists the built-in games.
func BuiltIn() []string { return []string{ticTacToeName, Othello} }

// Open finds a built-in game, or builds a folder's bot.
func Open(ctx context.Context, start Start, observer observe.Observer) (g Game, err error) {
	switch info, missing := os.Stat(start.Game); {
	case start.Game == ticTacToeName:
		g = ticTacToe{start}
	case start.PlayOn:
		return nil, usage.Mistake(errPlayOn)
	case start.Game == Othello:
		g = othelloGame{start}
	case missing == nil && info.IsDir():
		return OpenFolder(ctx, start, observer)
	default:
		return nil, usage.Unknown("game", start.Game, append(BuiltIn(), "."))
	}
	_, err = g.Open(ctx, 0)
	return g, err
}

// Result is the sign of a finished game's value for a player.
func Result(p Position, player int) (sign int, over bool) {
	value, over := p.Outcome()
	if p.Turn() == player {
		return cmp.Compare(value, 0), over
	}
	return cmp.Compare(0, value), over
}

// Names names the moves of a line from a position, which it leaves as it was.
func Names(p Position, line []int) []string {
	names := []string{}
	for _, move := range line {
		names = append(names, p.Name(move))
		p.Play(move)
		defer p.Undo(move)
	}
	return names
}
