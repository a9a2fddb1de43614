package othello

import (
	"math"
	"math/bits"

	"github.com/yaki/yaki/solver"
)

// Sample is a board with the final score that its mover should expect, times Disc.
type Sample struct {
	Board
	Value int16
}

// FitOptions configures Fit.
type FitOptions struct {
	// Compact fits a model small enough for a bot's source.
	Compact bool
	// Epochs is how many times each sample is shown. Zero means 3.
	Epochs int
}

// A weight's rate of learning falls from firstRate with the root of its uses, so that
// rare patterns learn much from each sample and common ones settle.
const firstRate, rateScale = 0.01, 0.15

type fitted struct{ value, uses float32 }

const featureCount = 4*shapeCount + 3

// entries lists the places in a stage's table that a board's evaluation adds up.
func entries(b Board) (list [featureCount]int) {
	var f features
	f.set(b)
	for i := range list[:4*shapeCount] {
		list[i] = shapes[i/4].table + int(uint16(f[i/4]>>(16*(i%4))))
	}
	copy(list[4*shapeCount:], []int{ownMobility + bits.OnesCount64(b.Moves()), otherMobility + bits.OnesCount64(b.passed().Moves()), tempoTable + b.Empties()&3})
	return list
}

// Fit finds pattern weights by stochastic gradient descent on the squared error. It
// shuffles the samples, and stops early only if the run is done.
func Fit(run *solver.Run, samples []Sample, options FitOptions) *Weights {
	m := patternModel
	if options.Compact {
		m = compactModel
	}
	if options.Epochs <= 0 {
		options.Epochs = 3
	}
	ties, count := m.ties()
	weights := make([]fitted, int(count)*m.knots) // a weight's knots lie side by side
	for epoch := 0; epoch < options.Epochs; epoch++ {
		solver.Shuffle(run.Rand, samples)
		for n := 0; n < len(samples) && (n%4096 > 0 || !run.Done()); n++ {
			knot, late := m.between(stageOf(samples[n].Empties()))
			list, miss := entries(samples[n].Board), float32(samples[n].Value)
			for i, at := range &list {
				list[i] = int(ties[at])*m.knots + knot
				miss -= (1-late)*weights[list[i]].value + late*weights[list[i]+1].value
			}
			for _, at := range &list {
				weights[at].learn(miss, 1-late)
				weights[at+1].learn(miss, late)
			}
		}
	}
	stored := make([]int16, len(weights))
	for at, w := range weights {
		stored[at%m.knots*int(count)+at/m.knots] = int16(math.Round(float64(w.value) / float64(m.step)))
	}
	w, _ := newWeights(m, stored) // the size is the model's own
	return w
}

func (w *fitted) learn(miss, share float32) {
	w.uses += share
	w.value += miss * share * rateScale / float32(math.Sqrt(float64(w.uses+rateScale*rateScale/(firstRate*firstRate))))
}
