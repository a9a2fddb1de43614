package history

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/yaki/yaki/internal/usage"
)

const (
	recordName   = "run.jsonl"
	maxNameBytes = 80
)

// Store is the folder that holds the runs.
type Store struct{ Dir string }

// In returns the store of a contest folder.
func In(contestDir string) Store { return Store{filepath.Join(contestDir, ".yaki", "runs")} }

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

// Artifact returns the path of a case's file of a kind: out, log or vis.
func (s Store) Artifact(name, kind string, seed uint64, extension string) string {
	return filepath.Join(s.Folder(name), kind, fmt.Sprintf("%04d%s", seed, extension))
}

// Has reports whether a run exists.
func (s Store) Has(name string) bool {
	_, err := os.Stat(filepath.Join(s.Folder(name), recordName))
	return err == nil
}

// Load reads a run.
func (s Store) Load(name string) (Run, error) {
	if !s.Has(name) {
		names := s.Names()
		names = names[max(0, len(names)-20):]
		if len(names) == 0 {
			return Run{}, usage.Mistake(fmt.Errorf("there is no run named %q, nor any other; `yaki run` makes one", name))
		}
		return Run{}, usage.Mistake(fmt.Errorf("there is no run named %q; choose from %s", name, strings.Join(names, ", ")))
	}
	run, _, err := read(filepath.Join(s.Folder(name), recordName))
	return run, usage.Mistake(err)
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

// Names lists the runs whose headers can be read, oldest first.
func (s Store) Names() (names []string) {
	var headers []Header
	for _, path := range s.records() {
		if file, err := os.Open(path); err == nil {
			var header Header
			if json.NewDecoder(file).Decode(&header) == nil {
				headers = append(headers, header)
			}
			_ = file.Close()
		}
	}
	slices.SortStableFunc(headers, func(a, b Header) int { return a.Started.Compare(b.Started) })
	for _, header := range headers {
		names = append(names, header.Name)
	}
	return names
}

// read also returns the length of the whole lines. A last line without its end
// was torn by a crash or a full disk, and is ignored.
func read(path string) (run Run, whole int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return run, 0, err
	}
	defer file.Close()
	lines, latest := bufio.NewReader(file), map[uint64]int{}
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return run, 0, err
		}
		whole += int64(len(line))
		var c Case
		switch {
		case len(bytes.TrimSpace(line)) == 0:
		case run.Format == 0:
			err = json.Unmarshal(line, &run.Header)
			if run.Format > Format {
				return run, 0, fmt.Errorf("%s has format %d, from a newer yaki; this one reads up to %d", path, run.Format, Format)
			}
		default:
			err = json.Unmarshal(line, &c)
			if err == nil && (c.Verdict == "" || (c.Verdict == Accepted) != (c.Score != nil)) {
				err = errors.New("the verdict and the score do not agree")
			}
			// A seed is run again when its input has changed, and the later line counts.
			if at, again := latest[c.Seed]; again {
				run.Cases[at] = c
			} else {
				latest[c.Seed], run.Cases = len(run.Cases), append(run.Cases, c)
			}
		}
		if err != nil {
			return run, 0, fmt.Errorf("%s:%d is damaged: %w", path, number, err)
		}
	}
	if run.Format == 0 {
		return run, 0, fmt.Errorf("%s is damaged: it has no header", path)
	}
	slices.SortFunc(run.Cases, func(a, b Case) int { return cmp.Compare(a.Seed, b.Seed) })
	return run, whole, nil
}

// Remove deletes a run that is not running. It need not be readable.
func (s Store) Remove(name string) error {
	if !s.Has(name) {
		_, err := s.Load(name)
		return err
	}
	lock, err := s.lock(name)
	if err != nil {
		return err
	}
	// Without its record the rest is no run, even if deleting it is cut short.
	if err := errors.Join(os.Remove(filepath.Join(s.Folder(name), recordName)), lock.Close()); err != nil {
		return err
	}
	defer s.prune()
	return os.RemoveAll(s.Folder(name))
}
