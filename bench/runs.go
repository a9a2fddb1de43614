package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/yakidir"
)

// Summary is a stored run, measured against all the others.
type Summary struct {
	stats.Standing
	Started time.Time `json:"started"`
	// Planned is how many inputs the run has been given, and Finished how many of them have all their repeats.
	Planned  int      `json:"planned"`
	Finished int      `json:"finished"`
	Set      []string `json:"set"`
	Note     string   `json:"note,omitempty"`
	Commit   string   `json:"commit"`
	// Dirty is set when tracked files differed from the commit.
	Dirty bool `json:"dirty"`
	// Folder holds the run's out, log, vis and source folders.
	Folder string `json:"folder"`
}

// archive is a folder's history, seen by today's yaki.toml.
type archive struct {
	history.Skimmed
	store history.Store
	// config is nil if the folder has no yaki.toml that can be read. Each run then keeps its own objective.
	config *contest.Config
	folder *runner.Folder
	fields map[string]*stats.Field
}

func openArchive(dir string, observer observe.Observer) *archive {
	a := &archive{store: history.In(dir), fields: map[string]*stats.Field{}}
	a.Skimmed = a.store.Skim(func(err error) { observer.Notice("warning: a run is left out: %v", err) })
	if config, err := contest.Load(dir); err == nil {
		a.config = config
	}
	a.folder = runner.At(cmp.Or(a.config, contest.Default(dir)))
	changed := 0
	for i := range a.Runs {
		if a.correct(&a.Runs[i].Header) {
			changed++
		}
	}
	if changed > 0 {
		observer.Notice("the objective in %s is now %q, and it holds for the %d runs that were made under the other", contest.FileName, a.config.Objective, changed)
	}
	return a
}

// configOf returns the yaki.toml that speaks of a run's scores, or nil. A built-in problem has none.
func (a *archive) configOf(run history.Header) *contest.Config {
	if run.Problem != "" {
		return nil
	}
	return a.config
}

// scale is that of some runs' ranking, and of their comparisons unless those ask for another scoring. Their order does not matter.
func (a *archive) scale(runs ...history.Run) stats.Scale {
	var config *contest.Config
	areEntrants := true
	for _, run := range runs {
		config = cmp.Or(config, a.configOf(run.Header))
		areEntrants = areEntrants && run.Entrant != nil
	}
	if areEntrants {
		return stats.ScaleOf(config).ForBenchmark()
	}
	return stats.ScaleOf(config)
}

// correct gives a run today's objective, and reports whether that is another.
func (a *archive) correct(header *history.Header) bool {
	if config := a.configOf(*header); config == nil || header.Minimize == config.Minimizes() {
		return false
	}
	header.Minimize = !header.Minimize
	return true
}

// field returns the scores that a run is measured against.
func (a *archive) field(run history.Header) *stats.Field {
	key := fmt.Sprint(run.Minimize, run.Parts[history.ScorerPart], run.Parts[history.TesterPart])
	if a.fields[key] == nil {
		a.fields[key] = stats.FieldOf(a.Skimmed, run)
		a.fields[key].Scale = stats.ScaleOf(a.configOf(run))
	}
	return a.fields[key]
}

// requireObjective fails if it is not known which of a run's scores is the better.
func (a *archive) requireObjective(run history.Header) error {
	if a.configOf(run) == nil {
		return nil
	}
	return a.config.RequireObjective()
}

func (a *archive) warnOfObjective(observer observe.Observer) {
	if err := a.requireObjective(history.Header{}); err != nil {
		observer.Notice("warning: relative scores may be reversed: %v", err)
	}
}

// warnOfReversal reports two runs that the objective ranks otherwise than their solver would.
func warnOfReversal(a, b history.Run, observer observe.Observer) {
	if reversal := stats.Reversal(stats.Pairs(a.Cases, b.Cases), b.Minimize); reversal != "" {
		observer.Notice("warning: between %q and %q, %s; look at the objective in %s, and at the sign of your score", a.Name, b.Name, reversal, contest.FileName)
	}
}

// load reads runs whole.
func (a *archive) load(names ...string) (runs []history.Run, err error) {
	for _, name := range names {
		run, err := a.store.Load(name)
		if err != nil {
			return nil, err
		}
		a.correct(&run.Header)
		runs = append(runs, run)
	}
	return runs, nil
}

func (a *archive) headersWhere(wanted func(run history.Header) bool) (headers []history.Header) {
	for _, run := range a.Runs {
		if wanted(run.Header) {
			headers = append(headers, run.Header)
		}
	}
	return headers
}

func (a *archive) entrantsOf(benchmark string) []history.Header {
	return a.headersWhere(func(run history.Header) bool { return run.IsOf(benchmark) })
}

// standalone returns the runs that are part of no benchmark.
func (a *archive) standalone() []history.Header {
	return a.headersWhere(func(run history.Header) bool { return run.Entrant == nil })
}

func namesOf(runs []history.Header) (names []string) {
	for _, run := range runs {
		names = append(names, run.Name)
	}
	return names
}

// expand puts the names of a benchmark's runs in the place of its own.
func (a *archive) expand(names []string) (expanded []string) {
	for _, name := range names {
		if entrants := a.entrantsOf(name); len(entrants) > 0 {
			expanded = append(expanded, namesOf(entrants)...)
		} else {
			expanded = append(expanded, name)
		}
	}
	return expanded
}

func (a *archive) summarise(run history.Run, standing stats.Standing) Summary {
	finished := 0
	for _, c := range run.Cases {
		if len(c.Tries()) >= run.Repeats {
			finished++
		}
	}
	return Summary{
		Standing: standing, Started: run.Started, Planned: run.PlannedCases(), Finished: finished, Set: append([]string{}, run.Set...),
		Note: run.Note, Commit: run.Commit, Dirty: run.Dirty, Folder: a.store.Folder(run.Name),
	}
}

// Runs returns the named runs of a contest folder, or with no names all of them,
// oldest first.
func Runs(dir string, observer observe.Observer, names ...string) ([]Summary, error) {
	a := openArchive(dir, observer)
	a.warnOfObjective(observer)
	if len(names) == 0 {
		names = namesOf(a.headersWhere(func(history.Header) bool { return true }))
	}
	summaries := []Summary{}
	for _, name := range names {
		runs, err := a.load(name)
		if err != nil {
			return nil, err
		}
		summaries = append(summaries, a.summarise(runs[0], a.field(runs[0].Header).Standing(runs[0])))
	}
	return summaries, nil
}

// Overview is Runs for all runs, without their cases, memory or speed. It is quick for a long history.
func Overview(dir string, observer observe.Observer) (summaries []Summary, err error) {
	a := openArchive(dir, observer)
	a.warnOfObjective(observer)
	var run history.Run
	for _, skimmed := range a.Runs {
		run = history.Run{Header: skimmed.Header, Cases: a.Cases(skimmed, run.Cases[:0])}
		summary := a.summarise(run, a.field(run.Header).Totals(run))
		summary.Finished, summary.Gap = skimmed.Tries/run.TriesEach(), nil // a brief has no name, and no tries
		summaries = append(summaries, summary)
	}
	return summaries, nil
}

// Remove deletes runs and benchmarks, with the files and any best scores that they alone have.
func Remove(ctx context.Context, dir string, names ...string) error {
	own, store := yakidir.Of(dir), history.In(dir)
	if _, missing := os.Stat(store.Dir); missing != nil {
		return store.Remove(names[0]) // which says that there are none
	}
	// A run that is being made has no record yet, and would pass for remains.
	return own.Exclusively(ctx, func() (err error) {
		for _, name := range openArchive(dir, observe.Observer{}).expand(names) {
			err = errors.Join(err, store.Remove(name))
		}
		program.OpenStore(own).Prune(0)
		return err
	})
}
