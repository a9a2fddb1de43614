package tuning

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

// searched leaves out of an outcome's settings those that were only held fixed, or that the winner never read.
func searched(outcome tuner.Outcome) []string {
	return slices.DeleteFunc(slices.Clone(outcome.Set), func(assignment string) bool {
		name := contest.NameOf(assignment)
		return outcome.Best[name] == nil || slices.Contains(outcome.Unread, name)
	})
}

// HasValuesToStore reports whether the tuning's outcome is adopted, in any class.
func (t Result) HasValuesToStore() bool {
	return t.IsAdopted() || slices.ContainsFunc(t.Classes, func(c Class) bool { return c.IsAdopted() })
}

// apply stores the values that are adopted.
func (t Result) apply(config *contest.Config) error {
	switch {
	case !t.HasValuesToStore():
		return nil
	case len(t.Classes) == 0:
		return config.SaveTuned(slices.Concat(searched(t.Outcome), t.Strides))
	}
	var classes []trace.Class
	for _, c := range t.Classes {
		if c.IsAdopted() {
			from, below := cmp.Or(c.From, new(math.Inf(-1))), cmp.Or(c.Below, new(math.Inf(1)))
			classes = append(classes, trace.Class{Feature: c.Feature, From: *from, Below: *below, Set: searched(c.Outcome)})
		}
	}
	return config.SaveClasses(classes)
}

// ApplyLast stores the best values of a folder's last tuning in its tuned.toml.
func ApplyLast(dir string) error {
	config, err := contest.Load(dir)
	if err != nil {
		return usage.Mistake(err)
	}
	last, err := Last(dir)
	if last == nil {
		return usage.Mistake(cmp.Or(err, errors.New("no tuning has finished in this folder")))
	}
	if !last.HasValuesToStore() {
		return errors.New("the last tuning confirmed no gain, so nothing is stored")
	}
	return last.apply(config)
}

// Last returns the result of a folder's last tuning, or nil if there has been none.
func Last(dir string) (*Result, error) {
	last, _, err := yakidir.Read[*Result](yakidir.Of(dir).LastTuning(), tuner.Format)
	return last, err
}
