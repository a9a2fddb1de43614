package trace

import (
	"strings"
	"time"
)

// Tape asks a solver under a time budget to record its readings of the clock, or to take them from a recording.
type Tape struct {
	// File is empty for neither.
	File    string
	Replays bool
	// Patience, unless it is zero, is the real time after which a replay skips to its end.
	Patience time.Duration
}

const recordWord = "record"

// String gives "record:FILE", or for a replay its patience in place of the word.
func (t Tape) String() string {
	if t.Replays {
		return t.Patience.String() + ":" + t.File
	}
	return recordWord + ":" + t.File
}

func parseTape(text string) Tape {
	how, file, _ := strings.Cut(text, ":")
	patience, _ := time.ParseDuration(how) // only yaki sets it
	return Tape{File: file, Replays: file != "" && how != recordWord, Patience: patience}
}
