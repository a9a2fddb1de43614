package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// TermsOf returns what an input's table sets for it, as far as the settings leave that open.
func (f *Folder) TermsOf(ctx context.Context, settings Settings, input Input) (terms history.Terms, err error) {
	facts := input.Facts
	if settings.Time == 0 && settings.Iters == 0 {
		terms.Seconds = facts.TimeLimit.Seconds()
	}
	if settings.AimsAtBest && facts.HasBest {
		terms.Target = new(facts.Best.Reaching(f.Config.Minimizes()))
	}
	if facts.Set == "" && facts.Columns == "" || f.outsideSolver {
		return terms, nil
	}
	params := f.Params(ctx)
	set := append(settingsAmong(facts.Columns.List(), params), facts.Set.List()...)
	if err := contest.CheckSettings(params, set...); err != nil {
		return terms, usage.Mistake(fmt.Errorf("%s: %w", facts.Line, err))
	}
	set = contest.Without(set, settings.Set)
	for _, p := range params {
		if value, isSet := p.ValueIn(set); isSet { // written anew, as a spreadsheet's 3.0 is no integer to every solver
			terms.Set = append(terms.Set, p.Name+"="+p.Format(value))
		}
	}
	slices.Sort(terms.Set)
	return terms, nil
}

// settingsAmong returns the cells whose column is titled like a parameter. One with that very name comes first.
// A column of algorithms says who found the best score.
func settingsAmong(cells []string, params []trace.Param) (set []string) {
	for _, cell := range cells {
		title, value, _ := strings.Cut(cell, "=")
		at := slices.IndexFunc(params, func(p trace.Param) bool { return p.Name == title })
		if at < 0 {
			at = slices.IndexFunc(params, func(p trace.Param) bool { return instances.PlainTitle(p.Name) == instances.PlainTitle(title) })
		}
		if at >= 0 && params[at].Name != "algo" {
			set = append(set, params[at].Name+"="+value)
		}
	}
	return set
}

// OrderOn is Order for one input.
func (f *Folder) OrderOn(ctx context.Context, settings Settings, input Input) (Order, error) {
	order, err := f.Order(ctx, settings)
	if err != nil {
		return order, err
	}
	terms, err := f.TermsOf(ctx, settings, input)
	return order.with(terms), err
}

// with returns the order under an input's terms, which win.
func (o Order) with(terms history.Terms) Order {
	for _, assignment := range terms.Set {
		isDeclared := func(variable string) bool { return strings.HasPrefix(variable, contest.NameOf(assignment)+"=") }
		if slices.ContainsFunc(o.Declared, isDeclared) {
			o.Declared = append(slices.Clip(o.Declared), assignment)
		} else {
			o.Set = append(slices.Clip(o.Set), assignment)
		}
	}
	o.Classes = contest.ClassesWithout(o.Classes, terms.Set)
	if terms.Seconds > 0 {
		o.Time = seconds(terms.Seconds)
	}
	if terms.Target != nil {
		o.Target = terms.Target
	}
	return o
}

func seconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Second)).Round(time.Microsecond)
}

// orderIn is the inverse of Order.Environ.
func orderIn(env []string) Order {
	request, _ := trace.ParseRequest(env) // a solver refuses what cannot be read
	return Order{request, slices.DeleteFunc(slices.Clone(env), trace.IsVariable)}
}

// EnvOf returns what the solver has in its environment, in one try of a run.
func EnvOf(run history.Header, try history.Case) []string {
	env := run.Env
	if !try.Terms.IsZero() {
		env = orderIn(env).with(try.Terms).Environ()
	}
	if try.Untargeted {
		env = withoutTarget(env)
	}
	further := uint64(try.Repeat)
	if run.Problem != "" { // as `yaki solve` has one seed for the input and the solver
		further += try.Seed
	}
	if further == 0 {
		return env
	}
	return slices.Concat(env, trace.Request{Budget: trace.Budget{Seed: run.Request().Seed + further}}.Environ())
}

func withoutTarget(env []string) []string {
	order := orderIn(env)
	order.Target = nil
	return order.Environ()
}
