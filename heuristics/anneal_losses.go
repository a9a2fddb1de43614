package heuristics

import (
	"math"
	"sort"
)

// binsPerOctave is how finely losses are told apart.
const binsPerOctave = 4

// losses is a histogram of what random moves from one state would lose.
type losses struct {
	// sizes is ascending, and shares holds the share of all draws that lose each.
	sizes, shares []float64
}

// sampleLosses prices random moves for a moment, or longer while few of them lose.
func (w *Walker[S]) sampleLosses() (l losses) {
	const enough, patience, share = 10, 8, 0.0025
	// The bins are laid out from the first loss, so the score's unit does not matter.
	counts, first, draws, losing := map[int]float64{}, 0.0, 0.0, 0
	meter := w.share(patience * share).Meter()
	for draws < stuckAfter && (losing < enough || meter.Progress < 1.0/patience) {
		n := meter.Next()
		if n == 0 {
			break
		}
		draws += float64(n)
		for ; n > 0; n-- {
			gain := w.probe()
			if math.IsNaN(gain) || math.IsInf(gain, 1) {
				w.run.Fail(notFinite("a move's gain", gain))
			}
			if gain > noFloor && gain < -w.noise {
				w.largestGain = max(w.largestGain, -gain)
				w.reviseNoise()
				if losing == 0 {
					first = -gain
				}
				losing++
				counts[int(math.Round(binsPerOctave*(math.Log2(-gain)-math.Log2(first))))]++
			}
		}
	}
	var bins []int
	for bin := range counts {
		bins = append(bins, bin)
	}
	sort.Ints(bins)
	for _, bin := range bins {
		// Only the larger losses have shown which of the first ones were rounding errors.
		if size := first * math.Exp2(float64(bin)/binsPerOctave); size > w.noise {
			l.sizes, l.shares = append(l.sizes, size), append(l.shares, counts[bin]/draws)
		}
	}
	return l
}

// acceptance is the share of draws that would be kept at a loss.
func (l losses) acceptance(temp float64) (share float64) {
	for i, size := range l.sizes {
		share += l.shares[i] * math.Exp(-size/temp)
	}
	return share
}

// flux is the score that would be lost for each draw.
func (l losses) flux(temp float64) (loss float64) {
	for i, size := range l.sizes {
		loss += l.shares[i] * size * math.Exp(-size/temp)
	}
	return loss
}

// coolestWith returns the lowest temperature at which a measure such as flux reaches a value, or zero if there are no losses.
func (l losses) coolestWith(measure func(temp float64) float64, value float64) (temp float64) {
	const belowSmallest, step = 64, 1.1
	if len(l.sizes) > 0 {
		temp = max(l.sizes[0]/belowSmallest, frozen)
	}
	for temp < l.largest() && measure(temp) < value {
		temp *= step
	}
	return temp
}

func (l losses) largest() float64 {
	if len(l.sizes) == 0 {
		return 0
	}
	return l.sizes[len(l.sizes)-1]
}
