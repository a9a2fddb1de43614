package process

import (
	"time"
)

// Turn is what a program was sent, what it answered before it was sent more, and how long that took.
type Turn struct {
	In, Out string
	Took    time.Duration
	// Cut says that the record was full, so that only the time is known.
	Cut bool
}

// Turns groups a dialogue's messages.
func Turns(dialogue []Message) (turns []Turn) {
	var askedAt time.Duration
	for _, message := range dialogue {
		if len(turns) == 0 || message.In != "" && turns[len(turns)-1].Out != "" {
			turns = append(turns, Turn{})
		}
		turn := &turns[len(turns)-1]
		turn.Cut = turn.Cut || message.Cut
		turn.In += message.In
		turn.Out += message.Out
		if message.In != "" {
			askedAt = message.Spent
		} else {
			turn.Took = message.Spent - askedAt
		}
	}
	return turns
}

// TurnLimits are the times for a turn. Zero means none.
type TurnLimits struct{ First, Later time.Duration }

// Timing sums up turns.
type Timing struct {
	// Longest leaves out the first turn, which is First.
	First   time.Duration `json:"first_ns"`
	Longest time.Duration `json:"longest_ns"`
	// Late counts the turns that passed their limit, and Overrun is the most by which one did.
	Late    int           `json:"late"`
	Overrun time.Duration `json:"overrun_ns,omitempty"`
}

// Time measures a dialogue's turns.
func (l TurnLimits) Time(dialogue []Message) (t Timing) {
	for i, turn := range Turns(dialogue) {
		limit := l.Later
		if i == 0 {
			limit, t.First = l.First, turn.Took
		} else {
			t.Longest = max(t.Longest, turn.Took)
		}
		if limit > 0 && turn.Took > limit {
			t.Late++
			t.Overrun = max(t.Overrun, turn.Took-limit)
		}
	}
	return t
}

// With returns the timing of both.
func (t Timing) With(other Timing) Timing {
	return Timing{max(t.First, other.First), max(t.Longest, other.Longest), t.Late + other.Late, max(t.Overrun, other.Overrun)}
}
