package rounding

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSlackIsHalfOfTheLastDecimal(t *testing.T) {
	for written, slack := range map[float64]float64{7542: 0.5, 0: 0.5, -20.5: 0.05, 524.61: 0.005, 1e-9: 5e-10} {
		assert.InEpsilon(t, slack, Slack(written), 1e-9, written)
	}
}

func TestANumberIsAsExactAsItIsWritten(t *testing.T) {
	for written, leeway := range map[string]float64{"7542": 0, "524.60": 0.005, "1000.00": 0.005, "-2.5": 0.05, "1.5e6": 0, "7.": 0} {
		number, ok := Parse(written)
		assert.True(t, ok)
		assert.InDelta(t, leeway, number.Reaching(true)-number.Value, 1e-12, written)
		assert.InDelta(t, leeway, number.Value-number.Reaching(false), 1e-12, written)
	}
	for _, written := range []string{"", "NaN", "inf", "7,542"} {
		_, ok := Parse(written)
		assert.False(t, ok, written)
	}
}
