package yakidir

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Scratch is a folder that lasts as long as its process. What a killed process leaves, the next one removes.
type Scratch struct {
	Path string
	hold io.Closer
}

// NewScratch makes an empty one on the store's disk, so that files can be moved between the two.
func (d Dir) NewScratch() (*Scratch, error) {
	root := d.path("scratch")
	if err := errors.Join(d.Make(), os.MkdirAll(root, 0o777)); err != nil {
		return nil, err
	}
	// Without this, a folder that is made but not yet held would look abandoned.
	making := flock.New(root + ".lock")
	if err := making.Lock(); err != nil {
		return nil, err
	}
	defer making.Close()
	removeAbandoned(root)
	path, err := os.MkdirTemp(root, "")
	if err != nil {
		return nil, err
	}
	hold, err := Hold(path)
	return &Scratch{path, hold}, err
}

func removeAbandoned(root string) {
	entries, _ := os.ReadDir(root) // tidying can wait
	for _, entry := range entries {
		path := filepath.Join(root, entry.Name())
		if hold, err := Hold(path); err == nil {
			(&Scratch{path, hold}).Remove()
		}
	}
}

// Remove deletes the folder, as far as it can.
func (s *Scratch) Remove() {
	_ = s.hold.Close() // first, as Windows deletes no open file
	_ = os.RemoveAll(s.Path)
}
