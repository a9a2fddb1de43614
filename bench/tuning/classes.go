package tuning

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

const (
	// A feature with up to mostValues values has a class for each. Otherwise its range is cut into rangeClasses.
	mostValues, rangeClasses = 4, 3
	// Each class is tuned on two thirds of its inputs, and confirmed on the rest.
	classifiedSeeds, confirmedShare = 90, 3
)

// Class is the tuning for the inputs whose feature is at least From and below Below. Nil means no bound.
type Class struct {
	Label   string   `json:"label"`
	Feature string   `json:"feature"`
	From    *float64 `json:"from"`
	Below   *float64 `json:"below"`
	Inputs  int      `json:"inputs"`
	tuner.Outcome
}

func (t *Tuner) byClass(ctx context.Context) (result Result, err error) {
	if t.Folder == nil {
		return result, usage.Mistake(fmt.Errorf("classes of input need a contest folder; `yaki new DIR --from %s` makes one", t.Problem))
	}
	for _, p := range t.params {
		if t.isInFile(p.Name) {
			return result, usage.Mistake(t.Folder.Config.Errorf("params."+p.Name,
				"%s is given to the solver as it starts, before its input's class is known, so --by cannot tune it; tune each class with its own --seeds", p.Name))
		}
	}
	inputs := t.named
	if len(inputs) == 0 {
		if inputs, err = t.subject.Inputs(ctx, t.seeds(classifiedSeeds)); err != nil {
			return result, err
		}
	}
	values, err := t.featureOf(ctx, inputs)
	if err != nil {
		return result, err
	}
	bounds := classBounds(values)
	if len(bounds) == 2 {
		return result, usage.Mistake(fmt.Errorf("%s is %v on all %d inputs, so there is only one class", t.By, values[0], len(inputs)))
	}
	for i := range len(bounds) - 1 {
		class := trace.Class{Feature: t.By, From: bounds[i], Below: bounds[i+1]}
		var members []runner.Input
		for at, input := range inputs {
			if class.From <= values[at] && values[at] < class.Below {
				members = append(members, input)
			}
		}
		tuned, err := t.tuneClass(ctx, class, members, len(bounds)-1)
		if err != nil {
			return result, fmt.Errorf("%v: %w", class, err)
		}
		result.Classes = append(result.Classes, tuned)
	}
	result.Outcome = result.Classes[0].Outcome
	return result, nil
}

// featureOf runs the solver once on each input, to hear what it says of it.
func (t *Tuner) featureOf(ctx context.Context, inputs []runner.Input) (values []float64, err error) {
	var attempts []subject.Attempt
	for _, input := range inputs {
		// The seed is one that nothing else uses, as other records may have no features.
		attempts = append(attempts, subject.Attempt{Settings: t.base, Input: input, Random: new(uint64(confirmingSeeds - 1))})
	}
	for batch := range slices.Chunk(attempts, max(t.Jobs, leastConfirmed)) {
		cases, err := t.answer(ctx, batch, "classifying")
		if err != nil {
			return nil, err
		}
		for i, c := range cases {
			value, err := strconv.ParseFloat(c.Features[t.By], 64)
			if err != nil || math.IsNaN(value-value) {
				return nil, usage.Mistake(fmt.Errorf("on %s the solver states no number for %s; call run.Classify(%[2]q, value)",
					batch[i].Input.Case().Title(), t.By))
			}
			values = append(values, value)
		}
	}
	return values, nil
}

// classBounds returns where the classes begin and end, from -Inf to +Inf, half-way between the values seen.
func classBounds(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	distinct := slices.Compact(slices.Clone(sorted))
	firsts := distinct[1:]
	if len(distinct) > mostValues {
		firsts = nil
		for class := 1; class < rangeClasses; class++ {
			firsts = append(firsts, max(sorted[class*len(sorted)/rangeClasses], distinct[1]))
		}
	}
	bounds := []float64{math.Inf(-1)}
	for _, first := range slices.Compact(slices.Clone(firsts)) {
		bounds = append(bounds, (distinct[slices.Index(distinct, first)-1]+first)/2)
	}
	return append(bounds, math.Inf(1))
}

func (t *Tuner) tuneClass(ctx context.Context, class trace.Class, members []runner.Input, classes int) (Class, error) {
	one := *t
	one.class, one.params = class.String(), slices.Clone(t.params)
	one.started, one.Limit = t.now(), t.Limit/time.Duration(classes)
	one.runs, one.made, one.failed, one.tried = 0, 0, 0, 0
	// The search starts from the values that the class has now.
	for i, p := range one.params {
		one.params[i].Default, _ = p.ValueIn(slices.Concat(one.stored(), t.Set))
	}
	t.Notice("tuning for %v, on %d inputs", class, len(members))
	cut := len(members) - len(members)/confirmedShare
	outcome, err := one.run(ctx, members[:cut], members[cut:])
	finite := func(bound float64) *float64 {
		if math.IsInf(bound, 0) {
			return nil
		}
		return &bound
	}
	return Class{class.String(), class.Feature, finite(class.From), finite(class.Below), len(members), outcome}, err
}
