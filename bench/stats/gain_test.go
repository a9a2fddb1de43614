package stats

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAGainIsAboveZeroForTheBetterRunUnderEitherObjective(t *testing.T) {
	c := Comparison{Scoring: Raw, Estimate: Estimate{Difference: -5, Low: new(-8.0), High: new(-2.0)}}
	assert.Equal(t, "-5 points of score (95% interval: -8 to -2)", c.GainText())
	c.Minimize = true
	assert.Equal(t, "+5 points of score (95% interval: +2 to +8)", c.GainText())
	c.Low, c.High = nil, nil
	assert.Equal(t, "+5 points of score (95% interval: too few cases)", c.GainText())
}

func TestFailuresAreMentionedOnlyIfThereAreAny(t *testing.T) {
	assert.Empty(t, Comparison{}.FailureText())
	assert.Regexp(t, `^0 against 4;`, Comparison{FailedA: 4}.FailureText())
}
