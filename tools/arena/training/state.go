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
}

// Checkpoint is a match of the latest network against the folder's, or against the hand-written evaluation if there is none.
type Checkpoint struct {
	Positions int `json:"positions"`
	// Error is the root of the mean squared error, for results from -1 to 1.
	Error float64 `json:"error"`
	// Points is its share of the match, at equal numbers of nodes. Kept says that it won, and replaced the folder's.
	Points float64 `json:"points"`
	Kept   bool    `json:"kept"`
}

func loadState(dir string) (state, error) {
	s, _, err := yakidir.Read[state](yakidir.Of(dir).Training(), stateFormat)
	return s, err
}

func (s state) save(dir string) error {
	s.Format = stateFormat
	return yakidir.Write(yakidir.Of(dir).Training(), s)
}

// LastCurve returns the checkpoints of a folder's training as JSON, or nil if there are none.
func LastCurve(dir string) (json.RawMessage, error) {
	s, err := loadState(dir)
	if err != nil || len(s.Curve) == 0 {
		return nil, err
	}
	return json.Marshal(s.Curve)
}
