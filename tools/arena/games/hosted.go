package games

import (
	"context"

	"github.com/yaki/yaki/bench/program"
)

// A worker gets a folder's game and its players as JSON, and has their programs in places of its own.

// MoveTo gives a folder that has been sent the place of its rules and its referee.
func (f *Folder) MoveTo(place program.Place) {
	if f.Rules != nil {
		f.Rules.Place = place
	}
	if f.Referee != nil {
		f.Referee.Place = place
	}
}

// MoveTo lets an entrant that has been sent join games again. The place is that of its program, if it is one.
func (e *Entrant) MoveTo(ctx context.Context, g Game, place program.Place, c Clock) error {
	if e.Bot != nil {
		e.Bot.Place = place
		e.Join = e.Bot.entrant("", byOwnRules).Join
		return nil
	}
	made, err := generalPlayer(ctx, g, e.Name, c)
	if err == nil {
		e.Join = made.Join
	}
	return err
}
