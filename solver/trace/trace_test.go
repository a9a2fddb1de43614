package trace_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/yaki/yaki/solver/trace"
)

func TestARequestSurvivesTheEnvironment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := trace.Request{
			Budget: trace.Budget{
				Seed: rapid.Uint64().Draw(t, "seed"), Time: time.Duration(rapid.Int64Min(0).Draw(t, "time")), Iters: rapid.Int64Range(0, 1<<53).Draw(t, "iters"),
			},
			Threads: rapid.IntRange(0, trace.MaxThreads).Draw(t, "threads"), Memory: rapid.IntMin(0).Draw(t, "memory"),
			Check: rapid.Bool().Draw(t, "check"), Stats: rapid.Bool().Draw(t, "stats"), Rules: rapid.Bool().Draw(t, "rules"), Search: rapid.Bool().Draw(t, "search"),
			Aim:   trace.Aim{Minimize: rapid.Bool().Draw(t, "minimize"), Target: rapid.Ptr(rapid.Float64(), true).Draw(t, "target")},
			Clock: rapid.SampledFrom([]trace.Clock{"", trace.ProcessorClock}).Draw(t, "clock"),
			Set:   []string{"a=1", "algo=two words"}, File: `C:\a b\c`, Mode: trace.Film,
			Classes: []trace.Class{{Feature: "N", From: math.Inf(-1), Below: rapid.Float64().Draw(t, "below"), Set: []string{"a=2", "b=c d"}}},
		}
		env := sent.Environ()
		received, err := trace.ParseRequest(env)
		require.NoError(t, err)
		require.Equal(t, sent, received)
		require.Empty(t, slices.DeleteFunc(env, trace.IsVariable))
	})
}
