// Package arena counts, searches, draws, plays and rates games: the built-in ones, and a contest folder's.
package arena

import (
	"context"
	"errors"

	"github.com/yaki/yaki/internal/cluster"
	"github.com/yaki/yaki/internal/games"
)

var errInterrupted = errors.New("interrupted")

// Games lists the built-in games.
func Games() []string { return games.BuiltIn() }

// Start names a game, and a position in it.
type Start struct {
	// Game is a built-in game, or a contest folder such as ".".
	Game string `json:"game"`
	// Position is a board or a list of moves. Empty means the opening position.
	Position string `json:"position,omitempty"`
	// PlayOn makes tic-tac-toe go on after a line is made.
	PlayOn bool `json:"play_on,omitempty"`
}

// Machines lets workers on other machines play games. It has the fields of bench.Machines.
type Machines = cluster.Machines

// open returns the game and its first position, and the function that closes both.
func (s Start) open(ctx context.Context, seed uint64) (games.Game, games.Position, func(), error) {
	g, err := games.Open(ctx, games.Start(s), nil)
	if err != nil {
		return nil, nil, nil, err
	}
	p, err := g.Open(ctx, seed)
	if err != nil {
		g.Close()
		return nil, nil, nil, err
	}
	return g, p, func() {
		p.Close()
		g.Close()
	}, nil
}

// SaveOptions configures Save.
type SaveOptions struct {
	// Set holds parameters, as name=value, that are saved with the bot.
	Set []string
	// Notice hears warnings. It may be nil.
	Notice func(message string)
}

// Save builds a folder's bot and keeps it under a name, which is then a player.
func Save(ctx context.Context, dir, name string, options SaveOptions) error {
	return games.Save(ctx, dir, name, options.Set, options.Notice)
}
