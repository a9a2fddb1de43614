package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

const (
	recordName   = "run.jsonl"
	maxNameBytes = 80
)

// Store is the folder that holds the runs.
type Store struct{ Dir string }

// In returns the store of a contest folder.
func In(contestDir string) Store { return Store{yakidir.Of(contestDir).Runs()} }

// CheckName refuses a name that could not be typed or shown.
func CheckName(name string) error {
	if strings.TrimSpace(name) == "" || len(name) > maxNameBytes || strings.ContainsFunc(name, unicode.IsControl) {
		return usage.Mistake(fmt.Errorf("a run's name must have 1 to %d bytes and no control characters, unlike %.90q", maxNameBytes, name))
	}
	return nil
}

// Folder returns a run's folder. Any name gives one folder inside the store.
func (s Store) Folder(name string) string {
	var escaped strings.Builder
	for i, c := range name {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' || c == '_' || c == '.' && i > 0 && i < len(name)-1 {
			escaped.WriteRune(c)
		} else {
			for _, b := range []byte(string(c)) {
				fmt.Fprintf(&escaped, "%%%02X", b)
			}
		}
	}
	return filepath.Join(s.Dir, escaped.String())
}

func (s Store) record(name string) string { return filepath.Join(s.Folder(name), recordName) }

// Has reports whether a run exists.
func (s Store) Has(name string) bool {
	_, err := os.Stat(s.record(name))
	return err == nil
}

// Ended returns when a run last got a case.
func (s Store) Ended(name string) time.Time { return safefile.WrittenAt(s.record(name)) }

// Load reads a run.
func (s Store) Load(name string) (Run, error) {
	if !s.Has(name) {
		return Run{}, s.unknown(name)
	}
	run, err := readRun(s.record(name))
	return run, usage.Mistake(err)
}

func (s Store) unknown(name string) error {
	const mostNamed = 20
	names := s.Names()
	if len(names) == 0 {
		return usage.Mistake(fmt.Errorf("there is no run named %q, nor any other; `yaki run` makes one", name))
	}
	return usage.Mistake(fmt.Errorf("there is no run named %q; choose from %s", name, strings.Join(names[max(0, len(names)-mostNamed):], ", ")))
}

// records lists the runs' files.
func (s Store) records() (paths []string) {
	entries, _ := os.ReadDir(s.Dir) // there may be no history yet
	for _, entry := range entries {
		path := filepath.Join(s.Dir, entry.Name(), recordName)
		if _, err := os.Stat(path); entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !errors.Is(err, fs.ErrNotExist) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Headers returns those that can be read, oldest first.
func (s Store) Headers() (headers []Header) {
	for _, path := range s.records() {
		if header, err := readHeader(path); err == nil {
			headers = append(headers, header)
		}
	}
	slices.SortStableFunc(headers, func(a, b Header) int { return a.Started.Compare(b.Started) })
	return headers
}

// Names returns the names of Headers.
func (s Store) Names() (names []string) {
	for _, header := range s.Headers() {
		names = append(names, header.Name)
	}
	return names
}

// Remove deletes a run that is not running, or what a kill has left of one. It need not be readable.
func (s Store) Remove(name string) error {
	if info, err := os.Stat(s.Folder(name)); err != nil || !info.IsDir() || name == "" {
		return s.unknown(name)
	}
	hold, err := s.hold(name)
	if err != nil {
		return err
	}
	// Without its record the rest is no run, even if deleting it is cut short.
	if err := errors.Join(os.RemoveAll(s.record(name)), hold.Close()); err != nil {
		return err
	}
	return os.RemoveAll(s.Folder(name))
}
