package heuristics

import (
	"math"
	"sort"

	"github.com/yaki/yaki/solver"
)

// Annealing starts and ends where these shares of the losing moves are accepted.
// Where losses differ widely in size, the small ones alone would reach the first
// share, so the start also needs share × temperature to be hotFlux of the median loss.
const (
	hotAcceptance  = 0.02
	coldAcceptance = 0.0002
	hotFlux        = 0.015
)

const heatStep = 1.25

// calibrate finds a start and an end temperature. It descends for a moment and
// then heats in steps, so the state is left warm for the annealing that follows.
func (w *Walker[S]) calibrate() (hot, cold float64) {
	w.cool(w.run.Phase(0.01), []float64{0})
	temp, median, losing := w.sampleLosses()
	if losing == 0 {
		return temp, temp / 100
	}
	heating, rate := w.run.Phase(0.12), 0.0
	for !heating.Done() && temp < 1e290 {
		if temp *= heatStep; rate < coldAcceptance/4 {
			temp *= heatStep * heatStep
		}
		target := math.Min(0.25, math.Max(hotAcceptance, hotFlux*median/temp))
		rate = w.acceptance(heating, temp, target*losing) / losing
		if cold == 0 && rate >= coldAcceptance {
			// Near freezing, the rate goes roughly as exp(-constant/temperature).
			cold = temp * math.Log(math.Min(rate, 0.1)) / math.Log(coldAcceptance)
		}
		if rate >= target {
			temp *= math.Max(math.Pow(target/rate, 0.3), 1/heatStep)
			break
		}
	}
	if cold == 0 || cold > temp/1.5 {
		cold = temp / 10 // too few moves to tell the two apart
	}
	return temp, cold
}

// sampleLosses prices random moves. It returns a temperature too cold for nearly
// all of the losing ones, the median loss, and their share of the draws.
func (w *Walker[S]) sampleLosses() (temp, median, losing float64) {
	var losses []float64
	draws, largest := 0, 0.0
	quick, patient := w.run.Phase(0.003), w.run.Phase(0.03)
	for ; !patient.Done() && draws < stuckAfter && (len(losses) < 32 || len(losses) < 1000 && !quick.Done()); draws++ {
		w.run.Spend(1)
		if gain := w.probe(); gain > noFloor && gain < -w.noise {
			losses = append(losses, -gain)
		} else if gain > largest && finite(gain) {
			largest = gain
		}
	}
	if len(losses) == 0 {
		return largest/10 + 1e-300, 0, 0
	}
	sort.Float64s(losses)
	median = losses[len(losses)/2]
	w.noise = math.Max(w.noise, median*1e-12)
	first := sort.SearchFloat64s(losses, w.noise)
	return losses[first+(len(losses)-first)/100] / 16, median, float64(len(losses)) / float64(draws)
}

// acceptance holds a temperature, and returns the share of draws that were
// accepted losses. It holds it longer while chance could explain passing target.
func (w *Walker[S]) acceptance(heating *solver.Run, temp, target float64) (rate float64) {
	worse := w.counts.Worse
	first, temps := w.run.Iters(), []float64{temp}
	for share := 0.008; share < 0.2; share *= 2 {
		w.cool(heating.Phase(share), temps)
		draws := float64(w.run.Iters() - first)
		if rate = float64(w.counts.Worse-worse) / (draws + 1); draws >= 32 && (rate < target || w.counts.Worse-worse >= 20) {
			break
		}
	}
	return rate
}
