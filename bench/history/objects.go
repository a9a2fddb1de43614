package history

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/internal/safefile"
)

// Each file of a snapshot is a hard link to an object, which is named by its content. So equal content is stored once.

// objects is shared by the runs, tunings and bots of a contest folder.
func (s Store) objects() string {
	if home := filepath.Dir(s.Dir); filepath.Base(home) == ".yaki" {
		return filepath.Join(home, "objects")
	}
	return filepath.Join(s.Dir, ".objects")
}

// Freeze puts a snapshot's files into a folder, read-only.
func (s Store) Freeze(snapshot Snapshot, target string) error {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(snapshot.sources, snapshot.data, snapshot.needed)))) {
		// A log or a scratch file may have gone since the survey.
		if err := s.freeze(snapshot.pathOf(name), filepath.Join(target, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s Store) freeze(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	mode := info.Mode().Perm()&^0o222 | 0o400
	object := filepath.Join(s.objects(), fmt.Sprintf("%s-%o", Hash(content), mode))
	// Read-only does not stop every writer, so the object is compared.
	if stored, err := os.ReadFile(object); err == nil && bytes.Equal(stored, content) && os.Link(object, to) == nil {
		return nil
	}
	if err := os.WriteFile(to, content, mode); err != nil {
		return err
	}
	// Where there are no hard links, each run keeps its own copy.
	_ = errors.Join(os.MkdirAll(s.objects(), 0o755), os.RemoveAll(object), os.Link(to, object))
	return nil
}

// prune removes the objects that no snapshot has any longer, as far as it can.
func (s Store) prune() {
	entries, _ := os.ReadDir(s.objects())
	for _, entry := range entries {
		if path := filepath.Join(s.objects(), entry.Name()); safefile.Links(path) == 1 {
			_ = os.Remove(path)
		}
	}
}
