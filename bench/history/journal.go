package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

// Journal is a record that is open for new lines: a run's cases, a tuning's attempts or a league's rounds.
// Only one process can hold it.
type Journal[Line any] struct {
	Header
	// Lines are those that it had when it was opened.
	Lines []Line

	file *os.File
	hold io.Closer
}

func (s Store) hold(name string) (io.Closer, error) {
	hold, err := yakidir.Hold(s.Folder(name))
	if errors.Is(err, yakidir.ErrHeld) {
		return nil, usage.Mistake(fmt.Errorf("the run %q is running in another process", name))
	}
	return hold, err
}

// Create makes a record. fill, if not nil, writes what belongs into its folder first, so a record that exists is whole.
func (s Store) Create(header Header, fill func(folder string) error) error {
	folder := s.Folder(header.Name)
	if s.Has(header.Name) {
		return usage.Mistake(fmt.Errorf("a run named %q exists already", header.Name))
	}
	if err := os.RemoveAll(folder); err != nil { // the remains of an earlier attempt
		return err
	}
	if fill != nil {
		if err := fill(folder); err != nil {
			return err
		}
	}
	return writeRecord[Case](s.record(header.Name), header, nil)
}

func writeRecord[Line any](path string, header Header, lines []Line) error {
	header.Format = Format
	text, err := appendLine(nil, header)
	for i := 0; i < len(lines) && err == nil; i++ {
		text, err = appendLine(text, lines[i])
	}
	if err != nil {
		return err
	}
	return safefile.Write(path, text)
}

func appendLine[Line any](text []byte, line Line) ([]byte, error) {
	encoded, err := json.Marshal(line)
	return append(append(text, encoded...), '\n'), err
}

// open takes hold of a record, and cuts off any torn last line. load returns the length of the whole lines.
func open[Line any](s Store, name string, load func(path string) (Header, []Line, int64, error)) (*Journal[Line], error) {
	if !s.Has(name) {
		return nil, s.unknown(name)
	}
	hold, err := s.hold(name)
	if err != nil {
		return nil, err
	}
	j, path := &Journal[Line]{hold: hold}, s.record(name)
	var whole int64
	if j.Header, j.Lines, whole, err = load(path); err != nil {
		return nil, errors.Join(usage.Mistake(err), hold.Close())
	}
	if err = os.Truncate(path, whole); err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return nil, errors.Join(err, hold.Close())
	}
	return j, nil
}

// Open takes hold of a run. Its lines are its cases, as Gather makes them of all its tries.
func (s Store) Open(name string) (*Journal[Case], error) {
	return open(s, name, func(path string) (Header, []Case, int64, error) {
		header, lines, whole, err := read(path, checkCase)
		return header, Gather(lines), whole, err
	})
}

// OpenTyped takes hold of a record whose lines are not cases. Format 1 had only cases, so such a record is converted first.
func OpenTyped[Line any](s Store, name string, convert func(Case) (Line, error)) (*Journal[Line], error) {
	return open(s, name, func(path string) (Header, []Line, int64, error) {
		if header, err := readHeader(path); err == nil && header.Format == formatOfCases {
			if err := convertRecord(path, convert); err != nil {
				return header, nil, 0, err
			}
		}
		return read(path, func(Line) error { return nil })
	})
}

func convertRecord[Line any](path string, convert func(Case) (Line, error)) error {
	run, err := readRun(path)
	if err != nil {
		return err
	}
	lines := make([]Line, len(run.Cases))
	for i, c := range run.Cases {
		if lines[i], err = convert(c); err != nil {
			return fmt.Errorf("%s is damaged: %w", path, err)
		}
	}
	return writeRecord(path, run.Header, lines)
}

// Append records a line. After an error the journal must be closed.
func (j *Journal[Line]) Append(line Line) error {
	text, err := appendLine(nil, line)
	if err == nil {
		_, err = j.file.Write(text)
	}
	return err
}

// Amend replaces the header. After an error the journal must be closed.
func (j *Journal[Line]) Amend(header Header) error {
	path := j.file.Name()
	record, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	header.Format = Format
	text, err := appendLine(nil, header)
	if err = errors.Join(err, j.file.Close()); err != nil { // Windows replaces no open file
		return err
	}
	_, lines, _ := bytes.Cut(bytes.TrimLeft(record, " \r\n"), []byte("\n"))
	if err := safefile.Write(path, append(text, lines...)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		j.Header, j.file = header, file
	}
	return err
}

// Close lets go of the record.
func (j *Journal[Line]) Close() error { return errors.Join(j.file.Close(), j.hold.Close()) }

// Discard closes the record and deletes its folder.
func (j *Journal[Line]) Discard() error {
	return errors.Join(j.Close(), os.RemoveAll(filepath.Dir(j.file.Name())))
}
