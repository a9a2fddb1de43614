package bench

import (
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
	// Planned is how many seeds the run was started with, and Finished how many cases it has.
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
		a.config, a.folder = config, runner.At(config)
	}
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

// correct gives a run today's objective, and reports whether that is another.
func (a *archive) correct(header *history.Header) bool {
	if a.config == nil || header.Minimize == (a.config.Objective == "min") {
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
	}
	return a.fields[key]
}

// requireObjective fails if it is not known which of two scores is the better.
func (a *archive) requireObjective() error {
	if a.config == nil {
		return nil
	}
	return a.config.RequireObjective()
}

func (a *archive) warnOfObjective(observer observe.Observer) {
	if err := a.requireObjective(); err != nil {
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

func (a *archive) names() (names []string) {
	for _, run := range a.Runs {
		names = append(names, run.Name)
	}
	return names
}

func (a *archive) summarise(run history.Run, standing stats.Standing) Summary {
	return Summary{
		Standing: standing, Started: run.Started, Planned: len(seedsOf(run.Header)), Finished: len(run.Cases), Set: append([]string{}, run.Set...),
		Note: run.Note, Commit: run.Commit, Dirty: run.Dirty, Folder: a.store.Folder(run.Name),
	}
}

// Runs returns the named runs of a contest folder, or with no names all of them,
// oldest first.
func Runs(dir string, observer observe.Observer, names ...string) ([]Summary, error) {
	a := openArchive(dir, observer)
	a.warnOfObjective(observer)
	if len(names) == 0 {
		names = a.names()
	}
	summaries := []Summary{}
	for _, name := range names {
		runs, err := a.load(name)
		if err != nil {
			return nil, err
		}
		summaries = append(summaries, a.summarise(runs[0], a.field(runs[0].Header).Standing(runs[0], nil)))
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
		summaries = append(summaries, a.summarise(run, a.field(run.Header).Totals(run, nil)))
	}
	return summaries, nil
}

// Remove deletes runs, with the files and any best scores that they alone have.
func Remove(ctx context.Context, dir string, names ...string) error {
	own, store := yakidir.Of(dir), history.In(dir)
	if _, missing := os.Stat(store.Dir); missing != nil {
		return store.Remove(names[0]) // which says that there are none
	}
	// A run that is being made has no record yet, and would pass for remains.
	return own.Exclusively(ctx, func() (err error) {
		for _, name := range names {
			err = errors.Join(err, store.Remove(name))
		}
		program.OpenStore(own).Prune(0)
		return err
	})
}
