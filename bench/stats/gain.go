package stats

import (
	"fmt"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/solver/trace"
)

// This file words a comparison for people. They read gains, which are above zero when B is the better, whatever the objective.

// Gain turns a difference of B minus A into B's gain.
func (c Comparison) Gain(difference float64) float64 {
	return trace.Aim{Minimize: c.Minimize}.Merit(difference)
}

// GainOf is Gain for an estimate.
func (c Comparison) GainOf(e Estimate) Estimate {
	e.Difference = c.Gain(e.Difference)
	if e.Low != nil {
		low, high := c.Gain(*e.Low), c.Gain(*e.High)
		e.Low, e.High = new(min(low, high)), new(max(low, high))
	}
	return e
}

// Unit names what the differences count.
func (c Comparison) Unit() string {
	switch c.Scoring {
	case Raw:
		return "points of score"
	case Relative:
		return "percentage points of relative score"
	case Rank:
		return "percentage points of rank"
	case Log:
		return "units of log score"
	}
	return "percentage points" // of a bot's games
}

// GainText gives B's gain with its unit and its interval.
func (c Comparison) GainText() string {
	gain := c.GainOf(c.Estimate)
	return fmt.Sprintf("%s %s (95%% interval: %s)", layout.Difference(gain.Difference), c.Unit(), gain.IntervalText())
}

// FailureText says how failed cases have entered the gain. It is empty if there are none.
func (c Comparison) FailureText() string {
	if c.FailedA+c.FailedB == 0 {
		return ""
	}
	return fmt.Sprintf("%d against %d; a failure counts as worse than any score", c.FailedB, c.FailedA)
}

// IntervalText gives the bounds in words.
func (e Estimate) IntervalText() string {
	if e.Low == nil {
		return "too few cases"
	}
	return layout.Difference(*e.Low) + " to " + layout.Difference(*e.High)
}
