package training

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/internal/safefile"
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

func stateFile(dir string) string { return filepath.Join(dir, ".yaki", "train", "state.json") }

func loadState(dir string) (s state, err error) {
	text, err := os.ReadFile(stateFile(dir))
	if errors.Is(err, os.ErrNotExist) {
		return s, nil
	}
	if err = errors.Join(err, json.Unmarshal(text, &s)); err != nil {
		return s, fmt.Errorf("%s: %w; delete it to train anew", stateFile(dir), err)
	} else if s.Format > stateFormat {
		return s, fmt.Errorf("%s has format %d, from a newer yaki", stateFile(dir), s.Format)
	}
	return s, nil
}

func (s state) save(dir string) error {
	s.Format = stateFormat
	text, err := json.Marshal(s)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(stateFile(dir)), 0o755)); err != nil {
		return err
	}
	return safefile.Write(stateFile(dir), text)
}

// LastCurve returns the checkpoints of a folder's training as JSON, or nil if there are none.
func LastCurve(dir string) (json.RawMessage, error) {
	s, err := loadState(dir)
	if err != nil || len(s.Curve) == 0 {
		return nil, err
	}
	return json.Marshal(s.Curve)
}
