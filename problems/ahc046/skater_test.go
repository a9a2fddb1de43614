package ahc046

import (
	"bufio"
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/solver"
)

// waiter fakes long steps for a beam that has none: after an action it waits out the turns that are left.
type waiter struct {
	skater skater
	waits  uint8
	eval   float64
	hash   uint64
}

type waitingStep struct {
	action action
	eval   float64
	hash   uint64
}

func (w *waiter) CopyFrom(src *waiter) { *w = *src }

func (w *waiter) Apply(m waitingStep) {
	if w.waits > 0 {
		w.waits--
		return
	}
	w.skater.Apply(m.action)
	w.waits, w.eval, w.hash = m.action.turns-1, m.eval, m.hash
}

var actions solver.Candidates[action]

// Expand counts each turn still to wait against the evaluation.
func (w *waiter) Expand(out *solver.Candidates[waitingStep]) {
	list := func(m waitingStep, waits uint8, finishes bool) {
		if finishes && waits == 0 {
			out.Finish(m, 0)
		} else {
			out.Add(m, m.eval-float64(waits), m.hash+uint64(waits))
		}
	}
	if w.waits > 0 {
		list(waitingStep{eval: w.eval, hash: w.hash}, w.waits-1, w.skater.leg == stops)
		return
	}
	actions = solver.Candidates[action]{Open: actions.Open[:0], Finished: actions.Finished[:0], Floor: solver.Rejected, Record: solver.Rejected}
	w.skater.Expand(&actions)
	for _, c := range actions.Open {
		list(waitingStep{c.Move, c.Eval, c.Hash}, c.Move.turns-1, false)
	}
	for _, c := range actions.Finished {
		list(waitingStep{action: c.Move}, c.Move.turns-1, true)
	}
}

// BenchmarkSteps reports the score of each case, with long steps and with waiting steps in the same time.
func BenchmarkSteps(b *testing.B) {
	const cases, budget = 200, 300 * time.Millisecond
	options := heuristics.BeamOptions{Shortest: true, MaxDepth: maxActions}
	for seed := range uint64(cases) {
		var text bytes.Buffer
		out := bufio.NewWriter(&text)
		Generate(solver.NewRand(seed), out)
		require.NoError(b, out.Flush())
		input, err := Read(solver.NewReader("case", &text))
		require.NoError(b, err)
		start := newSkater(newGuide(input, laidWorth.Value(), possibleWorth.Value()))
		b.Run(fmt.Sprint(seed, "/with"), func(b *testing.B) {
			path, err := heuristics.Beam(solver.NewRun(solver.Config{Time: budget}), solver.Clone(start), options)
			require.NoError(b, err)
			b.ReportMetric(judgeScore(len(script(solver.Clone(start), path.Moves))), "score")
		})
		b.Run(fmt.Sprint(seed, "/waiting"), func(b *testing.B) {
			path, err := heuristics.Beam(solver.NewRun(solver.Config{Time: budget}), &waiter{skater: *start}, options)
			require.NoError(b, err)
			b.ReportMetric(judgeScore(len(path.Moves)), "score")
		})
	}
}
