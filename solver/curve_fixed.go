//go:build submission

package solver

import (
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

type scoring struct{}

// ConvertScores does nothing in a bundle.
func (r *Run) ConvertScores(func(score float64) float64) {}

// Pursue does nothing in a bundle.
func (r *Run) Pursue(trace.Aim) {}

// FoundBy is Found.
func (r *Run) FoundBy(_ recorder.Search, score float64) { r.Found(score) }
