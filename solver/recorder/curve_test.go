package recorder

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver/trace"
)

func TestACurveKeepsItsEndsAndFewStepsBetween(t *testing.T) {
	const steps = 100_000
	var c curve
	for i := range steps {
		c.add(trace.Step{Seconds: float64(1000+i) / 1e5, Merit: float64(i)})
	}
	kept := c.take()
	assert.InDelta(t, 235, len(kept), 5)
	assert.Equal(t, []float64{0, steps - 1}, []float64{kept[0].Merit, kept[len(kept)-1].Merit})
	assert.Empty(t, c.take())
}
