package rating

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func inTurn(rounds ...Round) Rounds {
	return func(hear func(Round) error) error {
		for _, r := range rounds {
			if err := hear(r); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestAMatchCountsRepeatsButTakesThemForNoEvidence(t *testing.T) {
	won, lost := Round{Share: 1, Games: 2, Signature: "won"}, Round{Games: 1}
	score, err := Match(inTurn(won, won, lost, lost, won), nil)
	require.NoError(t, err)
	low, high := Sample{Rounds: 3, Games: 4}.Interval(0.75)
	assert.Equal(t, Score{Games: 8, Repeated: 4, Points: 0.75, Low: low, High: high}, score)

	test := GainTest()
	score, err = Match(inTurn(slices.Repeat([]Round{won}, 500)...), test)
	require.NoError(t, err)
	assert.Equal(t, []any{2 * (1 + hopelessRepeats), Unclear}, []any{score.Games, test.Verdict()})

	var mostlyRepeats []Round
	for i := range 200 {
		mostlyRepeats = append(mostlyRepeats, Round{Share: 0.5, Games: 2, Signature: fmt.Sprint(i / 20)})
	}
	score, _ = Match(inTurn(mostlyRepeats...), GainTest())
	assert.Equal(t, 400, score.Games, "only repeats in a row are hopeless")
}

func TestAMatchEndsWithItsTestWhichTakesOnlyWholeRounds(t *testing.T) {
	for r, verdict := range map[Round]string{{Share: 1, Games: 2}: H1, {Games: 2}: H0, {Share: 1, Games: 1, IsCut: true}: Unclear} {
		test := GainTest()
		score, err := Match(inTurn(slices.Repeat([]Round{r}, 100)...), test)
		require.NoError(t, err)
		assert.Equal(t, verdict, test.Verdict())
		assert.Equal(t, verdict == Unclear, score.Games == 100*r.Games)
	}
}

func TestAMatchThatFailsKeepsItsScore(t *testing.T) {
	score, err := Match(func(hear func(Round) error) error { return cmp.Or(hear(Round{Share: 0.25, Games: 2}), io.EOF) }, nil)
	assert.Equal(t, []any{0.25, io.EOF}, []any{score.Points, err})
	score, _ = Match(inTurn(), nil)
	assert.Zero(t, score)
}

func TestElosAndIntervalsHaveTheirKnownValues(t *testing.T) {
	assert.Equal(t, []*float64{nil, new(-190.8), new(0.0), new(190.8), nil}, []*float64{Elo(0), Elo(0.25), Elo(0.5), Elo(0.75), Elo(1)})
	low, high := Sample{Rounds: 5, Games: 10}.Interval(0.8)
	assert.InDeltaSlice(t, []float64{0.490, 0.943}, []float64{low, high}, 0.001)
	var draws, tosses Sample
	for i := range 50 {
		draws.Add(0.5, 2)
		tosses.Add(float64(i%2), 2)
	}
	_, ofDraws := draws.Interval(0.5)
	_, ofTosses := tosses.Interval(0.5)
	assert.InDeltaSlice(t, []float64{0.520, 0.636}, []float64{ofDraws, ofTosses}, 0.001)
}

func TestALeaguePairsThoseThatItKnowsLeastOf(t *testing.T) {
	l := NewLeague(4)
	l.Add(0, 1, 0.5, 1000)
	l.Add(1, 2, 0.5, 1000)
	l.Fit()
	assert.Contains(t, l.MostTelling(2), 3)
	assert.ElementsMatch(t, []int{0, 1, 2, 3}, l.MostTelling(4))
	fresh := NewLeague(4)
	fresh.Fit()
	assert.ElementsMatch(t, []int{0, 1, 2, 3}, append(fresh.MostTelling(2), fresh.MostTelling(2)...))
}
