package heuristics

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
)

// tableSize is the number of temperatures in a cooling.
const tableSize = 512

// Schedule gives the temperature at a share of the budget, from 0 to 1. It is
// called only to fill a table.
type Schedule func(start, end, progress float64) float64

// Geometric cools by a constant factor.
func Geometric(start, end, progress float64) float64 { return start * math.Pow(end/start, progress) }

// Linear cools by a constant amount.
func Linear(start, end, progress float64) float64 { return start + (end-start)*progress }

// AnnealOptions configures annealing.
type AnnealOptions struct {
	// StartTemp and EndTemp are in units of score. One that is zero is measured
	// on the state, which takes a few percent of the budget.
	StartTemp, EndTemp float64
	// Schedule leads from one to the other. Nil means Geometric.
	Schedule Schedule
	// Stall is ReturnToBest or RotatePool. Nil means that the search just goes on.
	Stall StallRule
	// Observer comes from Observe. Nil means none.
	Observer Observer
}

// Anneal runs simulated annealing until the budget ends.
func Anneal[M any, S solver.Local[M, S]](run *solver.Run, state S, options AnnealOptions) (Result, error) {
	return anneal(NewWalker[M](run, state), options)
}

// AnnealTrial is Anneal for moves that are made, scored and undone.
func AnnealTrial[S solver.Trial[S]](run *solver.Run, state S, options AnnealOptions) (Result, error) {
	return anneal(NewTrialWalker(run, state), options)
}

// AnnealMixed is Anneal for a state with both priced and tried moves.
func AnnealMixed[M any, S solver.Mixed[M, S]](run *solver.Run, state S, options AnnealOptions) (Result, error) {
	return anneal(NewMixedWalker[M](run, state), options)
}

func anneal[S solver.State[S]](w *Walker[S], options AnnealOptions) (Result, error) {
	w.observedBy(options.Observer)
	temps := w.temperatures(options)
	onStall := func(int) {}
	if options.Stall != nil {
		onStall = options.Stall(w)
	}
	w.course = w.run.Phase(1)
	w.resume()
	meter := w.course.Meter()
	for moves := meter.Next(); moves > 0; moves = meter.Next() {
		temp := temps[int(meter.Progress*tableSize)]
		if !w.step(moves, temp) {
			break
		}
		onStall(moves)
	}
	return w.conclude()
}

// temperatures tabulates the schedule, calibrating first if it must.
func (w *Walker[S]) temperatures(options AnnealOptions) []float64 {
	start, end, schedule := options.StartTemp, options.EndTemp, options.Schedule
	if schedule == nil {
		schedule = Geometric
	}
	temps := make([]float64, tableSize)
	heated := len(temps)
	if start == 0 || end == 0 {
		hot, cold := w.calibrate()
		if end == 0 {
			// The last entries stay at zero, to settle what is still shaking.
			heated -= len(temps) / 100
			end = cold
			if start > 0 && start < end {
				end = start * cold / hot
			}
		}
		if start == 0 {
			start = math.Max(hot, end)
		}
	}
	for i := range temps[:heated] {
		temps[i] = schedule(start, end, float64(i)/float64(heated-1))
		if !(temps[i] >= 0 && finite(temps[i]) && start > 0 && end > 0) {
			w.run.Fail(fmt.Errorf("annealing from %v to %v meets the temperature %v; none may be negative or infinite", start, end, temps[i]))
		}
	}
	return temps
}
