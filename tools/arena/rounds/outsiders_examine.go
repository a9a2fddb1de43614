package rounds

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
	"github.com/yaki/yaki/tools/arena/games"
)

const (
	// Puppets answer at once, but an opponent thinks.
	refereeWitnesses, opponentWitnesses = 16, 2
	opponentPatience                    = time.Minute
)

func isCut(s games.SeatRecord) bool {
	return slices.ContainsFunc(s.Dialogue, func(m process.Message) bool { return m.Cut })
}

// said returns all that the bot was sent, and all that it answered.
func said(s games.SeatRecord) (heard, answered string) {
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
func (f folder) examineReferee(ctx context.Context, conditions string, clock games.Clock) (runner.Finding, error) {
	witnesses := f.witnesses(refereeWitnesses, func(r Record) bool { return r.Conditions == conditions })
	for i, w := range witnesses {
		witnesses[i].Ranks, witnesses[i].Seats = Seated(w.Ranks, w.Shift), Seated(w.Seats, w.Shift)
	}
	return examine(witnesses, func(stored Record) (Record, error) {
		sitting := games.Sitting{Seed: stored.Seed, Clock: clock}
		for seat, side := range stored.Seats {
			puppet, err := process.Puppet(filepath.Join(f.Scratch(), fmt.Sprint("puppet", seat)), side.Dialogue)
			if err != nil {
				return stored, err
			}
			sitting.Seats = append(sitting.Seats, &games.Entrant{Name: side.Name, Bot: &games.Bot{Words: puppet}})
		}
		stored.Played, _ = sitting.Play(ctx, f.Folder) // a referee that now fails has changed
		return stored, ctx.Err()
	}, wentAlike)
}

func wentAlike(a, b Record) bool {
	return slices.Equal(a.Ranks, b.Ranks) && slices.EqualFunc(a.Seats, b.Seats, func(a, b games.SeatRecord) bool {
		heardA, _ := said(a)
		heardB, _ := said(b)
		// A bot may end before it has heard the last.
		return strings.HasPrefix(heardA, heardB) || strings.HasPrefix(heardB, heardA)
	})
}

// examineOpponent feeds a bot what the player with an identity was sent.
func (f folder) examineOpponent(ctx context.Context, bot *games.Bot, identity string) (runner.Finding, error) {
	isOwn := func(seat games.SeatRecord) bool { return seat.Identity == identity && len(seat.Dialogue) > 0 }
	var sides []games.SeatRecord
	for _, record := range f.witnesses(opponentWitnesses, func(r Record) bool { return slices.ContainsFunc(r.Seats, isOwn) }) {
		sides = append(sides, record.Seats[slices.IndexFunc(record.Seats, isOwn)])
	}
	return examine(sides, func(stored games.SeatRecord) (games.SeatRecord, error) {
		heard, answered := said(stored)
		now, err := f.answersTo(ctx, bot.Spec(stored.Seed), heard)
		stored.Dialogue = []process.Message{{Out: now[:min(len(now), len(answered))]}}
		return stored, err
	}, func(a, b games.SeatRecord) bool {
		_, answeredA := said(a)
		_, answeredB := said(b)
		return slices.Equal(strings.Fields(answeredA), strings.Fields(answeredB))
	})
}

func (f folder) answersTo(ctx context.Context, spec process.Spec, input string) (_ string, err error) {
	path := filepath.Join(f.Scratch(), "heard")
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
