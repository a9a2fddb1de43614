// Package referees plays a game under an outside referee, in the protocols that CodinGame's players use.
package referees

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/process"
)

// Referee is a program that judges games. One whose command has {p1} starts the bots itself. Any other is
// served: yaki starts the bots, and passes lines between them by the ### protocol.
type Referee struct {
	Command contest.Command
	// Players is the number of a served referee's bots, if that is above two.
	Players int
	// Output says what its numbers are, if that is in doubt: "scores" or "ranks".
	Output string
	// TakesNoSeed marks a served referee that would read the line of the seed as a move.
	TakesNoSeed bool
	// Place is where it runs.
	Place program.Place `json:"-"`
}

// Of returns a folder's referee, or nil if it has none.
func Of(config *contest.Config, command contest.Command, place program.Place) *Referee {
	if len(command) == 0 {
		return nil
	}
	takesNoSeed := config.RefereeSeed != nil && !*config.RefereeSeed
	return &Referee{Command: command, Players: config.Players, Output: config.RefereeOutput, TakesNoSeed: takesNoSeed, Place: place}
}

// IsServed reports whether it speaks the ### protocol.
func (r *Referee) IsServed() bool { return r.Command.Seats() == 0 }

// Seats is the number of players of one game.
func (r *Referee) Seats() int {
	if r.IsServed() {
		return max(2, r.Players)
	}
	return r.Command.Seats()
}

// Game asks for one.
type Game struct {
	Seed uint64
	// Bots has one for each seat.
	Bots []process.Spec
	// GameLimit is the time of a referee that starts its bots. A served one and each of its bots have TurnLimit for an answer.
	GameLimit, TurnLimit time.Duration
}

// Result is a game by seat.
type Result struct {
	// Ranks has a number for each seat, and the lowest wins.
	Ranks  []int
	Faults []Fault
	// Signature is equal for games that went alike. It is empty if the moves are not known.
	Signature string
	// IgnoresSeed says that the referee stated another seed than it was given.
	IgnoresSeed bool
	// IsSurmised says that a bot is blamed only because it was silent when the referee ended with no result.
	IsSurmised bool
	Bots       []Transcript
}

// Fault is a crash, a time-out or an illegal move.
type Fault struct {
	Seat              int
	Reason, LastWords string
}

// Transcript is what became of a bot, and what passed between it and the referee.
type Transcript struct {
	process.Report
	Dialogue []process.Message
}

// Failure is the error of a referee that gave no result and has no bot to blame, as may happen on a single map.
type Failure struct {
	error
	// IsHang says that it took all its time.
	IsHang bool
}

// Stalled is the failure of a referee that seemed to wait for a seat's answer, but finishes the map with no bot.
func Stalled(seed uint64, seat int) Failure {
	return Failure{fmt.Errorf("on seed %d the referee ended with no result after its lines to seat %d, and it fails with the other bots too", seed, seat+1), true}
}

// Play plays a game. An error is never a bot's loss.
func (r *Referee) Play(ctx context.Context, g Game) (Result, error) {
	if r.IsServed() {
		return r.serve(ctx, g)
	}
	return r.start(ctx, g)
}

func (r *Result) blames(seat int) bool {
	return slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.Seat == seat })
}

// blame keeps a seat's first fault.
func (r *Result) blame(seat int, reason string) {
	if !r.blames(seat) {
		r.Faults = append(r.Faults, Fault{Seat: seat, Reason: reason})
	}
}

// demote puts the seats that have been blamed last. Where there are no ranks, the others tie.
func (r *Result) demote(seats int) {
	if r.Ranks == nil {
		r.Ranks = make([]int, seats)
	}
	last := slices.Max(r.Ranks) + 1
	for _, fault := range r.Faults {
		r.Ranks[fault.Seat] = last
	}
}

func (r *Result) addLastWords() {
	for i, fault := range r.Faults {
		if words := process.Gist(r.Bots[fault.Seat].Stderr); words != "" {
			r.Faults[i].LastWords = words
		}
	}
}
