package heuristics_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// stairs has moves that would lose 1 to 100 times a unit, evenly.
type stairs struct{ unit, level float64 }

func (s *stairs) CopyFrom(src *stairs)               { *s = *src }
func (s *stairs) Score() float64                     { return s.level }
func (s *stairs) Propose(r *solver.Rand) (int, bool) { return r.Range(0, 100), true }
func (s *stairs) Delta(steps int, _ float64) float64 { return -s.unit * float64(steps) }
func (s *stairs) Apply(steps int)                    { s.level += s.Delta(steps, 0) }

func TestTunedTemperaturesGoInProportionToTheMoves(t *testing.T) {
	var settings []string
	for field, value := range map[string]string{"start": "50", "end": "5", "stride": "25", "least": "25", "most": "100"} {
		settings = append(settings, trace.TunedName("Anneal-stairs", field)+"="+value)
	}
	t.Setenv("YAKI_SET", strings.Join(settings, ","))
	for _, c := range []struct {
		unit, start float64
		options     heuristics.AnnealOptions
	}{
		{unit: 1, start: 50}, {unit: 4, start: 200}, {unit: 0, start: 50}, {unit: 1000},
		{unit: 1, start: 7, options: heuristics.AnnealOptions{StartTemp: 7, EndTemp: 0.7}},
	} {
		result, err := heuristics.Anneal(iters(1, 50_000), &stairs{unit: c.unit}, c.options)
		require.NoError(t, err)
		if c.start == 0 {
			assert.Contains(t, result.Warning, "the tuned temperatures of Anneal-stairs are not used")
			continue
		}
		assert.Empty(t, result.Warning)
		assert.InEpsilon(t, c.start, result.StartTemp, 0.2)
		assert.InEpsilon(t, 10, result.StartTemp/result.EndTemp, 1e-9)
	}
}
