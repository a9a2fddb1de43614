package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// Settings are what a run changes about the solver.
type Settings struct {
	// Set holds parameters, as name=value.
	Set []string
	// Time or Iters replaces a yaki solver's own budget.
	trace.Budget
	Clock trace.Clock
	// Target ends each search at a score, and AimsAtBest at the best known one of its input.
	Target     *float64
	AimsAtBest bool
	// Tape, if it has a file, makes the solver repeat a timed case.
	Tape trace.Tape
	// Isolated leaves out what the variables of yaki's own process would add.
	Isolated bool
}

// Under returns the settings that ask for some conditions.
func Under(c history.Conditions) Settings {
	return Settings{Set: c.Set, Budget: c.Budget, Clock: c.Clock, Target: c.Target, AimsAtBest: c.AimsAtBest}
}

// With returns the settings with further assignments, which win.
func (s Settings) With(set ...string) Settings {
	s.Set = slices.Concat(s.Set, set)
	return s
}

// Scaled returns a multiple of a budget. One in iterations keeps at least one.
func Scaled(budget trace.Budget, factor float64) trace.Budget {
	budget.Time = time.Duration(factor * float64(budget.Time))
	if budget.Iters > 0 {
		budget.Iters = max(1, int64(math.Round(factor*float64(budget.Iters))))
	}
	return budget
}

// Order is all that a solver gets in its environment.
type Order struct {
	trace.Request
	// Declared has the parameters of yaki.toml, each as a variable of its own.
	Declared []string
}

// Environ returns the order as variables.
func (o Order) Environ() []string { return slices.Concat(o.Declared, o.Request.Environ()) }

// Order settles each setting's one value. The settings win over the caller's own variables, and those over tuned.toml.
func (f *Folder) Order(ctx context.Context, settings Settings) (order Order, err error) {
	if !settings.Isolated {
		if order.Request, err = trace.ReadRequest(); err != nil {
			return order, usage.Mistake(err)
		}
	}
	config, inherited := f.Config, order.Set
	order.Describe, order.Rules, order.File, order.Stats = false, false, "", true
	order.Tape, order.Clock = settings.Tape, cmp.Or(settings.Clock, order.Clock)
	order.Aim = trace.Aim{Target: cmp.Or(settings.Target, order.Target)} // each job adds today's objective
	if order.Clock == trace.ProcessorClock || order.Target != nil || settings.AimsAtBest {
		if said := f.Describe(ctx); said.Seconds > 0 && !said.Aims {
			return order, usage.Mistake(ErrOtherLibrary)
		}
	}
	anneals := f.Anneals(ctx)
	tuned, _ := anneals.Sift(config.TunedInCode())
	order.Anneals = anneals.Numbered()
	order.Set = slices.Concat(tuned, inherited, config.InCode(settings.Set))
	order.Classes = config.ClassesBeside(slices.Concat(inherited, settings.Set))
	if settings.Time > 0 {
		order.Time, order.Iters = settings.Time, 0
	}
	order.Iters, order.Seed = cmp.Or(settings.Iters, order.Iters), cmp.Or(settings.Seed, order.Seed)
	for _, p := range config.Declared() {
		order.Declared = append(order.Declared, p.Name+"="+p.Format(p.Default))
	}
	for _, assignment := range slices.Concat(config.Tuned, settings.Set) {
		_, value, _ := strings.Cut(assignment, "=")
		if _, inFile := config.Params[contest.NameOf(assignment)]; inFile {
			order.Declared = append(order.Declared, contest.NameOf(assignment)+"="+strings.TrimSpace(value))
		}
	}
	return order, usage.Mistake(f.checkSettings(ctx, settings.Set, order.Classes))
}

func (f *Folder) checkSettings(ctx context.Context, set []string, classes []trace.Class) error {
	tuned := slices.Clone(f.Config.Tuned)
	for _, class := range classes {
		tuned = append(tuned, class.Set...)
	}
	params := f.Config.Declared()
	if len(f.Config.InCode(slices.Concat(tuned, set))) > 0 { // asking the solver takes time
		params = f.Params(ctx)
	}
	if err := contest.CheckSettings(params, tuned...); err != nil {
		return fmt.Errorf("%s: %w", contest.TunedFile, err)
	}
	return contest.CheckSettings(params, set...)
}
