package process

import (
	"slices"
	"strings"
	"time"
)

// Turn is what a program was sent, what it answered before it was sent more, and how long that took.
type Turn struct {
	In, Out string
	Took    time.Duration
	// Cut says that the record was full, so that only the time is known.
	Cut bool
	// logLine is the first of its lines in the program's log, or zero if that is not known.
	logLine int
}

// Turns groups a dialogue's messages.
func Turns(dialogue []Message) (turns []Turn) {
	var askedAt time.Duration
	for _, message := range dialogue {
		if len(turns) == 0 || message.In != "" && turns[len(turns)-1].Out != "" {
			turns = append(turns, Turn{logLine: message.LogLine})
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

// LogsByTurn gives each turn the lines that the program logged from its input until the next turn's.
// If the turns do not tell where those begin, all are empty.
func LogsByTurn(turns []Turn, log string) (logs []string, isKnown bool) {
	logs = make([]string, len(turns))
	if len(turns) == 0 || slices.ContainsFunc(turns[1:], func(turn Turn) bool { return turn.logLine == 0 }) {
		return logs, false
	}
	texts := make([]strings.Builder, len(turns))
	turn, number := 0, 1
	for line := range strings.Lines(log) {
		for turn+1 < len(turns) && turns[turn+1].logLine <= number {
			turn++
		}
		texts[turn].WriteString(line)
		number++
		if next, isGap := lineAfterGap(line); isGap {
			number = next
		}
	}
	for i := range texts {
		logs[i] = texts[i].String()
		if hasLogged := i+1 < len(turns) && turns[i+1].logLine > max(1, turns[i].logLine); hasLogged && logs[i] == "" {
			logs[i] = "[left out, as the log is too long]\n"
		}
	}
	return logs, true
}

// TurnLimits are the times for a turn. Zero means none.
type TurnLimits struct {
	First time.Duration `json:"first_ns"`
	Later time.Duration `json:"later_ns"`
}

// Overrun is the time by which the turn with an index passed its limit, or zero.
func (l TurnLimits) Overrun(index int, turn Turn) time.Duration {
	limit := l.Later
	if index == 0 {
		limit = l.First
	}
	if limit == 0 {
		return 0
	}
	return max(0, turn.Took-limit)
}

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
		if i == 0 {
			t.First = turn.Took
		} else {
			t.Longest = max(t.Longest, turn.Took)
		}
		if overrun := l.Overrun(i, turn); overrun > 0 {
			t.Late++
			t.Overrun = max(t.Overrun, overrun)
		}
	}
	return t
}

// With returns the timing of both.
func (t Timing) With(other Timing) Timing {
	return Timing{max(t.First, other.First), max(t.Longest, other.Longest), t.Late + other.Late, max(t.Overrun, other.Overrun)}
}
