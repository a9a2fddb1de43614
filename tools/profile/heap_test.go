package profile

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yaki/yaki/solver/trace"
)

func TestOnlyWhatMovesAllocateIsCountedForAMove(t *testing.T) {
	allocating := func(objects float64, functions ...string) stack {
		s := stack{value: objects}
		for _, function := range functions {
			s.frames = append(s.frames, frame{function: function})
		}
		return s
	}
	var r Report
	r.countAllocations([]stack{
		allocating(200, "main.Tour.Apply", "heuristics.Anneal"),
		allocating(300, "main.read", "main.solve"),
		allocating(500, "trace.Write", "heuristics.Anneal"),
	}, trace.End{Allocs: 1000, Iters: 100}, target{})
	assert.InDelta(t, 2, r.AllocsPerMove, 1e-9)
}
