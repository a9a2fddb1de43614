package recorder_test

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/heuristics"
	"github.com/yaki/yaki/internal/testtrace"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// slope is a state whose best value is 0.
type slope struct{ at int }

func (s *slope) CopyFrom(src *slope)                { *s = *src }
func (s *slope) Score() float64                     { return -math.Abs(float64(s.at)) }
func (s *slope) Propose(r *solver.Rand) (int, bool) { return r.Range(-1, 1), true }
func (s *slope) Delta(step int, _ float64) float64  { return (&slope{s.at + step}).Score() - s.Score() }
func (s *slope) Apply(step int)                     { s.at += step }

func TestRecordsNameTheirSearchAndTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "records")
	run := solver.NewRun(solver.Config{Iters: 100})
	out, err := recorder.Open(trace.Request{File: path, Mode: trace.Count}, run.Progress, io.Discard)
	require.NoError(t, err)
	_, err = heuristics.Climb(run, &slope{50}, heuristics.ClimbOptions{})
	require.NoError(t, err)
	for turn := range 2 {
		_, err = heuristics.Anneal(run.Turn(2), &slope{50}, heuristics.AnnealOptions{StartTemp: float64(5 + turn), EndTemp: 1})
		require.NoError(t, err)
		fmt.Fprintln(out, "an answer")
	}
	require.NoError(t, recorder.Close(trace.End{Iters: run.Iters(), Score: new(math.Inf(1))}))

	log, err := tracelog.Read(path)
	require.NoError(t, err)
	var got []string
	for _, record := range log {
		if record.Moves != nil {
			require.Regexp(t, `^recorder_test.go:\d+$`, record.Site)
			got = append(got, fmt.Sprint(record.Search, " ", record.Name, " ", record.Turn, " ", record.Moves.Kinds[0].Proposed))
		}
	}
	require.Equal(t, []string{"1 Climb 0 100", "2 Anneal 0 200", "2 Anneal 1 200"}, got)
	require.Equal(t, &trace.Temperatures{Start: 5, End: 1}, log.Totals().Options.Temperatures)
	end, ended := log.End()
	require.True(t, ended)
	require.EqualValues(t, 500, end.Iters)

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, text[:len(text)-5], 0o644))
	torn, err := tracelog.Read(path)
	require.NoError(t, err)
	require.Equal(t, log[:len(log)-1], torn)
}

func TestSearchesAreToldApartByNamePlaceAndState(t *testing.T) {
	type plan struct{}
	type tour[T any] struct{}
	log := testtrace.Record(t, trace.Plain, nil, func() {
		for i, state := range []any{&plan{}, tour[int]{}, &plan{}} {
			recorder.Begin("", state).Uses(trace.Options{Temperatures: &trace.Temperatures{Start: float64(i)}})
		}
		for _, given := range []string{"rough", "fine"} {
			recorder.Begin(given, &plan{}).Uses(trace.Options{Temperatures: &trace.Temperatures{Start: 9}})
		}
	})
	var said string
	for _, used := range log.Temperatures() {
		said += fmt.Sprintln(used.Search, used.Start)
	}
	require.Regexp(t, `^\w* on plan at recorder_test.go:\d+ 0\n\w* on tour at \S+ 1\nrough at \S+ 9\nfine at \S+ 9\n$`, said)
}
