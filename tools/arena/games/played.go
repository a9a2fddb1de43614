package games

import (
	"cmp"
	"time"

	"github.com/yaki/yaki/internal/process"
)

// Played is one game.
type Played struct {
	// Ranks has a number for each player, and the lowest wins.
	Ranks  []int   `json:"ranks"`
	Faults []Fault `json:"faults,omitempty"`
	// Signature is equal for games that went alike. It is empty if the moves are not known.
	Signature string `json:"signature,omitempty"`
	// IgnoresSeed says that the referee stated another seed than it was given.
	IgnoresSeed bool `json:"ignores_seed,omitempty"`
	// IsSurmised says that its fault is only a bot's silence when the referee ended with no result.
	IsSurmised bool `json:"-"`
	// Course is kept of a game under a folder's own rules. It and Seats are dropped once the game has been stored.
	Course *Course `json:"course,omitempty"`
	// Timings and Seats have one for each player.
	Timings []process.Timing `json:"timings,omitempty"`
	Seats   []SeatRecord     `json:"seats,omitempty"`
}

// Fault is a crash, a time-out or an illegal move.
type Fault struct {
	Player    int    `json:"player"`
	Reason    string `json:"reason"`
	LastWords string `json:"last_words,omitempty"`
	Moves     string `json:"moves,omitempty"`
}

// Share is a's points against b: 1, 0.5 or 0.
func (g Played) Share(a, b int) float64 { return float64(1+cmp.Compare(g.Ranks[b], g.Ranks[a])) / 2 }

// Points is a player's mean share against the others.
func (g Played) Points(player int) (sum float64) {
	for other := range g.Ranks {
		if other != player {
			sum += g.Share(player, other)
		}
	}
	return sum / float64(len(g.Ranks)-1)
}

// SeatRecord is one player's side of a game.
type SeatRecord struct {
	Name     string `json:"name"`
	Identity string `json:"identity,omitempty"`
	// Bot is nil for a player that is no program.
	Bot      *Bot              `json:"bot,omitempty"`
	Seed     uint64            `json:"seed"`
	Dialogue []process.Message `json:"dialogue,omitempty"`
	Log      string            `json:"log,omitempty"`
	// delayed is how long the machine kept it waiting, if ended says that this is known.
	delayed time.Duration
	ended   bool
}

func (e *Entrant) recordFor(seed uint64) SeatRecord {
	return SeatRecord{Name: e.Name, Identity: e.Identity, Bot: e.Bot, Seed: seed}
}

func (s *SeatRecord) take(report process.Report, dialogue []process.Message) {
	s.Dialogue, s.Log, s.delayed, s.ended = dialogue, report.Stderr, report.Delayed, report.Ended
}
