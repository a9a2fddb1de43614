package referees

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A referee that is sent only its seed gets waitFactor times as long as it took with both lines, and at least leastWait.
const leastWait, waitFactor = time.Second, 4

// Seeding is what a trial shows of a served referee.
type Seeding int

// A trial shows nothing of a referee that begins no game at all.
const (
	SeedUnknown Seeding = iota
	TakesSeed
	TakesNoSeed
)

// TrySeed finds out whether a served referee reads ###Seed before ###Start. Many read one line, whatever it is, and begin.
func (r *Referee) TrySeed(ctx context.Context) Seeding {
	const seeds, mostSilences = 3, 2 // it may fail on a map, and each silence takes startTime
	opening, silences := fmt.Sprintf(openingFormat, r.Seats()), 0
	for seed := range uint64(seeds) {
		seedLine, began := fmt.Sprintf(seedFormat, seed+1), time.Now()
		err := r.begins(ctx, seedLine+opening, startTime)
		if errors.Is(err, errSilence) {
			silences++
		}
		if silences == mostSilences {
			return SeedUnknown
		} else if err != nil {
			continue
		}
		err = r.begins(ctx, seedLine, max(leastWait, waitFactor*time.Since(began)))
		switch {
		case err == nil:
			return TakesNoSeed
		case errors.Is(err, errSilence):
			return TakesSeed
		}
	}
	err := r.begins(ctx, opening, startTime)
	if err == nil { // so the seed was what it failed on
		return TakesNoSeed
	}
	return SeedUnknown
}

// begins returns nil if the referee asks for a first move after some lines, or ends its game.
func (r *Referee) begins(ctx context.Context, lines string, patience time.Duration) error {
	ctx, stop := context.WithTimeoutCause(ctx, patience, errSilence)
	defer stop()
	referee, err := r.launch(context.WithoutCancel(ctx), 1)
	if err != nil {
		return err
	}
	defer referee.End("", 0)
	referee.Send(ctx, lines)
	for {
		line, err := referee.Receive(ctx)
		if err != nil || strings.HasPrefix(line, outputOrder) || strings.HasPrefix(line, endOrder) {
			return err
		}
	}
}
