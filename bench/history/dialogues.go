package history

import (
	"errors"
	"os"
)

// maxDialoguesBytes bounds the dialogues of one run.
const maxDialoguesBytes = 256 << 20

// Dialogue returns the file of an interactive case's dialogue.
func (s Store) Dialogue(name string, seed uint64) string {
	return s.Artifact(name, "log", seed, ".jsonl")
}

// TrimDialogues deletes those that pass the bound. It keeps the cases first that come first.
func (s Store) TrimDialogues(name string, cases []Case) (err error) {
	var total int64
	for _, c := range cases {
		path := s.Dialogue(name, c.Seed)
		if info, missing := os.Stat(path); missing == nil {
			total += info.Size()
			if total > maxDialoguesBytes {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	return err
}
