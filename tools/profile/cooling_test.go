package profile

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/trace"
)

func TestTheScoresCourseIsRemarkedOn(t *testing.T) {
	for want, score := range map[string]func(progress float64) float64{
		`^The anneal chose to cool from 40 to 2\.$`: func(p float64) float64 { return -math.Exp(-4 * p) },
		`stood still for the last 70%`:              func(p float64) float64 { return min(p, 0.3) },
		`still rising at the end: 6%`:               func(p float64) float64 { return p },
	} {
		var course []Moment
		for i := range 100 {
			course = append(course, Moment{Progress: float64(i) / 100, Score: score(float64(i) / 100)})
		}
		require.Regexp(t, want, strings.Join(coolingRemarks(&trace.Temperatures{Start: 40, End: 2, Automatic: true}, course), "\n"))
	}
}

func TestTunedTemperaturesAreToldFromThoseInTheSource(t *testing.T) {
	require.Equal(t, []string{"The anneal cooled from 4 to 2, as tuned."}, coolingRemarks(&trace.Temperatures{Start: 4, End: 2, Anneal: "a"}, nil))
	require.Contains(t, coolingRemarks(&trace.Temperatures{Start: 4, End: 2}, nil)[0], "as set")
}
