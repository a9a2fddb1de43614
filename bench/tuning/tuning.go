// Package tuning searches for good values of a solver's parameters, confirms them, and stores them.
package tuning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/internal/page"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/bench/tuner"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/internal/yakidir"
	"github.com/yaki/yaki/solver/trace"
)

const (
	defaultTrials, maxTrials = 60, 10_000
	defaultRound             = 8
	tuningSeedCount          = 20
)

// Options configures a tuning.
type Options struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// Params names the parameters to search. Empty means all that Set leaves free.
	Params []string
	// Set holds name=value. It fixes a parameter, or starts one that Params names.
	Set []string
	// Selection has the cases to tune on. The default is twenty.
	runner.Selection
	// Trials is how many settings to try: 60, unless there is a Limit on the time.
	// For a bot it is the rounds of games, by default 400.
	Trials int
	Limit  time.Duration
	// Round is how many new settings race at once, on a quarter as many cases at first.
	// Zero means 8.
	Round int
	// Time or Iters is the budget of a run. The default is the solver's own, and
	// 300 ms for a built-in problem.
	trace.Budget
	Clock trace.Clock
	Jobs  int
	// By names a feature of the input. Each class of its values then gets its own tuning.
	By string
	// Fresh forgets the runs of an earlier tuning of the same solver.
	Fresh bool
	// Apply stores the best values in the folder's tuned.toml.
	Apply bool
	cluster.Machines
	observe.Observer
}

// Result is what a tuning found.
type Result struct {
	// With Options.By, the outcome is that of the first class.
	tuner.Outcome
	Classes []Class `json:"classes,omitempty"`
	// Strides holds the settings that are stored beside tuned temperatures.
	Strides []string `json:"strides,omitempty"`
	// Warnings are the solver's own, over all the runs.
	Warnings []history.Warning `json:"warnings,omitempty"`
	// Page is the HTML report.
	Page []byte `json:"-"`
}

// OnPage returns the result as a report shows it.
func (t Result) OnPage() *webpage.Topic {
	var tunings []page.Tuning
	for _, class := range t.Classes {
		tunings = append(tunings, page.Tuning{Class: class.Label, Outcome: class.Outcome})
	}
	if len(tunings) == 0 {
		tunings = []page.Tuning{{Outcome: t.Outcome}}
	}
	return page.TuningTopic(tunings)
}

// Open builds the solver that is to be tuned. The caller must close it.
func Open(ctx context.Context, options Options) (*Tuner, error) {
	started := time.Now()
	options, err := options.settled()
	if err != nil {
		return nil, usage.Mistake(err)
	}
	s, err := subject.Open(ctx, subject.Options{Problem: options.Problem, Dir: options.Dir, Selection: options.Selection, Workers: options.Jobs, Observer: options.Observer})
	if err != nil {
		return nil, err
	}
	return newTuner(s, options, started, time.Now), nil
}

func newTuner(s subject.Subject, options Options, started time.Time, now func() time.Time) *Tuner {
	base := runner.Settings{Set: options.Set, Budget: options.Budget, Clock: options.Clock}
	return &Tuner{Options: options, base: base, subject: s, Facts: s.Facts(), started: started, now: now}
}

// settled returns the options with their defaults.
func (o Options) settled() (_ Options, err error) {
	if err := o.validate(); err != nil {
		return o, err
	}
	if o.Limit > 0 {
		o.Trials = cmp.Or(o.Trials, maxTrials)
	}
	if o.Time == 0 && o.Iters == 0 {
		inherited, _ := trace.ReadRequest() // the runs report what cannot be read
		o.Time, o.Iters = inherited.Time, inherited.Iters
	}
	if o.Problem != "" && o.Iters <= 0 {
		o.Time = cmp.Or(o.Time, subject.ShortTime)
	}
	o.Round = cmp.Or(o.Round, defaultRound)
	o.Jobs, err = runner.Jobs(o.Observer, o.Jobs, configuredJobs(o.Problem, o.Dir))
	return o, err
}

func (o Options) validate() error {
	switch {
	case o.Machines != (cluster.Machines{}) && o.Problem != "":
		return fmt.Errorf("workers need a contest folder; `yaki new DIR --from %s` makes one", o.Problem)
	case o.Apply && o.Problem != "":
		return errors.New("values can be applied only in a contest folder; pass them to a built-in problem with --set")
	case o.Trials < 0 || o.Trials > maxTrials || o.Round < 0 || o.Round > maxTrials:
		return fmt.Errorf("the trials, and those of a round, must be from 1 to %d", maxTrials)
	}
	return o.Check()
}

// Close removes the tuner's scratch files.
func (t *Tuner) Close() { t.subject.Close() }

// IsBot reports whether only games can show how good the solver is.
func (t *Tuner) IsBot(ctx context.Context) bool { return t.Folder != nil && t.Folder.HasGames(ctx) }

// Tune searches for good parameters, and confirms them on cases that the search
// never saw. Called again after an interruption, it goes on.
func Tune(ctx context.Context, t *Tuner) (result Result, err error) {
	t.Trials = cmp.Or(t.Trials, defaultTrials)
	if err := t.chooseParams(); err != nil {
		return result, usage.Mistake(err)
	}
	first, err := t.subject.Instances()
	t.named = first
	if err == nil && len(first) == 0 {
		first, err = t.subject.Inputs(ctx, t.seeds(1)[:1])
	}
	if err != nil {
		return result, err
	}
	store, name, err := t.subject.Record(ctx, t.base, first[0], t.Fresh)
	if err != nil {
		return result, err
	}
	if t.record, err = t.openRecord(store, name); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, t.record.Close()) }()
	end, err := t.subject.Share(ctx, t.Machines)
	if err != nil {
		return result, err
	}
	defer end()
	t.warned = &[]history.Case{}
	result, err = t.search(ctx)
	if result.IsAdopted() && len(t.anneals) > 0 { // their advice has just been followed
		*t.warned = slices.DeleteFunc(*t.warned, hasStaleTemperatures)
	}
	result.Warnings = history.Warnings(*t.warned)
	return result, err
}

// chooseParams lists the declared parameters to search. Temperatures are added once runs have shown the anneals.
func (t *Tuner) chooseParams() (err error) {
	t.askedFor = t.takeTemperaturesParam()
	if t.askedFor == everyAnneal && t.By != "" {
		return errors.New("temperatures follow the scale of each input by themselves, so --by cannot tune them")
	} else if t.askedFor == everyAnneal && len(t.Options.Params) == 0 {
		return nil
	}
	t.params, err = t.FreeParams()
	if isGo := t.Facts.Budget > 0; errors.Is(err, errNoFreeParam) && t.askedFor == anyAnneal && isGo {
		return nil
	}
	return err
}

// seeds returns those that were given, or else up to count of the subject's.
func (t *Tuner) seeds(count int) contest.Seeds {
	return contest.ChooseSeeds(t.Seeds, func() contest.Seeds { return t.subject.Seeds(count) })
}

// Finish draws a tuning that has succeeded, and stores it.
func (t *Tuner) Finish(ctx context.Context, result Result, err error) (Result, error) {
	if ctx.Err() != nil {
		return result, errors.New("interrupted; the same command goes on from here")
	} else if err != nil {
		return result, err
	}
	content := page.Content{Title: cmp.Or(t.Problem, "Your solver"), Field: stats.NewField(t.Minimize)}
	content.Tuning = result.OnPage()
	report, err := page.Render(content)
	result.Page = report.HTML
	if t.Folder != nil && err == nil {
		err = yakidir.Write(t.Folder.Own().LastTuning(), result)
		if err == nil && t.Apply {
			err = result.apply(t.Folder.Config)
		}
	}
	return result, err
}

func (t *Tuner) search(ctx context.Context) (result Result, err error) {
	if known := len(t.record.cases); known > 0 {
		t.Notice("%d runs of this solver are on record and need not be repeated; --fresh forgets them", known)
	}
	if t.By != "" {
		return t.byClass(ctx)
	}
	seen, unseen, err := t.splitInputs(ctx)
	if err == nil {
		result.Outcome, err = t.run(ctx, seen, unseen)
	}
	if err == nil {
		t.settleTemperatures(&result)
	}
	return result, err
}

func configuredJobs(problem, dir string) int {
	if config, err := contest.Load(cmp.Or(dir, ".")); problem == "" && err == nil {
		return config.Jobs
	}
	return 0
}

var errNoFreeParam = fmt.Errorf("there is no free parameter to tune; declare one with solver.Float or the like, or under [params] in %s", contest.FileName)

// FreeParams returns the parameters to search, with their present values as defaults.
func (t *Tuner) FreeParams() (free []tuner.Param, err error) {
	config := &contest.Config{}
	if t.Folder != nil {
		config = t.Folder.Config
	}
	var names []string
	for _, p := range t.Facts.Params {
		names = append(names, p.Name)
		_, fixed := p.ValueIn(t.Set)
		if value, ok := p.ValueIn(slices.Concat(config.Tuned, t.Set)); ok {
			p.Default = value
		}
		if p.Min < p.Max && (slices.Contains(t.Options.Params, p.Name) || len(t.Options.Params) == 0 && !fixed) {
			free = append(free, tuner.Scaled(p, config.Params[p.Name].Log))
		}
	}
	for _, name := range t.Options.Params {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown parameter %q; choose from %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
	if len(free) == 0 {
		return nil, errNoFreeParam
	}
	return free, nil
}
