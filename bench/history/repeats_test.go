package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/rounding"
)

func tried(instance string, repeat int, score float64) Case {
	return Case{Instance: instance, Input: "same", Repeat: repeat, Verdict: Accepted, Score: &score}
}

func TestLinesAreGatheredIntoCasesInTheirNaturalOrder(t *testing.T) {
	cases := Gather([]Case{tried("G14", 1, 30), tried("G2", 0, 1), tried("G14", 0, 99), {Seed: 7}, tried("G14", 0, 10)})
	require.Len(t, cases, 3)
	assert.Equal(t, []string{"7", "G2", "G14"}, []string{cases[0].Name(), cases[1].Name(), cases[2].Name()})
	assert.Equal(t, []*float64{new(10.0), new(30.0)}, cases[2].Repeats)
	assert.Equal(t, []Case{tried("G14", 0, 10), tried("G14", 1, 30)}, cases[2].Tries())
	assert.Equal(t, []Case{tried("G2", 0, 1)}, cases[1].Tries())
}

func TestOnlyTheTriesLikeTheLatestCount(t *testing.T) {
	edited, retargeted := tried("a", 1, 5), tried("a", 1, 5)
	edited.Input, retargeted.Terms.Target = "other", new(0.0)
	for _, latest := range []Case{edited, retargeted} {
		assert.Equal(t, []Case{latest}, Gather([]Case{tried("a", 0, 1), tried("a", 2, 2), latest}))
	}
}

func TestACaseIsShownByItsFirstFailureOrItsBestTry(t *testing.T) {
	tries := []Case{tried("a", 0, 5), tried("a", 1, 9), tried("a", 2, 1), tried("a", 3, 9)}
	assert.Equal(t, []int{1, 2}, []int{Merge(tries).Foremost(false).Repeat, Merge(tries).Foremost(true).Repeat})
	failing := Merge(append(tries, Case{Repeat: 4}, Case{Repeat: 5}))
	best, found := failing.BestTry(false)
	assert.Equal(t, []any{4, 1, true}, []any{failing.Foremost(false).Repeat, best.Repeat, found})
	_, found = Case{}.BestTry(false)
	assert.False(t, found)
}

func TestALineWithAllItsRepeatsOpensWholeAndTakesMore(t *testing.T) {
	whole := Case{Seed: 3, Verdict: Accepted, Score: new(2.0), Seconds: 1, Iters: 10, Repeats: []*float64{new(1.0), new(3.0)}}
	read := Gather([]Case{whole})[0]
	assert.Equal(t, 0, read.Foremost(false).Repeat, "only the first has files")
	read.tries = nil
	assert.Equal(t, whole, read)
	assert.Equal(t, new(4.0), Gather([]Case{whole, {Seed: 3, Repeat: 2, Verdict: Accepted, Score: new(8.0)}})[0].Score)

	failed := Gather([]Case{{Verdict: TimeExceeded, Message: "late", Repeats: []*float64{new(1.0), nil}}})[0]
	assert.Equal(t, []string{TimeExceeded, "late", Accepted}, []string{failed.Verdict, failed.Message, failed.Tries()[0].Verdict})
}

func TestAnAmendedHeaderKeepsTheLinesAndReachesTheSummary(t *testing.T) {
	store := Store{t.TempDir()}
	require.NoError(t, store.Create(Header{Name: "a"}, nil))
	journal, err := store.Open("a")
	require.NoError(t, err)
	require.NoError(t, journal.Append(tried("x", 0, 1)))
	amended := Header{Format: Format, Name: "a", Repeats: 2, Listed: []Listing{{Name: "x", Best: &rounding.Number{Value: 0.0}}}}
	require.NoError(t, journal.Amend(amended))
	require.NoError(t, journal.Append(tried("x", 1, 3)))
	require.NoError(t, journal.Close())
	for range 2 { // the second time from the cache
		skimmed := store.Skim(func(err error) { t.Error(err) }).Runs[0]
		assert.Equal(t, []any{amended, 2, 2.0}, []any{skimmed.Header, skimmed.Tries, skimmed.Briefs[0].Score})
	}
}
