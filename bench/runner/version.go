package runner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
)

// Version is the folder's solver as it is now, with some settings.
type Version struct {
	history.Header
	snapshot history.Snapshot
}

// Current describes the solver that was just built.
func (f *Folder) Current(ctx context.Context, settings Settings) (Version, error) {
	order, err := f.Order(ctx, settings)
	if err != nil {
		return Version{}, err
	}
	env := order.Environ()
	words, makeup := f.freeze(ctx)
	v := Version{Header: history.Header{
		Started: time.Now(), Minimize: f.Config.Objective == "min", Set: slices.Concat(f.Config.Tuned, settings.Set),
		Solver: words, Env: env, TimeLimit: max(f.Config.TimeLimit.Duration, settings.Time).Seconds(),
	}}
	if settings.Repeats > 1 {
		v.Repeats = settings.Repeats
		env = append(slices.Clone(env), fmt.Sprint("repeats ", v.Repeats)) // for the hashes
	}
	if v.snapshot, err = history.Survey(makeup); err != nil {
		return v, err
	}
	if len(v.snapshot.AtHome) > 0 {
		f.Notice("warning: the source names %s, which stays at home, so a run sees any change to it and workers lack it; to store it, list it under files in %s",
			strings.Join(v.snapshot.AtHome, ", "), contest.FileName)
	}
	var command string
	var fingerprintErr, partsErr error
	var hashing sync.WaitGroup
	hashing.Go(func() { v.Fingerprint, fingerprintErr = v.snapshot.Fingerprint(env...) })
	hashing.Go(func() { v.Parts, partsErr = v.snapshot.Parts() })
	hashing.Go(func() { command = f.HashCommand(words) })
	v.Commit, v.Dirty = f.commit(ctx)
	hashing.Wait()
	if err := cmp.Or(fingerprintErr, partsErr); err != nil {
		return v, err
	}
	v.Parts[history.SettingsPart], v.Parts[history.CommandPart] = history.Hash(fmt.Appendf(nil, "%q", env)), command
	maps.Copy(v.Parts, f.JudgingParts())
	return v, ctx.Err()
}

func (f *Folder) commit(ctx context.Context) (hash string, dirty bool) {
	hash = f.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	return hash, hash != "" && f.git(ctx, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no", ".") != ""
}

// Save stores the version as a run with no cases yet.
func (v Version) Save(store history.Store) error {
	return store.Create(v.Header, func(source string) error { return store.Freeze(v.snapshot, source) })
}

// JudgingParts hashes the tools that give scores, as FindTools has pinned them.
func (f *Folder) JudgingParts() map[string]string {
	scorer := f.Config.Scorer
	if len(scorer) > 1 && scorer[1] == "score" && strings.TrimSuffix(filepath.Base(scorer[0]), ".exe") == "yaki" {
		scorer = scorer[1:] // a built-in problem scores alike in every version
	}
	return map[string]string{history.ScorerPart: f.HashCommand(scorer), history.TesterPart: f.HashCommand(f.Config.Tester)}
}

// HashCommand covers the words, with the content of each that names a file in place of its path. So it
// does not change when the folder moves.
func (f *Folder) HashCommand(words contest.Command) string {
	var contents []string
	for _, word := range words {
		paths, _ := filepath.Glob(filepath.Join(f.Config.Path(word), "*.go")) // as for go run
		if info, err := os.Stat(f.Config.Path(word)); err == nil && info.Mode().IsRegular() && !IsPicture(word) {
			paths = []string{f.Config.Path(word)}
		}
		if len(paths) == 0 {
			contents = append(contents, word)
		}
		for _, path := range paths {
			hash, _ := history.HashFile(path) // running it reports what cannot be read
			contents = append(contents, hash)
		}
	}
	return history.Hash(fmt.Appendf(nil, "%q", contents))
}
