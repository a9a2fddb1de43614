package heuristics_test

import (
	"bufio"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

func filmed(t *testing.T, budget int64, work func(*solver.Run)) []trace.Frame {
	run := iters(1, budget)
	frames := testtrace.Record(t, trace.Film, run.Progress, func() { work(run) }).Frames()
	return frames[:len(frames)-1] // the last is the program's own
}

// shownSpins spoils itself whenever it is shown.
type shownSpins struct{ spins }

func (s *shownSpins) CopyFrom(src *shownSpins) { s.spins.CopyFrom(&src.spins) }

func (s *shownSpins) Print(out *bufio.Writer) {
	fmt.Fprint(out, s.Score())
	s.signs[0] *= -1
}

func (s *shownSpins) Draw(out *bufio.Writer) {
	fmt.Fprint(out, "score ", s.Score())
	s.signs[1] *= -1
}

func TestFramesShowAnAnnealWithoutChangingIt(t *testing.T) {
	options := heuristics.AnnealOptions{StartTemp: 300, EndTemp: 30}
	plain, watched := newSpins(1, 40), &shownSpins{*newSpins(1, 40)}
	_, err := heuristics.Anneal(iters(1, 50_000), plain, options)
	require.NoError(t, err)
	frames := filmed(t, 50_000, func(run *solver.Run) { _, _ = heuristics.Anneal(run, watched, options) })
	assert.Equal(t, plain.signs, watched.signs)
	assert.InDelta(t, 100, len(frames), 20)
	for _, frame := range frames {
		assert.Equal(t, []any{fmt.Sprint(frame.Score), fmt.Sprint("score ", frame.Score), false}, []any{frame.Output, frame.Picture, frame.Infeasible})
		assert.InEpsilon(t, heuristics.Geometric(300, 30, frame.Progress), frame.Temp, 0.05)
	}
}

func TestAFrameOfPartsShowsHowNearTheyAre(t *testing.T) {
	frames := filmed(t, 5000, func(run *solver.Run) {
		_, _ = heuristics.Combine(run, []*spins{newSpins(1, 8), newSpins(2, 8)}, heuristics.CombineOptions{Target: 1e6, Population: 10})
	})
	require.NotEmpty(t, frames)
	assert.InEpsilon(t, -1e6, frames[0].Score+frames[len(frames)-1].Score, 0.01)
}

type shownMaze struct{ maze }

func (m *shownMaze) CopyFrom(src *shownMaze) { *m = *src }
func (m *shownMaze) Draw(out *bufio.Writer)  { fmt.Fprint(out, m.at, m.total) }

func (m *shownMaze) PrintPath(out *bufio.Writer, path []edge) {
	for _, e := range path {
		m.Apply(e)
	}
	m.Draw(out)
}

func TestAFrameOfABuilderShowsAWholeSolution(t *testing.T) {
	for name, search := range map[string]func(*solver.Run, *shownMaze){
		"beam":     func(run *solver.Run, m *shownMaze) { _, _ = heuristics.Beam(run, m, heuristics.BeamOptions{Width: 50}) },
		"chokudai": func(run *solver.Run, m *shownMaze) { _, _ = heuristics.Chokudai(run, m, heuristics.ChokudaiOptions{}) },
		"greedy": func(run *solver.Run, m *shownMaze) {
			_, _ = heuristics.Greedy(run, m, heuristics.GreedyOptions{Restart: true})
		},
	} {
		frames := filmed(t, 2000, func(run *solver.Run) { search(run, &shownMaze{*newMaze(1, 30, 200)}) })
		require.Greater(t, len(frames), 30, name)
		deepest, widest := 0, 0
		for _, frame := range frames {
			whole := fmt.Sprint(-1, frame.Score)
			assert.Equal(t, []string{whole, whole}, []string{frame.Output, frame.Picture}, name)
			deepest, widest = max(deepest, frame.Depth), max(widest, frame.Width)
		}
		assert.Greater(t, deepest, 20, name)
		assert.Equal(t, name == "beam", widest == 50, name)
	}
}
