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
