package tuning

import (
	"context"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/tracelog"
	"github.com/yaki/yaki/solver/trace"
)

// markerIters is the budget of a marked run.
const markerIters = 2000

// marking gives parameters values that no others have. One short run then shows which option of a search each is passed to.
type marking struct {
	settings runner.Settings
	// names has the parameter that each value marks.
	names map[float64]string
}

func (t *Tuner) newMarking() *marking {
	m := &marking{settings: t.base, names: map[float64]string{}}
	m.settings.Budget = trace.Budget{Iters: markerIters}
	return m
}

func (m *marking) mark(p tuner.Param, value float64) {
	m.settings = m.settings.With(p.Name + "=" + p.Format(value))
	m.names[value] = p.Name
}

// logOf solves an input once, and returns what the solver has recorded.
func (t *Tuner) logOf(ctx context.Context, input runner.Input, settings runner.Settings) (tracelog.Log, error) {
	solved, err := t.subject.Observe(ctx, subject.Attempt{Settings: settings, Input: input, Random: new(uint64(0))}, trace.Plain)
	return solved.Log, err
}
