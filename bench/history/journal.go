package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
)

// Journal is a run that is open for new cases. Only one process can hold it.
type Journal struct {
	Run
	store Store
	file  *os.File
	lock  *flock.Flock
}

// lock is released by the system when the process dies.
func (s Store) lock(name string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(s.Folder(name), "lock"))
	if held, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, usage.Mistake(fmt.Errorf("the run %q is running in another process", name))
	}
	return lock, nil
}

// Create makes a run. fill writes its snapshot first, so a run that exists is whole.
func (s Store) Create(header Header, fill func(source string) error) error {
	folder := s.Folder(header.Name)
	if s.Has(header.Name) {
		return usage.Mistake(fmt.Errorf("a run named %q exists already", header.Name))
	}
	if err := os.RemoveAll(folder); err != nil { // the remains of an earlier attempt
		return err
	}
	for _, kind := range []string{"out", "log", "vis", "source"} {
		if err := os.MkdirAll(filepath.Join(folder, kind), 0o755); err != nil {
			return err
		}
	}
	header.Format = Format
	line, err := json.Marshal(header)
	if err = errors.Join(err, fill(s.Source(header.Name))); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(folder, recordName), append(line, '\n'))
}

// Source returns the folder of a run's snapshot.
func (s Store) Source(name string) string { return filepath.Join(s.Folder(name), "source") }

// Open takes hold of a run, and cuts off any torn last line.
func (s Store) Open(name string) (*Journal, error) {
	if !s.Has(name) {
		_, err := s.Load(name)
		return nil, err
	}
	lock, err := s.lock(name)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(s.Folder(name), recordName)
	run, whole, err := read(path)
	j := &Journal{Run: run, store: s, lock: lock}
	if err = usage.Mistake(err); err == nil {
		err = os.Truncate(path, whole)
	}
	if err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return j, nil
}

// Append records a case. After an error the journal must be closed.
func (j *Journal) Append(c Case) error {
	line, err := json.Marshal(c)
	if err != nil {
		return err
	}
	_, err = j.file.Write(append(line, '\n'))
	return err
}

// Close lets go of the run.
func (j *Journal) Close() error {
	j.store.tidyWorkplace(j.Name)
	return errors.Join(j.file.Close(), j.lock.Close())
}

// Discard closes the run and deletes it.
func (j *Journal) Discard() error {
	defer j.store.prune()
	return errors.Join(j.Close(), os.RemoveAll(filepath.Dir(j.file.Name())))
}

// OpenOrCreate opens a run, which create makes if there is none. fresh removes an earlier one.
func (s Store) OpenOrCreate(name string, fresh bool, create func() error) (*Journal, error) {
	if fresh && s.Has(name) {
		if err := s.Remove(name); err != nil {
			return nil, err
		}
	}
	if !s.Has(name) {
		if err := create(); err != nil {
			return nil, err
		}
	}
	return s.Open(name)
}
