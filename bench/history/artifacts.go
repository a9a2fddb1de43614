package history

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Artifact is one of the files of a case.
type Artifact struct{ folder, ending string }

// The artifacts. A picture is a page or an SVG, and a tape has the solver's readings of the clock.
var (
	Output   = Artifact{"out", ".txt"}
	Log      = Artifact{"log", ".txt"}
	Dialogue = Artifact{"log", ".jsonl"}
	Page     = Artifact{"vis", ".html"}
	SVG      = Artifact{"vis", ".svg"}
	Tape     = Artifact{"tape", ".gz"}

	// Artifacts has them all.
	Artifacts = []Artifact{Output, Log, Dialogue, Page, SVG, Tape}
)

// Shelf is where one try's artifacts are kept. Its zero value keeps none.
type Shelf struct {
	Folder   string
	Seed     uint64
	Instance string
	Repeat   int
}

// Path returns an artifact's file.
func (s Shelf) Path(a Artifact) string {
	folder := filepath.Join(s.Folder, a.folder)
	if s.Repeat > 0 {
		folder = filepath.Join(folder, fmt.Sprint("repeat", s.Repeat))
	}
	return filepath.Join(folder, cmp.Or(s.Instance, fmt.Sprintf("%04d", s.Seed))+a.ending)
}

// Prepare makes the folders for the artifacts, and deletes those of an earlier case that the next may not write over.
func (s Shelf) Prepare() (err error) {
	for _, a := range []Artifact{Dialogue, Page, SVG, Tape} {
		_ = os.Remove(s.Path(a)) // most cases have none
	}
	for _, a := range []Artifact{Output, Log, Page, Tape} {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(s.Path(a)), 0o777))
	}
	return err
}

// Text returns an artifact's content, or "" if the case has none.
func (s Shelf) Text(a Artifact) string {
	content, _ := os.ReadFile(s.Path(a))
	return string(content)
}

// Shelf returns that of a run's try.
func (s Store) Shelf(name string, try Case) Shelf {
	return Shelf{s.Folder(name), try.Seed, try.Instance, try.Repeat}
}

// InputFile returns where a record keeps the input with a hash.
func (s Store) InputFile(name, hash string) string { return InputIn(s.Folder(name), hash) }

// InputIn is InputFile for any folder.
func InputIn(folder, hash string) string { return filepath.Join(folder, "in", hash) }

// WorkFolder returns where a record keeps what its programs wrote into their working folder.
func (s Store) WorkFolder(name string) string { return filepath.Join(s.Folder(name), "work") }

// Trim deletes a run's artifacts of one kind that pass a size in all. It keeps the tries first that come first.
func (s Store) Trim(name string, kind Artifact, tries []Case, mostBytes int64) (err error) {
	var total int64
	for _, try := range tries {
		path := s.Shelf(name, try).Path(kind)
		if info, missing := os.Stat(path); missing == nil {
			total += info.Size()
			if total > mostBytes {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	return err
}
