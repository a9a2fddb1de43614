package rating

import "math"

// The verdicts of a test.
const (
	H0      = "H0"
	H1      = "H1"
	Unclear = "unclear"
)

// errorRate sets the bounds. It is below the promised 5%, as the likelihoods are estimated.
const errorRate = 0.04

// Bound is the log-likelihood ratio at which H1 is accepted. H0 is accepted at its negative.
var Bound = math.Log((1 - errorRate) / errorRate)

// SPRT is the sequential probability ratio test of H0, that the lead is Elo0, against H1, that it is Elo1.
type SPRT struct {
	Elo0, Elo1 float64
	// counts has the number of rounds with each share: for two seats, the pentanomial.
	counts map[float64]float64
}

// GainElo is the lead that a gain is tested for, against none.
const GainElo = 30

// GainTest returns the one test of whether a player is better than another. Whatever replaces something of the user's asks it.
func GainTest() *SPRT { return &SPRT{Elo1: GainElo} }

// IsGain reports whether the test has accepted the greater lead.
func (t *SPRT) IsGain() bool { return t.Verdict() == H1 }

// Add records a round's share of the points.
func (t *SPRT) Add(share float64) {
	if t.counts == nil {
		// Either extreme must stay possible, so that any mean is.
		const trace = 1e-3
		t.counts = map[float64]float64{0: trace, 1: trace}
	}
	t.counts[share]++
}

// LLR is the generalised log-likelihood ratio.
func (t *SPRT) LLR() float64 { return t.likelihood(Share(t.Elo1)) - t.likelihood(Share(t.Elo0)) }

// likelihood is the greatest log-likelihood of the counts under a distribution with a mean, less a
// constant. That distribution divides each frequency by 1 + tilt·(share − mean).
func (t *SPRT) likelihood(mean float64) (sum float64) {
	const bisections = 60
	low, high := -1/(1-mean), 1/mean
	for range bisections {
		tilt, excess := (low+high)/2, 0.0
		for share, count := range t.counts {
			excess += count * (share - mean) / (1 + tilt*(share-mean))
		}
		if excess > 0 {
			low = tilt
		} else {
			high = tilt
		}
	}
	for share, count := range t.counts {
		sum -= count * math.Log1p((low+high)/2*(share-mean))
	}
	return sum
}

// Verdict is Unclear while the test must go on.
func (t *SPRT) Verdict() string {
	switch ratio := t.LLR(); {
	case ratio >= Bound:
		return H1
	case ratio <= -Bound:
		return H0
	}
	return Unclear
}
