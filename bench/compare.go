package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
)

// CompareOptions configures a comparison.
type CompareOptions struct {
	// Scoring is "raw", "relative" or "rank". Empty means the folder's.
	Scoring string
	// Race runs the two stored solvers in turn on the seeds that they lack, until
	// the answer is clear.
	Race bool
	// Seeds bounds a race. The default is 0 to 999 if the folder has a generator,
	// and else its inputs.
	Seeds []uint64
	Jobs  int
	cluster.Machines
	observe.Observer
}

// Compare judges run b against run a, on the inputs that both have.
func Compare(ctx context.Context, dir, a, b string, options CompareOptions) (stats.Comparison, error) {
	past := openArchive(dir, options.Observer)
	if past.config != nil {
		options.Scoring = cmp.Or(options.Scoring, past.config.Scoring)
	}
	options.Scoring = cmp.Or(options.Scoring, stats.Raw)
	if err := cmp.Or(stats.CheckScoring(options.Scoring), options.Check()); err != nil {
		return stats.Comparison{}, usage.Mistake(err)
	}
	runs, err := past.load(a, b)
	if err = cmp.Or(err, past.requireObjective()); err != nil {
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
	field := stats.FieldOf(past.Skimmed, runs[0].Header, runs[1].Header)
	if options.Race {
		return race(ctx, dir, [2]string{a, b}, field, options)
	} else if len(options.Seeds) > 0 || options.Machines != (cluster.Machines{}) {
		return stats.Comparison{}, usage.Mistake(errors.New("seeds and workers can be given only for a race"))
	}
	pairs := stats.Pairs(runs[0].Cases, runs[1].Cases)
	if len(pairs) == 0 {
		return stats.Comparison{}, usage.Mistake(fmt.Errorf("%q and %q have no input in common", a, b))
	}
	if left := len(runs[0].Cases) + len(runs[1].Cases) - 2*len(pairs); left > 0 {
		options.Notice("%d cases are left out, as only one of the runs has their input", left)
	}
	return field.Compare(a, b, pairs, options.Scoring, stats.IntervalFor(runs[0], runs[1])), nil
}
