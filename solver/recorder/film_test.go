package recorder

import (
	"bufio"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver/trace"
)

// filmed returns the records of a solver whose budget stands still.
func filmed(t *testing.T, solve func(out io.Writer)) string {
	file := filepath.Join(t.TempDir(), "records")
	out, err := Open(trace.Request{File: file, Mode: trace.Film}, func() float64 { return 0.5 }, io.Discard)
	require.NoError(t, err)
	solve(out)
	require.NoError(t, Close(trace.End{Score: new(7.0)}))
	records, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(records)
}

func TestAddedFramesAreDrawnOnlyUnderWatchAndEverFewerAreKept(t *testing.T) {
	drawn := 0
	add := func(io.Writer) {
		for range 1600 {
			AddFrame("belief", func(*bufio.Writer) { drawn++ })
		}
	}
	add(nil)
	assert.Zero(t, drawn)
	records := filmed(t, add)
	assert.Equal(t, []int{300, 300}, []int{drawn, strings.Count(records, `"Name":"belief"`)})
}

func TestEachAnswerAndEachNewSearchIsDueAFrame(t *testing.T) {
	records := filmed(t, func(out io.Writer) {
		Begin("first", nil).TakeFrame(func(*trace.Frame) {})
		assert.False(t, ResultDue())
		_, _ = out.Write(make([]byte, OutputBuffer))
		_, _ = io.WriteString(out, "an answer\n")
		assert.Equal(t, []bool{true, false}, []bool{ResultDue(), FrameDue()})
		Begin("second", nil)
		assert.True(t, FrameDue())
	})
	assert.Equal(t, 1, strings.Count(records, `"Cause":"answered"`))
}

func TestAFrameTellsOfCalibrationAndTheOutputSoFarAndStopsTheClock(t *testing.T) {
	const drawing = 5 * time.Millisecond
	before := atomic.LoadInt64(&paused)
	records := filmed(t, func(out io.Writer) {
		_, _ = io.WriteString(out, "so far")
		search := Begin("anneal", nil)
		search.Calibrates(true)
		search.TakeFrame(func(*trace.Frame) { time.Sleep(drawing) })
		assert.GreaterOrEqual(t, time.Duration(atomic.LoadInt64(&paused)-before), drawing)
	})
	assert.Contains(t, records, `"Calibrating":true`)
	assert.Equal(t, 3, strings.Count(records, `"Output":"so far"`), "the answer's frame, the search's and the last")
}

func TestAFrameSurvivesAPanicAndAnInfiniteScoreAndTheLastHasTheSolvers(t *testing.T) {
	records := filmed(t, func(io.Writer) {
		search := Begin("anneal", nil)
		search.TakeFrame(func(*trace.Frame) { panic("half built") })
		search.TakeFrame(func(frame *trace.Frame) { frame.Score, frame.Output = math.Inf(-1), "hopeless" })
	})
	assert.Equal(t, 1, strings.Count(records, "panicked"))
	assert.Contains(t, records, "panicked: half built")
	assert.Contains(t, records, `"Output":"hopeless"`)
	assert.Regexp(t, `"Frame":[^\n]*"Score":7\b`, records)
}

func TestTheNextFrameIsDueAtTheNextHundredthOfTheBudget(t *testing.T) {
	filmed(t, func(io.Writer) {
		Begin("anneal", nil).TakeFrame(func(*trace.Frame) {})
		assert.InDelta(t, 0.51, camera.due, 1e-9)
	})
}
