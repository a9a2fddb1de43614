package bench

import (
	"slices"
	"time"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/stats"
)

// Summary is a stored run, measured against all the others.
type Summary struct {
	Standing
	Started time.Time `json:"started"`
	// Planned is how many seeds the run was started with.
	Planned int      `json:"planned"`
	Set     []string `json:"set"`
	Commit  string   `json:"commit"`
	// Dirty is set when tracked files differed from the commit.
	Dirty bool `json:"dirty"`
	// Folder holds the run's out, log, vis and source folders.
	Folder string `json:"folder"`
}

func summarise(store history.Store, run history.Run, field *stats.Field) Summary {
	return Summary{field.Standing(run, nil), run.Started, len(seedsOf(run.Header)), append([]string{}, run.Set...), run.Commit, run.Dirty, store.Folder(run.Name)}
}

// Runs returns the named runs of a contest folder, or with no names all of them,
// oldest first.
func Runs(dir string, observer Observer, names ...string) ([]Summary, error) {
	store := history.In(dir)
	chosen, all, err := loadRuns(store, observer, names)
	if err != nil {
		return nil, err
	}
	fields := map[bool]*stats.Field{false: stats.NewField(false, all...), true: stats.NewField(true, all...)}
	summaries := []Summary{}
	for _, run := range chosen {
		summaries = append(summaries, summarise(store, run, fields[run.Minimize]))
	}
	return summaries, nil
}

func loadRuns(store history.Store, observer Observer, names []string) (chosen, all []history.Run, err error) {
	if all, err = store.All(observer.skipped); err != nil || len(names) == 0 {
		return all, all, err
	}
	for _, name := range names {
		at := slices.IndexFunc(all, func(run history.Run) bool { return run.Name == name })
		if at < 0 { // this says why it is missing, unless only the case of its name differs
			run, err := store.Load(name)
			if err != nil {
				return nil, nil, err
			}
			chosen = append(chosen, run)
		} else {
			chosen = append(chosen, all[at])
		}
	}
	return chosen, all, nil
}

// Remove deletes a run, and with it any best scores that it alone reached.
func Remove(dir, name string) error { return history.In(dir).Remove(name) }
