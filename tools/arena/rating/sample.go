// Package rating turns the results of games into Elo ratings and decisions.
package rating

import "math"

// z95 is the normal deviate of a two-sided 95% interval.
const z95 = 1.96

// Elo returns the lead that wins a share of the points, or nil if that is infinite.
func Elo(share float64) *float64 {
	const tiny = 1e-9
	if share < tiny || share > 1-tiny {
		return nil
	}
	return new(math.Round(4000*math.Log10(share/(1-share)))/10 + 0)
}

// Share is the inverse of Elo.
func Share(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// Sample is a player's shares of the points in rounds that differ. A round is one seed played from
// every seat, so with two seats a share is one of five values.
type Sample struct {
	Rounds, Games int
	sum, squares  float64
}

// Add records a round.
func (s *Sample) Add(share float64, games int) {
	s.Rounds++
	s.Games += games
	s.sum += share
	s.squares += share * share
}

// Interval is Wilson's 95% interval round a share. Draws and shared openings make results vary less
// than tosses of a coin, which counts as more games once there are enough rounds to show it.
func (s Sample) Interval(share float64) (low, high float64) {
	const enoughRounds = 20
	games, rounds, coin := float64(s.Games), float64(s.Rounds), share*(1-share)
	if s.Rounds >= enoughRounds && coin > 0 {
		variance := (s.squares - s.sum*s.sum/rounds) / (rounds - 1)
		// One split round more keeps a run of draws from claiming certainty.
		games = coin * rounds / (variance + coin/rounds)
	}
	pull := z95 * z95 / games
	centre := (share + pull/2) / (1 + pull)
	radius := z95 * math.Sqrt(coin/games+pull/(4*games)) / (1 + pull)
	return centre - radius, centre + radius
}
