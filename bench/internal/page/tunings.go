package page

import (
	"fmt"

	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/webpage"
)

// Tuning is an outcome, with the class of input that it is for if there are several.
type Tuning struct {
	Class string `json:"class"`
	tuner.Outcome
}

type tuningData struct {
	Tuning
	// Gain is the winner's on new cases, in words. It is empty if there were none.
	Gain    string       `json:"gain"`
	Present tuner.Values `json:"present"`
	ToUse   tuner.Values `json:"toUse"`
}

// TuningTopic returns the topic of a tuning, which has an outcome for each class of input.
func TuningTopic(tunings []Tuning) *webpage.Topic {
	var shown []tuningData
	confirmed := 0
	for _, t := range tunings {
		one := tuningData{Tuning: t, Present: t.Present(), ToUse: t.ToUse()}
		if t.Confirmation.Cases > 0 {
			one.Gain = t.Confirmation.GainText()
		}
		if t.Confirmation.IsGain() {
			confirmed++
		}
		shown = append(shown, one)
	}
	if len(tunings) == 1 {
		return &webpage.Topic{Headline: tunings[0].Summary, Data: shown}
	}
	return &webpage.Topic{Headline: fmt.Sprintf("A gain is confirmed in %d of %d classes of input.", confirmed, len(tunings)), Data: shown}
}
