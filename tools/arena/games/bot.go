package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver/trace"
)

// Bot is a program that plays.
type Bot struct {
	Words, Env []string
	// Program is the content's hash of the stored program that it is, if it is one.
	Program string `json:",omitempty"`
	// Place is where it runs.
	Place program.Place `json:"-"`

	// Stage is nil for a bot that is not stored. IsOutsider marks a cmd: player, and IsSaved one that the user has saved.
	Stage               *runner.Stage `json:"-"`
	IsOutsider, IsSaved bool          `json:"-"`
}

// botOn returns the bot that is a stage's solver.
func botOn(stage *runner.Stage, env []string) *Bot {
	return &Bot{Words: stage.Solver, Env: env, Program: stage.Program.Content(), Place: stage.Place, Stage: stage}
}

func (b *Bot) spec(request trace.Request) process.Spec {
	spec := b.Place.Spec(b.Words)
	spec.Env = slices.Concat(b.Env, request.Environ())
	return spec
}

// Spec says how the bot is started with a seed.
func (b *Bot) Spec(seed uint64) process.Spec { return b.spec(withSeed(seed)) }

func withSeed(seed uint64) trace.Request { return trace.Request{Budget: trace.Budget{Seed: seed}} }

// entrant starts the program for each game, and speaks a protocol with it.
func (b *Bot) entrant(farewell string, protocol func(*process.Dialogue) chooser) *Entrant {
	return &Entrant{Bot: b, Join: func(ctx context.Context, seed uint64) (Player, error) {
		d, err := process.Start(ctx, b.Spec(seed))
		return Player{protocol(d), d, farewell}, err
	}}
}

// Try starts the program with nothing to read. One that fails then would fail in every game.
func (b *Bot) Try(ctx context.Context) error {
	const patience = 400 * time.Millisecond
	d, err := process.Start(ctx, b.spec(trace.Request{}))
	if err != nil {
		return err
	}
	waiting, stop := context.WithTimeout(ctx, patience)
	defer stop()
	for err == nil {
		_, err = d.Receive(waiting)
	}
	failure := d.End("", 0)
	switch {
	case errors.Is(err, process.ErrNotStarted):
		return err
	case waiting.Err() == nil && failure != "":
		return process.WithLastWords(errors.New(failure), d.LastWords())
	}
	return nil
}

// byOwnRules sends what the folder's rules write, and takes a move's name, which a message may follow.
func byOwnRules(d *process.Dialogue) chooser {
	first := true
	return func(ctx context.Context, t Turn) (int, error) {
		d.Send(ctx, t.Position.(*lentPosition).turnFor(first))
		first = false
		line, err := d.Receive(ctx)
		if err != nil {
			return 0, err
		}
		return moveIn(t.Position, line)
	}
}

// moveIn reads the move that a bot's answer begins with.
func moveIn(p Position, answer string) (int, error) {
	move, length := longestName(p, strings.Fields(answer), strings.Fields)
	if length == 0 {
		return 0, fmt.Errorf("illegal move %.40q", answer)
	}
	return move, nil
}

// longestName finds the legal move whose name is the most of the first words.
func longestName(p Position, words []string, split func(string) []string) (found, length int) {
	for _, move := range p.Moves(nil) {
		name := split(p.Name(move))
		if len(name) > length && len(name) <= len(words) && slices.Equal(name, words[:len(name)]) {
			found, length = move, len(name)
		}
	}
	return found, length
}
