package trace

import (
	"fmt"
	"math"
	"strconv"
)

// Aim is what a tool asks of the score that a solver states.
type Aim struct {
	Minimize bool
	// Target, if not nil, ends the search once it is reached.
	Target *float64
}

// Merit turns a stated score into one of which more is better, and back.
func (a Aim) Merit(score float64) float64 {
	if a.Minimize {
		return 0 - score
	}
	return score
}

func parseTarget(text string) (*float64, error) {
	if text == "" {
		return nil, nil
	}
	target, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(target-target) {
		return nil, fmt.Errorf("%s must be a number, not %q", targetVariable, text)
	}
	return &target, nil
}

// Clock says what a budget in time counts. The zero value leaves that open, and then it is the wall clock.
type Clock string

// The clocks.
const (
	WallClock      Clock = "wall"
	ProcessorClock Clock = "cpu"
)

// ParseClock reads "wall" or "cpu".
func ParseClock(name string) (Clock, error) {
	if clock := Clock(name); clock == "" || clock == WallClock || clock == ProcessorClock {
		return clock, nil
	}
	return "", fmt.Errorf(`the clock must be "wall" or "cpu", not %q`, name)
}

// Step is a moment at which a search's best solution got better.
type Step struct {
	// Seconds counts from the start of the process, and Merit is as Aim.Merit gives it.
	Seconds, Merit float64
}
