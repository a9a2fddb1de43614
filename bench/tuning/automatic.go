package tuning

import (
	"context"
	"errors"
	"math"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/tuner"
)

const (
	// An automatic parameter is searched within this factor of what the search chose.
	automaticReach = 20
	// Counts are marked by the numbers from this one on.
	firstMarker = 7
)

// isAutomatic reports a count, such as a width, that may leave the choice to the search.
func isAutomatic(p tuner.Param) bool { return p.Default == 0 && p.Kind == "int" && p.Min == 0 && p.Log }

// centreAutomatic narrows the range of each count whose default leaves the choice to the
// search. The choices go on record, so that a tuning that is taken up again has the same ranges.
func (t *Tuner) centreAutomatic(ctx context.Context, input runner.Input) error {
	var chosen map[string]float64
	for i, p := range t.params {
		if !isAutomatic(p) {
			continue
		}
		key := automaticKey{Param: p.Name, Class: t.class}
		if _, known := t.record.chosen[key]; !known {
			if chosen == nil {
				chosen = t.measureAutomatic(ctx, input)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err := t.record.add(line{Automatic: &key, Chosen: chosen[p.Name]}); err != nil {
				return err
			}
		}
		value := t.record.chosen[key]
		low, high := math.Ceil(value/automaticReach), math.Floor(min(p.Max, value*automaticReach))
		if low < high {
			t.params[i].Min, t.params[i].Max = low, high
			t.Notice("%s is automatic, and the search chose %.3g; tuning it from %.3g to %.3g", p.Name, value, low, high)
		}
	}
	return nil
}

// measureAutomatic returns what the search chose in place of each automatic parameter. To learn
// which of its options is which parameter, a second run gives each a value that marks it.
func (t *Tuner) measureAutomatic(ctx context.Context, input runner.Input) map[string]float64 {
	marked := t.newMarking()
	for i, p := range t.params {
		if isAutomatic(p) {
			marked.mark(p, float64(firstMarker+i))
		}
	}
	chosen, usual := map[string]float64{}, t.optionsUsed(ctx, input, t.base)
	for option, value := range t.optionsUsed(ctx, input, marked.settings) {
		if name, isMarked := marked.names[value]; isMarked {
			chosen[name] = usual[option]
		}
	}
	return chosen
}

// optionsUsed solves once, and returns the values that the searches were given or chose. They are zero
// for a solver that is not in Go. The tuning's own runs report any failure.
func (t *Tuner) optionsUsed(ctx context.Context, input runner.Input, settings runner.Settings) [3]float64 {
	log, err := t.logOf(ctx, input, settings)
	if errors.Is(err, runner.ErrOtherLibrary) {
		t.Notice("warning: automatic parameters are searched over their whole range, as %v", err)
	}
	used := log.Totals().Options
	return [...]float64{float64(used.Population), float64(used.Children), float64(used.Width)}
}
