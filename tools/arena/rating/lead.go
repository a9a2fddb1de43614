package rating

import (
	"fmt"
	"strings"
)

// Lead is what a match has shown of its first player.
type Lead struct {
	// Points is its share, with a draw as a half.
	Points float64 `json:"points"`
	// Elo is its lead, with the 95% interval. An infinite one is nil.
	Elo  *float64 `json:"elo"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// Lead returns the score in Elo.
func (s Score) Lead() Lead { return Lead{s.Points, Elo(s.Points), Elo(s.Low), Elo(s.High)} }

// IsAhead reports whether the whole interval is above zero.
func (l Lead) IsAhead() bool { return l.Low != nil && *l.Low > 0 }

// IsBehind reports whether the whole interval is below zero.
func (l Lead) IsBehind() bool { return l.High != nil && *l.High < 0 }

// LeadText gives the Elo with its interval.
func (l Lead) LeadText() string {
	infinite := "-∞"
	if l.Points > 0.5 {
		infinite = "+∞"
	}
	return fmt.Sprintf("%s Elo (95%% interval: %s to %s)", eloText(l.Elo, infinite), eloText(l.Low, "-∞"), eloText(l.High, "+∞"))
}

// eloText rounds an Elo and gives it a sign. For nil it returns the other text.
func eloText(elo *float64, other string) string {
	if elo == nil {
		return other
	}
	return strings.Replace(fmt.Sprintf("%+.0f", *elo), "-0", "+0", 1)
}
