package arena

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/tools/arena/games"
	"github.com/yaki/yaki/tools/arena/rounds"
)

func TestAMatchSumsUpItsRoundsForA(t *testing.T) {
	won := games.Played{Ranks: []int{0, 1, 1}, Timings: []process.Timing{{Longest: 1}, {Longest: 2}, {Longest: 3}}}
	forfeited := games.Played{Ranks: []int{1, 0, 0}, Faults: []games.Fault{{Player: 0, Reason: "crash"}}}
	level := games.Played{Ranks: []int{1, 0, 2}, Faults: []games.Fault{{Player: 2, Reason: "time-out"}}}
	var m MatchResult
	m.record(rounds.Round{Seed: 7, Games: []games.Played{won, forfeited, level}})
	m.record(rounds.Round{Seed: 8, Games: []games.Played{won}, PassedOver: "another seed is played"})
	assert.Equal(t, []any{Tally{2, 1, 1}, Tally{Wins: 2}, 1}, []any{m.Tally, m.AsFirst, m.PassedOver})
	assert.Equal(t, []Forfeit{{Game: 2, Seed: 7, Player: "A", Reason: "crash"}, {Game: 3, Seed: 7, Player: "B", Reason: "time-out"}}, m.Forfeits)
	assert.Equal(t, []time.Duration{1, 3}, []time.Duration{m.Timings[0].Longest, m.Timings[1].Longest})
}

func TestATestEndsAMatchWithTheVerdictForTheStronger(t *testing.T) {
	for verdict, players := range map[string][2]string{"H1": {"perfect", "random"}, "H0": {"random", "perfect"}} {
		m, err := Match(t.Context(), noughts, players[0], players[1], MatchOptions{SPRT: &[2]float64{0, 20}})
		require.NoError(t, err)
		assert.Equal(t, verdict, m.Verdict)
		assert.Less(t, m.Games(), 1000)
		assert.Equal(t, verdict == "H1", *m.LLR > 0 && *m.Low > 0)
	}
	m, err := Match(t.Context(), noughts, "random", "random", MatchOptions{})
	require.NoError(t, err)
	assert.Equal(t, []any{defaultGames, ""}, []any{m.Games(), m.Verdict})

	for _, options := range []MatchOptions{{Games: -1}, {Games: maxMatchGames + 1}, {SPRT: &[2]float64{5, 5}}, {SPRT: &[2]float64{0, 2000}}, {SPRT: &[2]float64{-2000, 0}}} {
		_, err := Match(t.Context(), noughts, "random", "random", options)
		assert.True(t, usage.IsMistake(err), options)
	}
}
