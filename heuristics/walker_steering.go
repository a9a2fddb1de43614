package heuristics

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
)

const (
	// The weight is revised after each such share of the budget.
	steerEvery = 0.005
	// It rises if the state was feasible for less than this share of that time.
	feasibleShare = 0.5
	// Its logarithm moves by a step between these. The step grows while the direction holds, and halves when that turns.
	leastSteer, mostSteer, steerGrowth = 0.05, 1.0, 1.3
	// Before pilots run, the weight is found roughly in so many revisions, which take this share of the budget.
	settlingRevisions, settlingShare = 16, 0.02
	// The weight stays within this factor of the state's own.
	farthestSteer = 1e9
)

// steering sets the weight of a penalty so that a search keeps to the edge of the feasible states. Copies of a walker share it.
type steering struct {
	first, weight float64
	// step is the last change of the weight's logarithm.
	step      float64
	revisedAt float64
	// Since then, so many batches of moves have ended, and so many of them on a feasible state.
	batches, feasible float64
	// held says that the weight must not change, as pilots are compared by their scores.
	held bool
}

func (w *Walker[S]) startSteering() {
	steered, ok := any(w.state).(solver.Steered)
	if !ok {
		return
	}
	weight := *steered.SteeredWeight()
	if w.judge == nil || !(weight > 0 && finite(weight)) {
		w.run.Fail(fmt.Errorf("a state with SteeredWeight needs the method Judge, and a positive weight to start from; it has the weight %v", weight))
		return
	}
	w.steering = &steering{first: weight, weight: weight, step: mostSteer}
}

// steer is called after each batch of moves.
func (w *Walker[S]) steer(progress float64) {
	s := w.steering
	if s == nil || s.held {
		return
	}
	s.batches++
	if w.feasible {
		s.feasible++
	}
	if progress >= s.revisedAt+steerEvery {
		s.revise(s.feasible < feasibleShare*s.batches)
		s.revisedAt, s.batches, s.feasible = progress, 0, 0
	}
}

func (s *steering) revise(raise bool) {
	size := math.Abs(s.step) / 2
	if raise == (s.step > 0) {
		size = math.Abs(s.step) * steerGrowth
	}
	s.step = min(max(size, leastSteer), mostSteer)
	if !raise {
		s.step = -s.step
	}
	s.weight = min(max(s.weight*math.Exp(s.step), s.first/farthestSteer), s.first*farthestSteer)
}

// weigh gives the state the present weight, if it has another. The best state is feasible, so its score does not change.
func (w *Walker[S]) weigh() {
	if w.steering == nil {
		return
	}
	own := any(w.state).(solver.Steered).SteeredWeight()
	if weight := w.steering.weight; *own != weight || w.weighedAt != weight {
		*own, w.weighedAt = weight, weight
		w.level = w.scoreOf(w.state)
	}
}

// restoreWeight gives the state its own weight back. One that a slack rule has let fall would spoil the next search.
func (w *Walker[S]) restoreWeight() {
	if w.steering != nil {
		*any(w.state).(solver.Steered).SteeredWeight() = w.steering.first
	}
}

// settleWeight climbs while it brings the weight near the least that keeps the state feasible, and then holds it.
// Pilots would otherwise measure a penalty that is far off.
func (w *Walker[S]) settleWeight() {
	s := w.steering
	s.held = true
	for phase, left := w.share(settlingShare), settlingRevisions; left > 0; left-- {
		w.coolUnadapted(phase.Phase(1/float64(left)), []float64{0})
		s.revise(!w.feasible)
	}
}
