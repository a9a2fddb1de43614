package rating

import (
	"fmt"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/process"
)

// Standing is a player's line in a league's table.
type Standing struct {
	Name string `json:"name"`
	// Elo is the lead over the mean of the players that have played, and Margin the radius of its 95% interval.
	// Both are nil for a player with no games.
	Elo    *float64 `json:"elo"`
	Margin *float64 `json:"margin"`
	Games  int      `json:"games"`
	// Points is its share of the points against those that it met.
	Points   float64        `json:"points"`
	Forfeits int            `json:"forfeits"`
	Timing   process.Timing `json:"timing"`
}

func (s Standing) isRated() bool { return s.Elo != nil && s.Margin != nil }

// Table is a league's result, with the best player first and those with no games last.
type Table struct {
	Players []Standing `json:"players"`
	Games   int        `json:"games"`
	// Name is that of the games that were stored last.
	Name string `json:"name,omitempty"`
	// Repeated counts the games of rounds that repeat an earlier one move for move. They are no evidence.
	Repeated int `json:"repeated"`
}

// Rows returns the table as both the terminal and the report show it.
func (t Table) Rows() layout.Table {
	rows := layout.Table{{"#", "<player", "Elo", "95% interval", "games", "points", "forfeits", "longest turn", "late turns"}}
	for i, s := range t.Players {
		if !s.isRated() {
			rows.Add("", s.Name, "not rated", "", "0", "", "", "", "")
			continue
		}
		rows.Add(fmt.Sprint(i+1), s.Name, eloText(s.Elo, ""), fmt.Sprintf("±%.0f", *s.Margin), layout.Rounded(float64(s.Games), 1),
			layout.Percent(s.Points), layout.NonZero(s.Forfeits), layout.Millis(s.Timing.Longest), layout.NonZero(s.Timing.Late))
	}
	return rows.WithoutEmptyColumns()
}

// HasLeader reports whether the first two players are rated, as they are after any game.
func (t Table) HasLeader() bool {
	return len(t.Players) > 1 && t.Players[0].isRated() && t.Players[1].isRated()
}

// Headline says who leads, and how surely. The table must have a leader.
func (t Table) Headline() string {
	first, second := t.Players[0], t.Players[1]
	lead := *first.Elo - *second.Elo
	// The sum of two margins is a safe one for their difference, however the two ratings go together.
	if lead > *first.Margin+*second.Margin {
		return fmt.Sprintf("%s leads %s by %.0f Elo, and the lead is real.", first.Name, second.Name, lead)
	}
	return fmt.Sprintf("%s leads %s by %.0f Elo, which more games must confirm.", first.Name, second.Name, lead)
}
