package tracelog

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver/trace"
)

// climbed is a record of a search that gained a step in each second from the first on.
func climbed(search trace.Search, first float64, merits ...float64) trace.Record {
	record := trace.Record{Origin: trace.Origin{Search: search}}
	for i, merit := range merits {
		record.Curve = append(record.Curve, trace.Step{Seconds: first + float64(i), Merit: merit})
	}
	return record
}

func TestACurveHasOnlyTheSearchesThatLedToTheAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		log   Log
		final float64
		want  [][2]float64
	}{
		"one search in two turns": {Log{climbed(1, 0, 3, 5), climbed(1, 2, 9)}, 9, [][2]float64{{0, 3}, {1, 5}, {2, 9}}},
		"a search that goes on":   {Log{climbed(1, 0, 3, 5), climbed(2, 2, 5, 9)}, 9, [][2]float64{{0, 3}, {1, 5}, {3, 9}}},
		"another scale before":    {Log{climbed(1, 0, 1, 700), climbed(2, 2, 5, 9)}, 9, [][2]float64{{2, 5}, {3, 9}}},
		"a smaller scale before":  {Log{climbed(1, 0, 1, 2), climbed(2, 2, 5, 9)}, 9, [][2]float64{{2, 5}, {3, 9}}},
		"the program's own":       {Log{climbed(0, 1, -30, -28)}, -28, [][2]float64{{1, -30}, {2, -28}}},
		"a judge that rounds":     {Log{climbed(1, 0, -600, -524.6111)}, -524.61, [][2]float64{{0, -600}, {1, -524.61}}},
		"rounding down":           {Log{climbed(1, 0, 9.1, 9.4)}, 9, [][2]float64{{0, 9}}},
		"another score":           {Log{climbed(1, 0, -963, -707)}, 999_293, nil},
		"nearly the score":        {Log{climbed(1, 0, 3, 999_292)}, 999_293, nil},
	} {
		var got [][2]float64
		for _, step := range c.log.Curve(c.final) {
			got = append(got, [2]float64{step.Seconds, step.Merit})
		}
		assert.Equal(t, c.want, got, name)
	}
}
