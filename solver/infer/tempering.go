package infer

import (
	"math"

	"github.com/yaki/yaki/solver"
)

// Heating takes this share of a walk's budget, and cooling as much again.
const heatingShare = 1.0 / 3

// tempering varies a hypothesis by Neal's tempered transitions. It heats it, cools it by the same rungs, and keeps or
// drops that whole excursion by the Metropolis rule. Plain cooling would leave it too hot unless it had many steps.
type tempering[H solver.Copier[H]] struct {
	logChance func(H) float64
	vary      func(H, *solver.Rand)
	heat      float64

	rand            *solver.Rand
	current, varied H
	// fit is the log of the observations' chance under the current hypothesis.
	fit    float64
	ladder []rung
}

// rung is a number of steps at an inverse temperature.
type rung struct {
	beta  float64
	steps int
}

// spend varies a hypothesis until a run is over. It overwrites the spare one.
func (t *tempering[H]) spend(run *solver.Run, h, spare H) {
	t.rand, t.current, t.fit = run.Rand, h, t.logChance(h)
	meter := run.Meter()
	// The first batch is at 1, so a walk of very few steps is never heated.
	t.walk(rung{1, meter.Next()})
	if t.heat > 1 {
		t.makeExcursion(run, &meter, spare)
	}
	// The old meter would take the cooling for one slow batch.
	meter = run.Meter()
	for steps := meter.Next(); steps > 0; steps = meter.Next() {
		t.walk(rung{1, steps})
	}
}

func (t *tempering[H]) makeExcursion(run *solver.Run, meter *solver.Meter, start H) {
	start.CopyFrom(t.current)
	startFit, beta, logAcceptance := t.fit, 1.0, 0.0
	moveTo := func(next rung) {
		logAcceptance += (next.beta - beta) * t.fit
		beta = next.beta
		t.walk(next)
	}
	t.ladder = t.ladder[:0]
	for progress := run.Progress(); progress < heatingShare; progress = run.Progress() {
		next := rung{math.Pow(t.heat, -progress/heatingShare), meter.Next()}
		if next.steps == 0 {
			break
		}
		t.ladder = append(t.ladder, next)
		moveTo(next)
	}
	for i := len(t.ladder) - 1; i >= 0; i-- {
		run.Spend(t.ladder[i].steps)
		moveTo(t.ladder[i])
	}
	moveTo(rung{beta: 1})
	if !t.accepts(logAcceptance) {
		t.current.CopyFrom(start)
		t.fit = startFit
	}
}

func (t *tempering[H]) walk(at rung) {
	for range at.steps {
		t.varied.CopyFrom(t.current)
		t.vary(t.varied, t.rand)
		if fit := t.logChance(t.varied); t.accepts(at.beta * (fit - t.fit)) {
			t.current.CopyFrom(t.varied)
			t.fit = fit
		}
	}
}

func (t *tempering[H]) accepts(logChance float64) bool {
	return logChance >= math.Log(1-t.rand.Float64())
}
