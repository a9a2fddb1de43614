package runner

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver/trace"
)

// bestLine is how a solver in any language tells of a better solution.
var bestLine = regexp.MustCompile(`(?m)^\[BEST\][ \t]+(` + number + `)[ \t]+(` + number + `)[ \t]*\r?$`)

// curveOf returns how a case came to its score, from the solver's records and its log.
func curveOf(j Judged, aim trace.Aim) (curve history.Curve) {
	if j.Score == nil {
		return nil
	}
	const noSearchOfYakis = -1
	printed := trace.Record{Origin: trace.Origin{Search: noSearchOfYakis}}
	for _, match := range bestLine.FindAllStringSubmatch(j.Solver, -1) {
		seconds, badTime := strconv.ParseFloat(match[1], 64)
		score, badScore := strconv.ParseFloat(match[2], 64)
		if badTime == nil && badScore == nil && seconds >= 0 {
			printed.Curve = append(printed.Curve, trace.Step{Seconds: seconds, Merit: aim.Merit(score)})
		}
	}
	steps := slices.Concat(j.Log, tracelog.Log{printed}).Curve(aim.Merit(*j.Score))
	for _, step := range thinned(steps, aim) {
		const digits = 4
		curve = append(curve, history.Point{rounding.Significant(step.Seconds, digits), aim.Merit(step.Merit)})
	}
	return curve
}

// thinned keeps the first step, the last of each slot of time, and the one that reached the target.
func thinned(steps []trace.Step, aim trace.Aim) (kept []trace.Step) {
	for i, step := range steps {
		if i == 0 || i == len(steps)-1 {
			kept = append(kept, step)
			continue
		}
		end := steps[len(steps)-1].Seconds
		reaches := aim.Target != nil && step.Merit >= aim.Merit(*aim.Target) && steps[i-1].Merit < aim.Merit(*aim.Target)
		if reaches || slotOf(step.Seconds/end) < slotOf(steps[i+1].Seconds/end) {
			kept = append(kept, step)
		}
	}
	return kept
}

// slotOf numbers the slots of a curve's time, from 0 to 1. They are even, but in the first tenth, where each is a little longer than the last.
func slotOf(share float64) float64 {
	const evenSlots, early, growth, earliest = 40, 0.1, 1.4, 1e-5
	if share >= early {
		return math.Floor(share * evenSlots)
	}
	return math.Floor(math.Log(max(share, earliest)/early) / math.Log(growth))
}
