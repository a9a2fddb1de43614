package heuristics

import (
	"math"
	"sort"
)

const (
	// binsPerOctave is how finely losses are told apart.
	binsPerOctave = 4
	// Heating goes up by rungFactor at a time, and a temperature is sought by steps of fineStep.
	rungFactor, fineStep = 1.5, 1.1
)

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

// losing is the share of draws that lose.
func (l losses) losing() float64 { return l.acceptance(math.Inf(1)) }

// flux is the score that would be lost for each draw.
func (l losses) flux(temp float64) (loss float64) {
	for i, size := range l.sizes {
		loss += l.shares[i] * size * math.Exp(-size/temp)
	}
	return loss
}

// coolestWith returns the lowest temperature at which a measure such as flux reaches a value, or zero if there are no losses.
func (l losses) coolestWith(measure func(temp float64) float64, value float64) (temp float64) {
	const belowSmallest = 64
	if len(l.sizes) > 0 {
		temp = max(l.sizes[0]/belowSmallest, frozen)
	}
	for temp < l.largest() && measure(temp) < value {
		temp *= fineStep
	}
	return temp
}

// endFor returns the temperature at which an anneal from start has little left to shake.
func (l losses) endFor(start float64) float64 {
	l = l.above(start / prohibitive)
	end, cooled := start, 1.0
	flux, acceptance := endFlux*l.flux(start), endAcceptance*l.acceptance(start)
	for cooled < mostCooling && (l.flux(end) > flux || l.acceptance(end) > acceptance) {
		if !l.isInGap(end) {
			cooled *= fineStep
		}
		end /= fineStep
	}
	return min(end, start/leastCooling)
}

func (l losses) above(size float64) losses {
	first := sort.SearchFloat64s(l.sizes, size)
	return losses{l.sizes[first:], l.shares[first:]}
}

// isInGap reports whether a temperature lets through hardly more than one that is a rung colder.
func (l losses) isInGap(temp float64) bool {
	const sameFlux = 0.93
	return l.flux(temp/rungFactor) > sameFlux*l.flux(temp)
}

// scales lists the temperatures that are worth heating through in a budget of so many moves. A new list
// begins after each gap between two scales of losses, where more heat lets no further moves through.
func (l losses) scales(moves float64) (scales [][]float64) {
	// The coldest would keep fewLosses in the whole budget, or fewShare of the losing moves.
	const fewLosses, fewShare = 1000, 0.1
	coldest := l.coolestWith(l.acceptance, min(fewLosses/moves, fewShare*l.losing()))
	scales, inGap := [][]float64{{coldest}}, false
	for colder := coldest; colder <= l.largest(); colder *= rungFactor {
		temp := rungFactor * colder
		wasInGap := inGap
		inGap = l.isInGap(temp)
		if inGap {
			continue
		}
		if wasInGap {
			scales = append(scales, nil)
		}
		scales[len(scales)-1] = append(scales[len(scales)-1], temp)
	}
	return scales
}

func (l losses) largest() float64 {
	if len(l.sizes) == 0 {
		return 0
	}
	return l.sizes[len(l.sizes)-1]
}
