// Package arena counts, searches, draws, plays and rates games: the built-in ones, and a contest folder's.
package arena

import (
	"context"
	"errors"

	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/tools/arena/games"
)

var errInterrupted = errors.New("interrupted")

// Games lists the built-in games.
func Games() []string { return games.BuiltIn() }

// open returns the game and its first position, and the function that closes both.
func open(ctx context.Context, start games.Start, seed uint64) (games.Game, games.Position, func(), error) {
	g, err := games.Open(ctx, start, observe.Observer{})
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
	observe.Observer
}

// Save builds a folder's bot and keeps it under a name, which is then a player.
func Save(ctx context.Context, dir, name string, options SaveOptions) error {
	return games.Save(ctx, dir, name, options.Set, options.Observer)
}
