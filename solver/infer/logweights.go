package infer

import (
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/internal/misuse"
)

// negligible is how far below the largest a log-weight may be before it counts as no weight.
const negligible = 40

// Normalize replaces log-weights by probabilities that add up to 1, and returns the log of
// the weights' total. It works at any size, as for log-likelihoods of -10⁶, but at least one
// must be finite. It takes O(n).
func Normalize(logWeights []float64) (logTotal float64) {
	largest, total := math.Inf(-1), 0.0
	for _, w := range logWeights {
		if w > largest {
			largest = w
		}
	}
	if misuse.Checked {
		misuse.Require(!math.IsInf(largest, 0), "infer.Normalize: the largest of the %d log-weights is not finite", len(logWeights))
	}
	for i, w := range logWeights {
		logWeights[i] = 0
		if w > largest-negligible {
			logWeights[i] = math.Exp(w - largest)
			total += logWeights[i]
		}
	}
	for i := range logWeights {
		logWeights[i] /= total
	}
	return largest + math.Log(total)
}

// Pick draws an index by probabilities that add up to 1, in O(n).
func Pick(r *solver.Rand, probabilities []float64) int {
	left, picked := r.Float64(), -1
	for i := 0; i < len(probabilities) && left >= 0; i++ {
		if probabilities[i] > 0 {
			picked = i
			left -= probabilities[i]
		}
	}
	if misuse.Checked {
		misuse.Require(left < 1e-6 && picked >= 0, "infer.Pick: the probabilities add up to less than 1")
	}
	return picked
}
