package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/solver"
)

// BenchmarkLongHistory times whole processes in a folder with 300 runs of 2,000 cases.
func BenchmarkLongHistory(b *testing.B) {
	const runs, cases = 300, 2000
	dir := b.TempDir()
	require.NoError(b, os.WriteFile(filepath.Join(dir, "yaki.toml"), []byte(`solver = "sh -c 'echo Score = 5 >&2'"`+"\ngenerator = \"echo {seed}\"\n"), 0o644))
	store := history.In(dir)
	for run := range runs {
		name := fmt.Sprint("old", run)
		require.NoError(b, store.Create(history.Header{Name: name, Seeds: "0..1999", Started: time.Unix(int64(run), 0)}, nil))
		journal, err := store.Open(name)
		require.NoError(b, err)
		for seed := range uint64(cases) {
			require.NoError(b, journal.Append(history.Case{
				Seed: seed, Verdict: history.Accepted, Score: new(float64(1e8 + solver.Scramble(seed+uint64(run))%1e6)), Seconds: 1.951234, MemoryKiB: 12345,
				Input: history.Hash(fmt.Append(nil, seed, "\n")), Iters: 123456789, Features: map[string]string{"N": fmt.Sprint(seed % 50)},
			}))
		}
		require.NoError(b, journal.Close())
	}
	store.Skim(func(err error) { b.Fatal(err) }) // as each `yaki run` would have, for the runs before it
	for name, line := range map[string]string{"run": "run --seeds 0", "compare": "compare old1 old2", "runs": "runs", "completion": "__complete compare o"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				outcome, err := process.Run(b.Context(), process.Spec{Words: strings.Fields("yaki " + line), Dir: dir})
				require.NoError(b, err)
				require.Empty(b, outcome.Failure)
				b.ReportMetric(float64(outcome.MemoryKiB)/1000, "MB")
			}
		})
	}
}
