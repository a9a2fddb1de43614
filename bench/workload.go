package bench

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/yaki/yaki/bench/cluster"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/stats"
)

const (
	// maxDialoguesBytes bounds the dialogues of one run.
	maxDialoguesBytes = 256 << 20
	// maxTapesBytes bounds its tapes, which nearly every case has.
	maxTapesBytes = 32 << 20
)

// workload is stored runs that take further tries on the same inputs. A run, a race and a benchmark are each one.
type workload struct {
	folder *runner.Folder
	store  history.Store
	runs   []*openRun
	// stages has one for each different program.
	stages []*runner.Stage
}

// openRun is a stored run that this process holds.
type openRun struct {
	*history.Journal[history.Case]
	stage *runner.Stage
	// tries has those that it had when it was opened, by the name of their input.
	tries map[string][]history.Case
}

// open takes hold of a run, and lays out its program. It needs the folder's lock.
func (w *workload) open(ctx context.Context, name string) (*openRun, error) {
	journal, err := w.store.Open(name)
	if err != nil {
		return nil, err
	}
	run := &openRun{Journal: journal, tries: map[string][]history.Case{}}
	for _, c := range journal.Lines {
		run.tries[c.Name()] = c.Tries()
	}
	if run.stage, err = w.stageFor(ctx, history.Run{Header: journal.Header, Cases: journal.Lines}); err != nil {
		return nil, errors.Join(err, journal.Close())
	}
	w.runs = append(w.runs, run)
	return run, nil
}

func (w *workload) stageFor(ctx context.Context, run history.Run) (*runner.Stage, error) {
	for _, other := range w.runs {
		isSame := other.Fingerprint == run.Fingerprint && other.Tools == run.Tools && reflect.DeepEqual(other.Mark, run.Mark)
		if isSame && !other.stage.Program.Unlisted {
			return other.stage, nil
		}
	}
	stage, err := w.folder.Restage(ctx, w.store, run)
	if err == nil {
		w.stages = append(w.stages, stage)
	}
	return stage, err
}

// pin stores inputs with every run. It needs the folder's lock.
func (w *workload) pin(inputs []runner.Input) error {
	for _, run := range w.runs {
		if err := w.folder.Pin(inputs, w.store.Folder(run.Name)); err != nil {
			return err
		}
	}
	return nil
}

// owed returns the tries that the runs lack on some inputs, each with its run's Index, and those that they have.
// The runs take turns, so that a slow spell of the machine falls on all alike, and none always goes first.
func (w *workload) owed(inputs []runner.Input) (jobs []runner.Job, finished [][]history.Case) {
	finished = make([][]history.Case, len(w.runs))
	listings, mostRepeats, outdated := make([]map[string]history.Listing, len(w.runs)), 1, 0
	for i, run := range w.runs {
		listings[i], mostRepeats = run.Listings(), max(mostRepeats, run.Repeats)
	}
	for turn := range len(inputs) * mostRepeats {
		input, repeat := inputs[turn/mostRepeats], turn%mostRepeats
		name := input.Case().Name()
		for offset := range w.runs {
			i := (turn + offset) % len(w.runs)
			run, terms := w.runs[i], listings[i][name].Terms
			if repeat >= run.TriesEach() {
				continue
			}
			try, isTried := run.try(name, repeat)
			if isTried && try.Input == input.Hash && try.Terms.Equal(terms) {
				finished[i] = append(finished[i], try)
				continue
			} else if isTried {
				outdated++
			}
			job := run.stage.JobOf(w.store, run.Header, input, terms, repeat)
			job.Index = i
			jobs = append(jobs, job)
		}
	}
	if outdated > 0 {
		w.folder.Notice("some inputs have changed, so %d of the stored results are made anew", outdated)
	}
	return jobs, finished
}

func (r *openRun) try(name string, repeat int) (try history.Case, found bool) {
	at := slices.IndexFunc(r.tries[name], func(try history.Case) bool { return try.Repeat == repeat })
	if at < 0 {
		return try, false
	}
	return r.tries[name][at], true
}

// executor returns what judges the runs' jobs, and the function that ends it.
func (w *workload) executor(ctx context.Context, machines cluster.Machines, workers int) (runner.Executor, func(), error) {
	executor, end, err := machines.Executor(ctx, w.folder, workers, w.stages...)
	return runner.Careful{Executor: executor, Folder: w.folder}, end, err
}

// record adds a job's result to its run.
func (w *workload) record(job runner.Job, try history.Case) error {
	run := w.runs[job.Index]
	if run.Entrant == nil { // a benchmark shows which parameters each algorithm has no use for
		try.Unread = nil
	}
	return run.Append(try)
}

// trim bounds the files of a run that only a replay needs. Those of the tries that are worst in a field stay.
func (w *workload) trim(run history.Run, field *stats.Field) error {
	var tries []history.Case
	for _, c := range run.Cases {
		tries = append(tries, c.Tries()...)
	}
	slices.SortStableFunc(tries, func(a, b history.Case) int { return cmp.Compare(field.Relative(a), field.Relative(b)) })
	return errors.Join(w.store.Trim(run.Name, history.Dialogue, tries, maxDialoguesBytes), w.store.Trim(run.Name, history.Tape, tries, maxTapesBytes))
}

// close lets go of the runs. It may be called again.
func (w *workload) close() (err error) {
	for _, stage := range w.stages {
		stage.Close()
	}
	for _, run := range w.runs {
		err = errors.Join(err, run.Close())
	}
	w.runs, w.stages = nil, nil
	return err
}

// abandon is close for work that could not begin. It deletes the runs that have no result.
func (w *workload) abandon() error {
	var empty []string
	for _, run := range w.runs {
		if len(run.Lines) == 0 {
			empty = append(empty, run.Name)
		}
	}
	err := w.close()
	for _, name := range empty {
		err = errors.Join(err, w.store.Remove(name))
	}
	return err
}
