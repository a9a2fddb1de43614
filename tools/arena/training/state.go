package training

import (
	"encoding/json"

	"github.com/yaki/yaki/internal/yakidir"
)

const stateFormat = 1

// state is what a training needs to go on.
type state struct {
	Format    int
	Model     model
	Positions int
	Curve     []Checkpoint
	// Verdict is that of the last training that has ended, unless a network was kept since.
	Verdict *Verdict `json:",omitempty"`
}

// Checkpoint is a match of the latest network against the folder's, or against the hand-written evaluation if there is none.
type Checkpoint struct {
	Positions int `json:"positions"`
	// Error is the root of the mean squared error, for results from -1 to 1.
	Error float64 `json:"error"`
	// Points is its share of the match. Kept says that it won, and became the folder's.
	Points float64 `json:"points"`
	Kept   bool    `json:"kept"`
}

// Verdict is a match of the folder's network against the hand-written evaluation, at equal numbers of nodes.
type Verdict struct {
	// Games is zero if the folder has no network.
	Games  int     `json:"games"`
	Points float64 `json:"points"`
	// Elo is the network's lead, with its 95% interval. An infinite one is nil.
	Elo  *float64 `json:"elo"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	// Gains says that the whole interval is above zero.
	Gains bool `json:"gains"`
	// Speed is the nodes that a search visits in a second with the network, as a share of those without it.
	Speed float64 `json:"speed"`
}

// LastCurve returns the checkpoints of a folder's training as JSON, or nil if there are none.
func LastCurve(dir string) (json.RawMessage, error) {
	s, _, err := yakidir.Read[state](yakidir.Of(dir).Training(), stateFormat)
	if err != nil || len(s.Curve) == 0 {
		return nil, err
	}
	return json.Marshal(s.Curve)
}
