package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
)

// CompareOptions configures a comparison.
type CompareOptions struct {
	// Scoring is "raw", "relative", "rank" or "log". Empty means the folder's.
	Scoring string
	// Race runs the two stored solvers in turn on the seeds that they lack, until
	// the answer is clear.
	Race bool
	// Selection bounds a race. The default is the instances of the runs and the folder; else
	// the seeds 0 to 999 if the folder has a generator; and else its inputs.
	runner.Selection
	Jobs int
	cluster.Machines
	observe.Observer
}

// Compare judges run b against run a, on the inputs that both have.
func Compare(ctx context.Context, dir, a, b string, options CompareOptions) (stats.Comparison, error) {
	past := openArchive(dir, options.Observer)
	if err := cmp.Or(stats.CheckScoring(cmp.Or(options.Scoring, stats.Raw)), options.Check()); err != nil {
		return stats.Comparison{}, usage.Mistake(err)
	}
	runs, err := past.load(a, b)
	if err == nil {
		err = past.requireObjective(runs[1].Header)
	}
	if err != nil {
		return stats.Comparison{}, err
	}
	if runs[0].Minimize != runs[1].Minimize {
		return stats.Comparison{}, usage.Mistake(fmt.Errorf("%q and %q were run with opposite objectives", a, b))
	}
	if tools := runs[0].OtherTools(runs[1].Header); tools != "" && options.Race {
		return stats.Comparison{}, usage.Mistake(fmt.Errorf("%s changed between the two runs, so they cannot race; make a new run", tools))
	} else if tools != "" {
		options.Notice("warning: %s changed between the two runs, so their scores may not be comparable", tools)
	}
	warnOfReversal(runs[0], runs[1], options.Observer)
	for _, caveat := range stats.Caveats(runs...) {
		options.Notice("warning: %s", caveat)
	}
	field := stats.FieldOf(past.Skimmed, runs[0].Header, runs[1].Header)
	field.Scale = past.scale(runs...)
	options.Scoring = cmp.Or(options.Scoring, field.Scoring)
	if options.Race {
		return race(ctx, dir, runs[0], runs[1], field, options)
	} else if !options.IsEmpty() || options.Machines != (cluster.Machines{}) {
		return stats.Comparison{}, usage.Mistake(errors.New("seeds, inputs and workers can be given only for a race"))
	}
	pairs := stats.Pairs(runs[0].Cases, runs[1].Cases)
	if len(pairs) == 0 {
		return stats.Comparison{}, usage.Mistake(fmt.Errorf("%q and %q have no input in common", a, b))
	}
	if left := len(runs[0].Cases) + len(runs[1].Cases) - 2*len(pairs); left > 0 {
		options.Notice("%d cases are left out, as only one of the runs has their input", left)
	}
	return field.CompareRuns(runs[0], runs[1], options.Scoring), nil
}
