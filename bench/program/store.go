package program

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/yakidir"
)

// Store keeps each content once, as a read-only object. Whoever needs one makes a hard link to it, so an object with no
// other name is no longer needed. Add and Prune must be called under the folder's lock, and what is added linked before it ends.
type Store struct {
	dir    yakidir.Dir
	hashes *hashCache
}

// sealTime is every object's time of modification. Read-only does not stop every writer, but any write changes this.
var sealTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// OpenStore returns a folder's store.
func OpenStore(dir yakidir.Dir) *Store { return &Store{dir, loadHashCache(dir.Hashes())} }

// Dir returns the folder that it is in.
func (s *Store) Dir() yakidir.Dir { return s.dir }

// Flush saves what has been learned of the files that were read.
func (s *Store) Flush() { s.hashes.save() }

// Hash returns a file's SHA-256. It reads the file only if that has changed.
func (s *Store) Hash(file string) (string, error) {
	seen, err := s.hashes.look(file)
	if err == nil && seen.Hash == "" {
		seen, err = s.hashes.read(file, seen, io.Discard)
	}
	return seen.Hash, err
}

func readOnly(mode fs.FileMode) fs.FileMode { return mode.Perm()&^0o222 | 0o400 }

func objectName(e Entry) string { return fmt.Sprintf("%s-%o", e.Hash, readOnly(e.Mode)) }

func isSealed(e Entry) bool {
	info, err := os.Stat(e.Stored)
	return err == nil && info.Size() == e.Size && info.ModTime().Equal(sealTime)
}

// Add stores a file, and returns its entry without a name.
func (s *Store) Add(file string) (Entry, error) {
	info, err := os.Stat(file)
	if err != nil {
		return Entry{}, err
	}
	seen, err := s.hashes.look(file)
	if err != nil {
		return Entry{}, err
	}
	e := Entry{Kind: File, Hash: seen.Hash, Size: seen.Stamp.Size, Mode: info.Mode().Perm(), Modified: info.ModTime()}
	e.Stored = filepath.Join(s.dir.Objects(), objectName(e))
	if isSealed(e) {
		return e, nil
	}
	// It is hashed as it is copied, so the two agree even if it is being edited.
	partial, err := safefile.CreatePartial(s.dir.Objects(), 0o600)
	if err != nil {
		return e, err
	}
	defer os.Remove(partial.Name())
	seen, err = s.hashes.read(file, seen, partial)
	if err = errors.Join(err, partial.Close()); err != nil {
		return e, err
	}
	e.Hash, e.Size = seen.Hash, seen.Stamp.Size
	e.Stored = filepath.Join(s.dir.Objects(), objectName(e))
	if isSealed(e) {
		return e, nil
	}
	return e, errors.Join(seal(partial.Name(), e.Mode), os.RemoveAll(e.Stored), os.Rename(partial.Name(), e.Stored))
}

func seal(file string, mode fs.FileMode) error {
	return errors.Join(os.Chtimes(file, time.Time{}, sealTime), os.Chmod(file, readOnly(mode)))
}

// Keep gives a stored file a further name, unless that exists. The name keeps it from being pruned.
func Keep(e Entry, name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if err := os.Link(e.Stored, name); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	// Some file systems have no hard links.
	return errors.Join(CopyFile(e.Stored, name, e.Mode), seal(name, e.Mode))
}

// CopyFile makes a new file that its owner can write.
func CopyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	// No child may be forked while the file is open, or it could not be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// Prune deletes the objects that nothing has needed for a while, and their spare copies, as far as it can.
func (s *Store) Prune(unneededFor time.Duration) {
	objects, _ := os.ReadDir(s.dir.Objects())
	for _, object := range objects {
		file := filepath.Join(s.dir.Objects(), object.Name())
		// Losing a name changes a file.
		stamp, err := StampOf(file)
		if err == nil && time.Since(time.Unix(0, stamp.Changed)) >= unneededFor && safefile.Links(file) == 1 {
			_ = errors.Join(os.Remove(file), os.Remove(filepath.Join(s.dir.Spares(), object.Name())))
		}
	}
}
