package ahc021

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

// lift takes a ball all the way up to its place. Bit i of rights says that swap i goes to the right.
type lift struct {
	ball, to, swaps int16
	rights          uint32
}

func (m lift) direction(i int16) int16 {
	if m.rights>>i&1 == 1 {
		return upRight
	}
	return upLeft
}

// lifter is a pyramid whose steps are whole lifts, of 1 to 29 turns.
type lifter struct{ pyramid pyramid }

func (l *lifter) CopyFrom(src *lifter) { *l = *src }
func (l *lifter) Turns(m lift) int     { return int(m.swaps) }

func (l *lifter) Apply(m lift) {
	at := l.pyramid.cellOf[m.ball]
	for i := range m.swaps {
		l.pyramid.exchange(at, at+m.direction(i))
		at += m.direction(i)
	}
	l.pyramid.settle()
}

func (l *lifter) Undo(m lift) {
	at := m.to
	for i := m.swaps - 1; i >= 0; i-- {
		l.pyramid.Undo(swap{a: at, b: at - m.direction(i), wasRising: m.ball})
		at -= m.direction(i)
	}
}

// route is the best way so far to a cell.
type route struct {
	lift
	gain int
}

// Expand lists the lift that gains most for each place that the rising ball can take.
func (l *lifter) Expand(out *solver.Candidates[lift]) {
	s := &l.pyramid
	var even, odd [rows + 1]route
	row, above := append(even[:0], route{lift: lift{ball: s.rising, to: s.cellOf[s.rising]}}), odd[:0]
	for len(row) > 0 {
		for _, r := range row {
			if s.mustRise(r.ball, r.to) {
				above = l.extend(above, r, 0)
				above = l.extend(above, r, 1)
			} else {
				l.offer(out, r.lift)
			}
		}
		row, above = above, row[:0]
	}
}

// extend adds a swap to a route, and keeps it unless the row has a better one to that cell.
func (l *lifter) extend(row []route, r route, right uint32) []route {
	r.rights |= right << r.swaps
	r.to += r.direction(r.swaps)
	r.swaps++
	passed := l.pyramid.ballAt[r.to]
	r.gain += int(passed)
	switch last := len(row) - 1; {
	case passed < r.ball:
	case last < 0 || row[last].to != r.to:
		row = append(row, r)
	case r.gain > row[last].gain:
		row[last] = r
	}
	return row
}

func (l *lifter) offer(out *solver.Candidates[lift], m lift) {
	l.Apply(m)
	if l.pyramid.rising == balls {
		out.Finish(m, 0)
	} else {
		out.Add(m, l.pyramid.Evaluate(), l.pyramid.Hash())
	}
	l.Undo(m)
}

// waiter fakes long steps for a beam that has none: after a lift it waits out the turns that are left.
type waiter struct {
	lifter lifter
	waits  int16
}

// waitCost is what each turn still to wait counts against the evaluation. No other cost that was
// tried did clearly better, and neither did spreading a lift's gain over its turns.
const waitCost = 100

// wait is the step that passes a turn.
var wait = lift{}

var lifts solver.Candidates[lift]

func (w *waiter) CopyFrom(src *waiter) { *w = *src }

func (w *waiter) Apply(m lift) {
	if m == wait {
		w.waits--
		return
	}
	w.lifter.Apply(m)
	w.waits = m.swaps - 1
}

func (w *waiter) Undo(m lift) {
	if m == wait {
		w.waits++
		return
	}
	w.lifter.Undo(m)
	w.waits = 0
}

func (w *waiter) Expand(out *solver.Candidates[lift]) {
	const sorted = 1e9 // beats any pyramid that is not in order yet
	list := func(m lift, waits int16, eval float64, hash uint64) {
		if eval == sorted && waits == 0 {
			out.Finish(m, 0)
		} else {
			out.Add(m, eval-waitCost*float64(waits), hash+solver.Scramble(uint64(waits)))
		}
	}
	switch s := &w.lifter.pyramid; {
	case s.rising == balls:
		list(wait, w.waits-1, sorted, 0)
	case w.waits > 0:
		list(wait, w.waits-1, s.Evaluate(), s.Hash())
	default:
		lifts.Reset(solver.Rejected, solver.Rejected)
		w.lifter.Expand(&lifts)
		for _, c := range lifts.Open {
			list(c.Move, c.Move.swaps-1, c.Eval, c.Hash)
		}
		for _, c := range lifts.Finished {
			list(c.Move, c.Move.swaps-1, sorted, 0)
		}
	}
}

func generated(tb testing.TB, seed uint64) lifter {
	var text bytes.Buffer
	out := bufio.NewWriter(&text)
	Generate(solver.NewRand(seed), out)
	require.NoError(tb, out.Flush())
	input, err := Read(solver.NewReader("case", &text))
	require.NoError(tb, err)
	return lifter{*newPyramid(input, bonus.Value())}
}

// swapsToSort makes the lifts, requires that they put the pyramid in order, and counts their swaps.
func swapsToSort(tb testing.TB, l lifter, path []lift) (swaps int) {
	for _, m := range path {
		l.Apply(m)
		swaps += int(m.swaps)
	}
	for ball := range int16(balls) {
		require.False(tb, l.pyramid.mustRise(ball, l.pyramid.cellOf[ball]), "ball %d", ball)
	}
	return swaps
}

func TestWaitingTakesATurnForEachSwap(t *testing.T) {
	start := generated(t, 0)
	run := solver.NewRun(solver.Config{Iters: 1e6})
	options := heuristics.BeamOptions{Width: 3, StopAtFirst: true, MaxDepth: maxSwaps}
	path, err := heuristics.Beam(run, &waiter{lifter: start}, options)
	require.NoError(t, err)
	require.Len(t, path.Moves, swapsToSort(t, start, path.Moves))
}

// BenchmarkSteps reports the score of each case, with long steps and with waiting steps in the same time.
func BenchmarkSteps(b *testing.B) {
	const cases = 200
	options := heuristics.BeamOptions{StopAtFirst: true, MaxDepth: maxSwaps}
	for _, budget := range []time.Duration{300 * time.Millisecond, TimeLimit} {
		for seed := range uint64(cases) {
			start := generated(b, seed)
			b.Run(fmt.Sprint(budget, "/", seed, "/with"), func(b *testing.B) {
				path, err := heuristics.Beam(solver.NewRun(solver.Config{Time: budget}), solver.Clone(&start), options)
				require.NoError(b, err)
				b.ReportMetric(judgeScore(swapsToSort(b, start, path.Moves)), "score")
			})
			b.Run(fmt.Sprint(budget, "/", seed, "/waiting"), func(b *testing.B) {
				path, err := heuristics.Beam(solver.NewRun(solver.Config{Time: budget}), &waiter{lifter: start}, options)
				require.NoError(b, err)
				b.ReportMetric(judgeScore(swapsToSort(b, start, path.Moves)), "score")
			})
		}
	}
}
