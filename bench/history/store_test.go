package history

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func sampleStore(t *testing.T, edit func(string) string) Store {
	store := Store{t.TempDir()}
	text, err := os.ReadFile("testdata/v1/base/run.jsonl")
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(store.Folder("base"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(store.Folder("base"), recordName), []byte(edit(string(text))), 0o644))
	return store
}

func TestFormatOneOpensWhole(t *testing.T) {
	run, err := Store{"testdata/v1"}.Load("base")
	require.NoError(t, err)
	require.Equal(t, int64(1798158600), run.Started.Unix())
	require.Equal(t, Run{
		Header{
			Format: 1, Name: "base", Started: run.Started, Minimize: true, Seeds: "0..3", Set: []string{"width=30"},
			Solver: []string{"{source}/solver"}, Env: []string{"YAKI_SET=width=30", "YAKI_STATS=1"}, TimeLimit: 2,
			Fingerprint: "6f1c0d2be8a94477c1d03e55", Commit: "9fceb02d0ae598e95dc970b74767f19372d61af8", Dirty: true,
		},
		[]Case{
			{Seed: 0, Verdict: Accepted, Score: new(-0.5), Seconds: 1.97, MemoryKiB: 4096, Input: "5d41402abc4b2a76b9719d91", Iters: 123456, Features: map[string]string{"N": "50"}},
			{Seed: 1, Verdict: TimeExceeded, Seconds: 2.7, MemoryKiB: 5120, Input: "b10a8db164e0754105b7a99b", Message: "killed after 2.70 s; the limit is 2s"},
			{Seed: 7, Verdict: Accepted, Score: new(0.0), Seconds: 1.96, MemoryKiB: 4100, Input: "7d793037a0760186574b0282", Raced: true},
		},
	}, run)
}

func TestATornLastLineIsDroppedAndWrittenOver(t *testing.T) {
	for cut := 1; cut < 100; cut += 7 {
		store := sampleStore(t, func(text string) string { return text[:len(text)-cut] })
		journal, err := store.Open("base")
		require.NoError(t, err)
		require.Len(t, journal.Lines, 2)
		require.NoError(t, journal.Append(Case{Seed: 1, Verdict: WrongAnswer}))
		require.NoError(t, journal.Close())
		run, err := store.Load("base")
		require.NoError(t, err)
		require.Equal(t, []Case{journal.Lines[0], {Seed: 1, Verdict: WrongAnswer}}, run.Cases)
	}
}

func TestUnreadableRunsAreNamedAndLeftAlone(t *testing.T) {
	for want, change := range map[string][2]string{
		"format 4, from a newer yaki": {`"format":1`, `"format":4`},
		"run.jsonl:3 is damaged":      {`"score":-0.5`, `"score":`},
		"run.jsonl:2 is damaged":      {`"TLE"`, `"AC"`},
	} {
		store := sampleStore(t, func(text string) string { return strings.Replace(text, change[0], change[1], 1) })
		_, err := store.Open("base")
		require.ErrorContains(t, err, want)
		var skipped error
		runs := store.Skim(func(err error) { skipped = err }).Runs
		require.Empty(t, runs)
		require.ErrorContains(t, skipped, want)
		require.NoError(t, store.Remove("base"))
	}
}

func TestARunningRunIsHeld(t *testing.T) {
	store := sampleStore(t, func(text string) string { return text })
	journal, err := store.Open("base")
	require.NoError(t, err)
	_, err = store.Open("base")
	require.ErrorContains(t, err, "is running")
	require.ErrorContains(t, store.Remove("base"), "is running")
	require.NoError(t, journal.Close())
	require.NoError(t, store.Remove("base"))
}

func TestAnyNameStaysInsideTheStore(t *testing.T) {
	store, folders := Store{"runs"}, map[string]bool{}
	names := []string{"..", ".", "../x", "a/b", "a%2Fb", `a\b`, "c:", "焼き", "<b>"}
	for _, name := range names {
		require.Equal(t, "runs", filepath.Dir(store.Folder(name)), name)
		folders[store.Folder(name)] = true
	}
	require.Len(t, folders, len(names))
}
