package webpage

import (
	"time"
)

// Topic is one of the things that a report tells of, such as a league or a tuning.
type Topic struct {
	// Headline is the verdict, in the words of the command that gave it.
	Headline string `json:"headline"`
	// Ended orders the topics, the latest first.
	Ended time.Time `json:"-"`
	// Data is for the topic's script.
	Data any `json:"data"`
}
