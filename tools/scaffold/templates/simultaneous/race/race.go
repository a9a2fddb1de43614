// Package race holds the rules, which the bot and the referee share.
//
// EDIT: your game. Here each player secretly picks a number of steps in every round, and
// advances only if nobody else picked the same. A die then gives one player a further step.
package race

import "github.com/yaki/yaki/solver"

// The limits of a game.
const (
	MaxPlayers = 4
	Rounds     = 12
	MostSteps  = 4
)

// State is a position between two rounds.
type State struct {
	Count, Round int
	Place        [MaxPlayers]int
	// Last is each player's last pick, which may not be picked again at once.
	Last [MaxPlayers]int
}

// CopyFrom needs no more than this while State has no slice.
func (s *State) CopyFrom(src *State) { *s = *src }

// Players returns how many take part.
func (s *State) Players() int { return s.Count }

// Moves appends what a player may pick in this round.
func (s *State) Moves(player int, list []int) []int {
	for steps := 1; steps <= MostSteps; steps++ {
		if steps != s.Last[player] {
			list = append(list, steps)
		}
	}
	return list
}

// Play draws all chance from r.
func (s *State) Play(picks []int, r *solver.Rand) {
	var pickedBy [MostSteps + 1]int
	for _, steps := range picks {
		pickedBy[steps]++
	}
	for player, steps := range picks {
		if pickedBy[steps] == 1 {
			s.Place[player] += steps
		}
		s.Last[player] = steps
	}
	s.Place[r.Intn(s.Count)]++
	s.Round++
}

// Outcome gives each player a result from -1, behind all others, to 1.
func (s *State) Outcome(results []float64) (over bool) {
	if s.Round < Rounds {
		return false
	}
	for player := range results {
		lead := 0
		for _, place := range s.Place[:s.Count] {
			if s.Place[player] > place {
				lead++
			} else if s.Place[player] < place {
				lead--
			}
		}
		results[player] = float64(lead) / float64(s.Count-1)
	}
	return true
}
