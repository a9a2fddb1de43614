package heuristics

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// mayBeTuned is true unless the bundler knows that no temperatures have been tuned.
const mayBeTuned = !solver.Submission

// tunedTemperatures returns what `yaki tune --params temperatures` found for this anneal. The start is zero
// if there is nothing, or if the moves no longer look as they did then.
func (w *Walker[S]) tunedTemperatures(search string) (used trace.Temperatures) {
	used.Anneal = trace.NameAnneal(search, w.state)
	set := trace.BundledSet()
	if !solver.Submission {
		set = trace.RequestedSet()
	}
	tuned, found := trace.TunedFor(used.Anneal, set)
	if !found {
		return used
	}
	used.Stride = w.stride()
	used.Start, used.End = tuned.At(used.Stride)
	used.Stale = tuned.Start > 0 && used.Start == 0
	if used.Stale {
		w.shortfalls.warn(w.run, "the tuned temperatures are not used, as the score or the input is unlike those that they were tuned on; "+
			"repeat `yaki tune --params temperatures`")
	}
	return used
}

// stride is a yardstick for the score: the lower quartile of the changes that random moves would make. It is zero if none does.
func (w *Walker[S]) stride() float64 {
	const enough, share, quartile = 400, 0.01, 4
	var sizes []float64
	for meter := w.share(share).Meter(); len(sizes) < enough && meter.NextUpTo(1) > 0; {
		if size := math.Abs(w.probe()); size > 0 && size < -noFloor {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	sort.Float64s(sizes)
	return sizes[len(sizes)/quartile]
}
