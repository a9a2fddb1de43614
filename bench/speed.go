package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

const speedCases = 8

var speedFactors = []float64{0.5, 1, 2, 4}

// SpeedOptions configures the question whether more speed would help.
type SpeedOptions struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// Input is a file to solve several times. Empty means the first eight inputs.
	Input string
	// Time or Iters is the budget that is multiplied. The default is the solver's own.
	trace.Budget
	Set  []string
	Jobs int
	observe.Observer
}

// Pace is the score at a multiple of the budget, against that at the budget itself.
type Pace struct {
	Factor float64 `json:"factor"`
	stats.Comparison
}

// Speed runs the same cases at ½, 1, 2 and 4 times the budget.
func Speed(ctx context.Context, options SpeedOptions) (paces []Pace, err error) {
	workers, err := runner.Jobs(options.Observer, options.Jobs)
	if err != nil {
		return nil, err
	}
	s, err := subject.Open(ctx, subject.Options{Problem: options.Problem, Dir: options.Dir, Workers: workers, Observer: options.Observer})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if s.Facts().Budget == 0 {
		return nil, usage.Mistake(errors.New("only a solver that runs through solver.Main can be given another budget"))
	}
	base := runner.Settings{Set: options.Set, Budget: options.Budget}
	if base.Iters <= 0 {
		base.Time = cmp.Or(options.Time, s.Facts().Budget)
	}
	var inputs []runner.Input
	if options.Input == "" {
		if inputs, err = s.Instances(); err == nil && len(inputs) == 0 {
			inputs, err = s.Inputs(ctx, s.Seeds(speedCases))
		}
	} else {
		inputs = make([]runner.Input, 1)
		inputs[0], err = s.Input(ctx, options.Input, 0)
	}
	if err != nil {
		return nil, err
	}
	if err := s.Freeze(ctx, base, inputs[0]); err != nil {
		return nil, err
	}
	var attempts []subject.Attempt
	for i := range speedCases {
		for _, factor := range speedFactors {
			a := subject.Attempt{Settings: base, Input: inputs[i%len(inputs)], Random: new(uint64(i))}
			a.Budget = runner.Scaled(base.Budget, factor)
			attempts = append(attempts, a)
		}
	}
	cases, done := make([]history.Case, len(attempts)), 0
	err = s.Try(ctx, attempts, func(i int, c history.Case) error {
		cases[i], done = c, done+1
		options.Advance(done, len(attempts), "other budgets")
		return nil
	})
	if err != nil {
		return nil, err
	}
	field := stats.NewField(s.Facts().Minimize, history.Run{Cases: cases})
	for f, factor := range speedFactors {
		var pairs []stats.Pair
		for group := range slices.Chunk(cases, len(speedFactors)) {
			pairs = append(pairs, stats.Pair{A: group[slices.Index(speedFactors, 1)], B: group[f]})
		}
		paces = append(paces, Pace{factor, field.Decide(pairs, stats.Raw, stats.Fixed)})
	}
	return paces, nil
}
