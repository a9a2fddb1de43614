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

// tempoDither rounds the four weights of the tempo in turn, so that their mean is finer than a stored step.
var tempoDither = [4]float64{0.125, 0.625, 0.375, 0.875}

// LevelDepths returns weights that give the same values at odd and even depths, on average over some boards.
// Those should come from all stages of the game. A search to a given depth picks the same moves as before, but for passes.
func LevelDepths(run *solver.Run, w *Weights, boards []Board) *Weights {
	swings, evidence := make([]float64, w.model.knots), make([]float64, w.model.knots)
	engine := NewEngine(w, fittingTableKiB/8)
	engine.Margins = nil
	for _, b := range boards {
		if b.Empties() <= levelledDepth+1 || b.Moves() == 0 {
			continue
		}
		engine.Forget()
		shallower, odd, deeper := engine.Search(run, b, levelledDepth-1), engine.Search(run, b, levelledDepth), engine.Search(run, b, levelledDepth+1)
		swing := float64(odd.Value) - float64(shallower.Value+deeper.Value)/2
		knot, late := w.model.between(stageOf(b.Empties() - levelledDepth))
		for i, share := range [2]float64{1 - float64(late), float64(late)} {
			swings[knot+i] += share * swing
			evidence[knot+i] += share
		}
	}
	stored := append([]int16(nil), w.stored...)
	ties, count := w.model.ties()
	for knot, swing := range swings {
		// A bonus for the mover lowers the odd depths by as much as it raises the even ones.
		bonus := swing / math.Max(1, evidence[knot]) / 2 / float64(w.model.step)
		for i, tie := range ties[tempoTable:] {
			stored[knot*int(count)+int(tie)] += int16(math.Floor(bonus + tempoDither[i]))
		}
	}
	levelled, _ := newWeights(w.model, stored) // the size is the model's own
	return levelled
}
