package history

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

func TestSkimmingAgreesWithReading(t *testing.T) {
	r, store := solver.NewRand(1), Store{t.TempDir()}
	const runs = 30
	for i := range runs {
		header := Header{Name: fmt.Sprint("run", i), Started: time.Unix(int64(i), 0)}
		require.NoError(t, store.Create(header, nil))
		journal, err := store.Open(header.Name)
		require.NoError(t, err)
		for _, seed := range r.Perm(20) {
			c := Case{Seed: uint64(seed), Verdict: WrongAnswer, Seconds: r.Float64(), Input: Hash([]byte{byte(seed)}), Message: `a,"score":1}`}
			if r.Bool() {
				c.Verdict, c.Score = Accepted, new(r.Normal()*math.Pow(10, float64(r.Range(-30, 30))))
			}
			if i%3 == 0 { // some seeds are run twice
				c.Seed /= 2
			}
			require.NoError(t, journal.Append(c))
		}
		require.NoError(t, journal.Close())
	}
	requireSkimAgrees(t, store, runs)
	requireSkimAgrees(t, store, runs) // now from the summaries

	journal, err := store.Open("run1")
	require.NoError(t, err)
	require.NoError(t, journal.Append(Case{Seed: 99, Verdict: Accepted, Score: new(5.0), Input: "late"}))
	require.NoError(t, journal.Close())
	require.NoError(t, os.WriteFile(filepath.Join(store.Folder("run2"), summaryName), []byte("damaged"), 0o644))
	requireSkimAgrees(t, store, runs)
}

func requireSkimAgrees(t *testing.T, store Store, runs int) {
	all := store.Skim(func(err error) { t.Error(err) })
	require.Len(t, all.Runs, runs)
	for _, skimmed := range all.Runs {
		whole, err := store.Load(skimmed.Name)
		require.NoError(t, err)
		var want []Case
		for _, c := range whole.Cases {
			want = append(want, Case{Input: c.Input, Score: c.Score, Seconds: float64(float32(c.Seconds))})
		}
		require.ElementsMatch(t, want, all.Cases(skimmed, nil))
	}
}
