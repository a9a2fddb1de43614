package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/runner"
	"github.com/yaki/yaki/bench/internal/stats"
	"github.com/yaki/yaki/internal/usage"
)

const speedCases = 8

var speedFactors = []float64{0.5, 1, 2, 4}

// SpeedOptions configures the question whether more speed would help.
type SpeedOptions struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// Input is a file to solve several times. Empty means the first eight seeds.
	Input string
	// Time or Iters is the budget that is multiplied. The default is the solver's own.
	Time  time.Duration
	Iters int64
	Set   []string
	Jobs  int
	Observer
}

// Pace is the score at a multiple of the budget, against that at the budget itself.
type Pace struct {
	Factor float64 `json:"factor"`
	Comparison
}

// Speed runs the same cases at ½, 1, 2 and 4 times the budget.
func Speed(ctx context.Context, options SpeedOptions) (paces []Pace, err error) {
	workers, err := options.workers(options.Jobs)
	if err != nil {
		return nil, err
	}
	s, err := openSubject(ctx, options.Problem, options.Dir, workers)
	if err != nil {
		return nil, err
	} else if s.budget == 0 {
		return nil, usage.Mistake(errors.New("only a solver that runs through solver.Main can be given another budget"))
	}
	base := runner.Settings{Set: options.Set, Iters: options.Iters}
	if base.Iters <= 0 {
		base.Time = cmp.Or(options.Time, s.budget)
	}
	var inputs []runner.Input
	if options.Input == "" {
		inputs, err = s.inputs(s.seeds(speedCases))
	} else {
		inputs = make([]runner.Input, 1)
		inputs[0], err = fileInput(options.Input, 0)
	}
	if err != nil {
		return nil, err
	}
	journal, err := s.hold(base, "speed", true)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, journal.Discard()) }()
	var attempts []attempt
	for i := range speedCases {
		for _, factor := range speedFactors {
			a := attempt{base, inputs[i%len(inputs)], uint64(i)}
			a.Time, a.Iters = time.Duration(factor*float64(base.Time)), int64(factor*float64(base.Iters)+0.5)
			attempts = append(attempts, a)
		}
	}
	cases, done := make([]Case, len(attempts)), 0
	err = s.try(ctx, attempts, func(i int, c Case) error {
		cases[i], done = c, done+1
		options.progress(done, len(attempts), "other budgets")
		return nil
	})
	if err != nil {
		return nil, err
	}
	field := stats.NewField(s.minimize, history.Run{Cases: cases})
	for f, factor := range speedFactors {
		var pairs []stats.Pair
		for group := range slices.Chunk(cases, len(speedFactors)) {
			pairs = append(pairs, stats.Pair{A: group[slices.Index(speedFactors, 1)], B: group[f]})
		}
		paces = append(paces, Pace{factor, field.Decide(pairs, stats.Raw, stats.Fixed)})
	}
	return paces, nil
}
