package othello

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// A fit makes an evaluation right on average. But a search takes the best of several estimates, whose errors then
// favour the player who moved last, so that values swing with the parity of the depth. This file measures that swing,
// and takes it out of the weight for having the move.

// levelledDepth is compared with the depths on either side of it.
const levelledDepth = 7

// The swing falls steeply in the last squares, which a model with few stages cannot follow. Leaves there count for little,
// since the engine would rather solve than stop so near the end.
const lateLeafWeight = 0.1

// tempoDither rounds the four weights of the tempo in turn, so that their mean is finer than a stored step.
var tempoDither = [4]float64{0.125, 0.625, 0.375, 0.875}

// LevelDepths returns weights that give the same values at odd and even depths, on average over some boards.
// Those should come from all stages of the game. A search to a given depth picks the same moves as before, but for passes.
func LevelDepths(run *solver.Run, w *Weights, boards []Board) *Weights {
	stored := append([]int16(nil), w.stored...)
	ties, count := w.model.ties()
	for knot, swing := range w.model.fitKnots(measureSwings(run, w, boards)) {
		// A bonus for the mover lowers the odd depths by as much as it raises the even ones.
		bonus := swing / 2 / float64(w.model.step)
		for i, tie := range ties[tempoTable:] {
			stored[knot*int(count)+int(tie)] += int16(math.Floor(bonus + tempoDither[i]))
		}
	}
	levelled, _ := newWeights(w.model, stored) // the size is the model's own
	return levelled
}

// weighted sums up values that count unequally.
type weighted struct{ weight, sum float64 }

// measureSwings returns by how much the odd depth lies above the mean of its neighbours, by the stage of its leaves.
func measureSwings(run *solver.Run, w *Weights, boards []Board) (swings [stages]weighted) {
	var usable []Board
	for _, b := range boards {
		if b.Empties() > levelledDepth+1 && b.Moves() != 0 {
			usable = append(usable, b)
		}
	}
	for i, swing := range searchAll(run, w, fittingTableKiB/8, usable, (*Engine).swingOn) {
		left, weight := usable[i].Empties()-levelledDepth, 1.0
		if left <= solveLead {
			weight = lateLeafWeight
		}
		swings[stageOf(left)].weight += weight
		swings[stageOf(left)].sum += weight * swing
	}
	return swings
}

func (e *Engine) swingOn(run *solver.Run, b Board) float64 {
	shallower := e.Search(run, b, levelledDepth-1).Value
	odd := e.Search(run, b, levelledDepth).Value
	deeper := e.Search(run, b, levelledDepth+1).Value
	return float64(odd) - float64(shallower+deeper)/2
}

// fitKnots returns the values at the knots whose interpolation lies nearest to some samples, by least squares. The
// mean around each knot would not do, as it flattens a peak. Each round adds the mean residual around each knot.
func (m model) fitKnots(samples [stages]weighted) []float64 {
	const rounds = 20
	values := make([]float64, m.knots)
	for range rounds {
		missing, evidence := make([]float64, m.knots), make([]float64, m.knots)
		for stage, sample := range samples {
			knot, share := m.between(stage)
			late := float64(share)
			miss := sample.sum - sample.weight*((1-late)*values[knot]+late*values[knot+1])
			for i, part := range [2]float64{1 - late, late} {
				missing[knot+i] += part * miss
				evidence[knot+i] += part * sample.weight
			}
		}
		for knot := range values {
			values[knot] += missing[knot] / math.Max(1, evidence[knot])
		}
	}
	return values
}
