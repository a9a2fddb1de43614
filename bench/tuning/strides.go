package tuning

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/solver/trace"
)

// Inputs whose strides lie within this factor are of one scale.
const oneScale = 2.5

// commonStride returns the median stride if the pilots' choices go with the strides, and else zero.
func commonStride(used []trace.Temperatures) float64 {
	var strides, starts, ratios []float64
	for _, u := range used {
		if u.Stride > 0 && u.Start > frozenBelow {
			strides, starts, ratios = append(strides, u.Stride), append(starts, math.Log(u.Start)), append(ratios, math.Log(u.Start/u.Stride))
		}
	}
	if len(strides) == 0 || slices.Max(strides) < oneScale*slices.Min(strides) || stat.Variance(ratios, nil) > stat.Variance(starts, nil) {
		return 0
	}
	return stats.Median(strides)
}

// strideSettings returns what is stored beside an anneal's temperatures: their stride, and the range of those that the tuning has met.
func (t *Tuner) strideSettings(anneal string) []string {
	least, most := math.Inf(1), 0.0
	for _, c := range t.record.cases {
		for _, used := range c.Temperatures {
			if used.Anneal == anneal && used.Stride > 0 {
				least, most = min(least, used.Stride), max(most, used.Stride)
			}
		}
	}
	settings := slices.DeleteFunc(slices.Clone(t.measured), func(assignment string) bool { return annealOf(assignment) != anneal })
	return append(settings, strideSetting(anneal, "least", min(least, most)), strideSetting(anneal, "most", most))
}

func strideSetting(anneal, field string, stride float64) string {
	return trace.TunedName(anneal, field) + "=" + strconv.FormatFloat(tuner.Round(stride), 'f', -1, 64)
}
