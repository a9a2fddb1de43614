package tuning

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/usage"
)

// probedInputs is how many inputs show which parameters the solver reads.
const probedInputs = 3

// unreadBy names the parameters that none of the cases has read. A case that failed shows nothing.
func unreadBy(cases []history.Case) (unread []string) {
	first := true
	for _, c := range cases {
		if c.Score == nil {
			continue
		}
		if first {
			unread, first = slices.Clone(c.Unread), false
		}
		unread = slices.DeleteFunc(unread, func(name string) bool { return !slices.Contains(c.Unread, name) })
	}
	return unread
}

// dropUnread leaves out of the search the parameters that no run looks at, whatever the choices.
func (t *Tuner) dropUnread(ctx context.Context, inputs []runner.Input) error {
	if len(t.params) == 0 {
		return nil
	}
	var cases []history.Case
	for _, attempt := range t.probes(inputs) {
		more, err := t.answer(ctx, []subject.Attempt{attempt}, "probing")
		if err != nil {
			return err
		}
		cases = append(cases, more...)
		if more[0].Score != nil && len(t.among(unreadBy(cases))) == 0 {
			break
		}
	}
	unread := t.among(unreadBy(cases))
	if len(unread) == 0 {
		return nil
	}
	t.params = slices.DeleteFunc(t.params, func(p tuner.Param) bool { return slices.Contains(unread, p.Name) })
	hasTemperatures := t.askedFor == everyAnneal || t.askedFor == anyAnneal && t.hasMetAnAnneal()
	if len(t.params) == 0 && !hasTemperatures {
		return usage.Mistake(fmt.Errorf("there is nothing to tune, as the runs never read %s", strings.Join(unread, ", ")))
	}
	t.Notice("the runs never read %s, so that is not searched", strings.Join(unread, ", "))
	return nil
}

// among returns those of some names that are being searched.
func (t *Tuner) among(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.ContainsFunc(t.params, func(p tuner.Param) bool { return p.Name == name })
	})
}

// probes lists runs that between them should read all that matters: the present setting, and each other value of a choice.
func (t *Tuner) probes(inputs []runner.Input) (attempts []subject.Attempt) {
	add := func(settings runner.Settings, input runner.Input) {
		attempts = append(attempts, subject.Attempt{Settings: settings, Input: input, Random: new(uint64(0))})
	}
	add(t.base, inputs[0])
	for _, p := range t.params {
		// A whole number with a small range may be a switch.
		const mostSwitchValues = 4
		for value := p.Min; value <= p.Max && (p.Kind == "choice" || p.Kind == "int" && p.Max-p.Min < mostSwitchValues); value++ {
			if value != p.Default {
				add(t.base.With(p.Name+"="+p.Format(value)), inputs[0])
			}
		}
	}
	for _, input := range inputs[1:min(len(inputs), probedInputs)] {
		add(t.base, input)
	}
	return attempts
}
