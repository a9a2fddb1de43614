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
// It leaves out the losses that can only be penalties for forbidden moves: those far above both
// the score and any gain so far.
func (w *Walker[S]) sampleLosses() (l losses) {
	const forbidden, enough, patience, share = 100, 10, 8, 0.0025
	counts, draws, losing := map[int]float64{}, 0.0, 0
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
				losing++
				fraction, octave := math.Frexp(-gain)
				counts[octave*binsPerOctave+int((2*fraction-1)*binsPerOctave)]++
			}
		}
	}
	var bins []int
	for bin := range counts {
		bins = append(bins, bin)
	}
	sort.Ints(bins)
	ceiling := forbidden * max(math.Abs(w.Score()), w.largestGain)
	ceiling = min(ceiling, -noFloor)
	for _, bin := range bins {
		octave := int(math.Floor(float64(bin) / binsPerOctave))
		size := math.Ldexp(1+float64(bin-octave*binsPerOctave)/binsPerOctave, octave-1)
		if ceiling == 0 {
			ceiling = forbidden * size
		}
		if size <= ceiling {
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

// coolest returns the lowest temperature at which a condition holds that holds when hot.
func (l losses) coolest(holds func(temp float64) bool) float64 {
	const belowSmallest, step = 64, 1.1
	temp := max(l.sizes[0]/belowSmallest, frozen)
	for temp < l.largest() && !holds(temp) {
		temp *= step
	}
	return temp
}

func (l losses) whereFluxIs(flux float64) float64 {
	return l.coolest(func(temp float64) bool { return l.flux(temp) >= flux })
}

func (l losses) largest() float64 { return l.sizes[len(l.sizes)-1] }
