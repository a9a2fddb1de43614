package rating

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATableRatesOnlyThoseThatHavePlayedAndClaimsOnlyASureLead(t *testing.T) {
	table := Table{Players: []Standing{
		{Name: "a", Elo: new(50.0), Margin: new(40.0), Games: 20, Points: 0.65},
		{Name: "b", Elo: new(-50.0), Margin: new(40.0), Games: 20, Points: 0.35},
		{Name: "idle"},
	}}
	assert.Equal(t, []string{"1", "a", "+50", "±40", "20", "65.0%"}, table.Rows()[1][:6])
	assert.Equal(t, []string{"", "idle", "not rated"}, table.Rows()[3][:3])
	assert.Equal(t, "a leads b by 100 Elo, and the lead is real.", table.Headline())
	table.Players[1].Margin = new(70.0)
	assert.Equal(t, "a leads b by 100 Elo, which more games must confirm.", table.Headline())
}

func TestALeadIsClearOnlyIfItsWholeIntervalIs(t *testing.T) {
	for score, want := range map[Score][2]bool{
		{Points: 1, Low: 0.6, High: 1}:     {true, false},
		{Points: 0.6, Low: 0.4, High: 0.8}: {false, false},
		{Points: 0.4, Low: 0.2, High: 0.6}: {false, false},
		{Points: 0, Low: 0, High: 0.4}:     {false, true},
	} {
		assert.Equal(t, want, [2]bool{score.Lead().IsAhead(), score.Lead().IsBehind()}, score)
	}
}
