package games

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/process"
)

const (
	// Puppets answer at once, but an opponent thinks.
	refereeWitnesses, opponentWitnesses = 16, 2
	opponentPatience                    = time.Minute
)

func (s SeatRecord) isCut() bool {
	return slices.ContainsFunc(s.Dialogue, func(m process.Message) bool { return m.Cut })
}

// said returns all that the bot was sent, and all that it answered.
func (s SeatRecord) said() (heard, answered string) {
	var in, out strings.Builder
	for _, message := range s.Dialogue {
		in.WriteString(message.In)
		out.WriteString(message.Out)
	}
	return in.String(), out.String()
}

// examine plays each witness again. Where that goes otherwise, a second try shows whether the program repeats itself at all.
func examine[T any](witnesses []T, again func(T) (T, error), alike func(a, b T) bool) (runner.Finding, error) {
	for _, stored := range witnesses {
		first, err := again(stored)
		if err != nil {
			return runner.Unsure, err
		}
		if alike(stored, first) {
			continue
		}
		second, err := again(stored)
		if err != nil || !alike(first, second) {
			return runner.Unsure, err
		}
		return runner.Differs, nil
	}
	if len(witnesses) == 0 {
		return runner.Unsure, nil
	}
	return runner.Agrees, nil
}

// examineReferee has puppets play the stored games of some conditions.
func (f *Folder) examineReferee(ctx context.Context, conditions string, clock Clock) (runner.Finding, error) {
	witnesses := f.witnesses(refereeWitnesses, func(r Record) bool { return r.Conditions == conditions })
	for i, w := range witnesses {
		witnesses[i].Ranks, witnesses[i].Seats = seated(w.Ranks, w.Shift), seated(w.Seats, w.Shift)
	}
	return examine(witnesses, func(stored Record) (Record, error) {
		sitting := Sitting{Seed: stored.Seed, Clock: clock}
		for seat, side := range stored.Seats {
			puppet, err := process.Puppet(filepath.Join(f.scratch.Path, fmt.Sprint("puppet", seat)), side.Dialogue)
			if err != nil {
				return stored, err
			}
			sitting.Seats = append(sitting.Seats, &Entrant{Name: side.Name, Bot: &Bot{Words: puppet}})
		}
		stored.Played, _ = f.askReferee(ctx, sitting) // a referee that now fails has changed
		return stored, ctx.Err()
	}, wentAlike)
}

func wentAlike(a, b Record) bool {
	return slices.Equal(a.Ranks, b.Ranks) && slices.EqualFunc(a.Seats, b.Seats, func(a, b SeatRecord) bool {
		heardA, _ := a.said()
		heardB, _ := b.said()
		// A bot may end before it has heard the last.
		return strings.HasPrefix(heardA, heardB) || strings.HasPrefix(heardB, heardA)
	})
}

// examineOpponent feeds a bot what the player with an identity was sent.
func (f *Folder) examineOpponent(ctx context.Context, bot *Bot, identity string) (runner.Finding, error) {
	isOwn := func(seat SeatRecord) bool { return seat.Identity == identity && len(seat.Dialogue) > 0 }
	var sides []SeatRecord
	for _, record := range f.witnesses(opponentWitnesses, func(r Record) bool { return slices.ContainsFunc(r.Seats, isOwn) }) {
		sides = append(sides, record.Seats[slices.IndexFunc(record.Seats, isOwn)])
	}
	return examine(sides, func(stored SeatRecord) (SeatRecord, error) {
		heard, answered := stored.said()
		now, err := f.answersTo(ctx, bot.Spec(stored.Seed), heard)
		stored.Dialogue = []process.Message{{Out: now[:min(len(now), len(answered))]}}
		return stored, err
	}, func(a, b SeatRecord) bool {
		_, answeredA := a.said()
		_, answeredB := b.said()
		return slices.Equal(strings.Fields(answeredA), strings.Fields(answeredB))
	})
}

func (f *Folder) answersTo(ctx context.Context, spec process.Spec, input string) (_ string, err error) {
	path := filepath.Join(f.scratch.Path, "heard")
	if err := os.WriteFile(path, []byte(input), 0o600); err != nil {
		return "", err
	}
	if spec.Stdin, err = os.Open(path); err != nil {
		return "", err
	}
	defer spec.Stdin.Close()
	var answers process.Log
	spec.Stdout, spec.Timeout = &answers, opponentPatience
	_, err = process.Run(ctx, spec)
	return answers.String(), err
}
