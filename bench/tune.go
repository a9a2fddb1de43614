package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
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
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

const (
	defaultTrials, maxTrials = 60, 10_000
	defaultRound             = 8
	tuningSeedCount          = 20
)

// TuneOptions configures a tuning.
type TuneOptions struct {
	// Problem names a built-in problem. Empty means the solver in Dir.
	Problem, Dir string
	// Params names the parameters to search. Empty means all that Set leaves free.
	Params []string
	// Set holds name=value. It fixes a parameter, or starts one that Params names.
	Set []string
	// Seeds are the cases to tune on. The default is twenty.
	Seeds []uint64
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
	Jobs int
	// By names a feature of the input. Each class of its values then gets its own tuning.
	By string
	// Fresh forgets the runs of an earlier tuning of the same solver.
	Fresh bool
	// Apply stores the best values in the folder's tuned.toml.
	Apply bool
	cluster.Machines
	observe.Observer
}

// Tuning is what a tuning found.
type Tuning struct {
	// With TuneOptions.By, the outcome is that of the first class.
	tuner.Outcome
	Classes []ClassTuning `json:"classes,omitempty"`
	// Strides holds the settings that are stored beside tuned temperatures.
	Strides []string `json:"strides,omitempty"`
	// LeadsPilots says that the winner is temperatures alone, and scored more than the pilots that it would replace.
	LeadsPilots bool `json:"leads_pilots,omitempty"`
	// Page is the HTML report.
	Page []byte `json:"-"`
}

func (t Tuning) onPage() (tunings []page.Tuning) {
	for _, class := range t.Classes {
		tunings = append(tunings, page.Tuning{Class: class.Label, Outcome: class.Outcome})
	}
	if len(tunings) == 0 {
		return []page.Tuning{{Outcome: t.Outcome}}
	}
	return tunings
}

// OpenTuner builds the solver that is to be tuned. The caller must close it.
func OpenTuner(ctx context.Context, options TuneOptions) (_ *Tuner, err error) {
	if err := options.validate(); err != nil {
		return nil, usage.Mistake(err)
	}
	if options.Limit > 0 {
		options.Trials = cmp.Or(options.Trials, maxTrials)
	}
	if options.Problem != "" && options.Iters <= 0 {
		options.Time = cmp.Or(options.Time, benchTime)
	}
	options.Round = cmp.Or(options.Round, defaultRound)
	if options.Jobs, err = runner.Jobs(options.Observer, options.Jobs, configuredJobs(options.Problem, options.Dir)); err != nil {
		return nil, err
	}
	t := &Tuner{TuneOptions: options, started: time.Now()}
	t.base = runner.Settings{Set: options.Set, Budget: options.Budget}
	t.subject, err = subject.Open(ctx, subject.Options{Problem: t.Problem, Dir: t.Dir, Workers: t.Jobs, Observer: t.Observer})
	if err != nil {
		return nil, err
	}
	t.Facts = t.subject.Facts()
	return t, nil
}

func (o TuneOptions) validate() error {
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
func Tune(ctx context.Context, t *Tuner) (result Tuning, err error) {
	t.Trials = cmp.Or(t.Trials, defaultTrials)
	if t.journal, err = t.subject.Hold(ctx, t.base, "tune", t.Fresh); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, t.journal.Close()) }()
	t.findsTemperatures = t.takeTemperaturesParam()
	if t.findsTemperatures && t.By != "" {
		return result, usage.Mistake(errors.New("temperatures follow the scale of each input by themselves, so --by cannot tune them"))
	}
	if !t.findsTemperatures || len(t.TuneOptions.Params) > 0 {
		if t.params, err = t.FreeParams(); err != nil {
			return result, usage.Mistake(err)
		}
	}
	if folder, ok := t.subject.(*subject.Folder); ok {
		var end func()
		if folder.Executor, end, err = t.Executor(ctx, t.Folder, t.Jobs, t.Observer, t.journal.Header); err != nil {
			return result, err
		}
		defer end()
	}
	return t.search(ctx)
}

// Finish draws a tuning that has succeeded, and stores it.
func (t *Tuner) Finish(ctx context.Context, result Tuning, err error) (Tuning, error) {
	if ctx.Err() != nil {
		return result, errors.New("interrupted; the same command goes on from here")
	} else if err != nil {
		return result, err
	}
	result.Page, err = page.Render(page.Content{Title: cmp.Or(t.Problem, "Your solver"), Field: stats.NewField(t.Minimize), Tunings: result.onPage()})
	if t.Folder != nil && err == nil {
		text, _ := json.Marshal(result) // Render has encoded it already
		err = safefile.Write(lastTuningFile(t.Folder.Config.Dir), text)
		if err == nil && t.Apply {
			err = result.apply(t.Folder.Config)
		}
	}
	return result, err
}

func (t *Tuner) search(ctx context.Context) (result Tuning, err error) {
	t.known = map[string]history.Case{}
	for _, c := range t.journal.Cases {
		t.known[c.Label] = c
	}
	if len(t.known) > 0 {
		t.Notice("%d runs of this solver are on record and need not be repeated; --fresh forgets them", len(t.known))
	}
	if t.By != "" {
		return t.byClass(ctx)
	}
	seen, unseen, err := t.splitInputs(ctx)
	if err == nil {
		result.Outcome, err = t.run(ctx, seen, unseen)
	}
	if err == nil && t.findsTemperatures {
		c := result.Confirmation
		result.Strides = t.strideSettings()
		result.Set = append(result.Set, result.Strides...)
		result.LeadsPilots = t.replacesPilots() && c.Difference != 0 && c.Difference > 0 != c.Minimize
	}
	return result, err
}

// searched leaves out of an outcome's settings those that were only held fixed, or that the winner never read.
func searched(outcome tuner.Outcome) []string {
	return slices.DeleteFunc(slices.Clone(outcome.Set), func(assignment string) bool {
		name := contest.NameOf(assignment)
		return outcome.Best[name] == nil || slices.Contains(outcome.Unread, name)
	})
}

// Confirmed reports whether the tuning has shown a real gain, in any class. Temperatures need only lead the pilots, which may ruin a case now and then.
func (t Tuning) Confirmed() bool {
	isBetter := func(c ClassTuning) bool { return c.Confirmation.Verdict == stats.Better }
	return t.Confirmation.Verdict == stats.Better || t.LeadsPilots || slices.ContainsFunc(t.Classes, isBetter)
}

// apply stores the values whose gain is confirmed.
func (t Tuning) apply(config *contest.Config) error {
	switch {
	case !t.Confirmed():
		return nil
	case len(t.Classes) == 0:
		return config.SaveTuned(slices.Concat(searched(t.Outcome), t.Strides))
	}
	var classes []trace.Class
	for _, c := range t.Classes {
		if c.Confirmation.Verdict == stats.Better {
			from, below := cmp.Or(c.From, new(math.Inf(-1))), cmp.Or(c.Below, new(math.Inf(1)))
			classes = append(classes, trace.Class{Feature: c.Feature, From: *from, Below: *below, Set: searched(c.Outcome)})
		}
	}
	return config.SaveClasses(classes)
}

// ApplyLastTuning stores the best values of a folder's last tuning in its tuned.toml.
func ApplyLastTuning(dir string) error {
	config, err := contest.Load(dir)
	if err != nil {
		return usage.Mistake(err)
	}
	last, err := lastTuning(dir)
	if last == nil {
		return usage.Mistake(cmp.Or(err, errors.New("no tuning has finished in this folder")))
	}
	if !last.Confirmed() {
		return errors.New("the last tuning confirmed no gain, so nothing is stored")
	}
	return last.apply(config)
}

func configuredJobs(problem, dir string) int {
	if config, err := contest.Load(cmp.Or(dir, ".")); problem == "" && err == nil {
		return config.Jobs
	}
	return 0
}

func lastTuningFile(dir string) string {
	return filepath.Join(subject.TuningStore(dir).Dir, "last.json")
}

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
		if p.Min < p.Max && (slices.Contains(t.TuneOptions.Params, p.Name) || len(t.TuneOptions.Params) == 0 && !fixed) {
			free = append(free, tuner.Scaled(p, config.Params[p.Name].Log))
		}
	}
	for _, name := range t.TuneOptions.Params {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown parameter %q; choose from %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
	if len(free) == 0 {
		return nil, fmt.Errorf("there is no free parameter to tune; declare one with solver.Float or the like, or under [params] in %s", contest.FileName)
	}
	return free, nil
}
