package program

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

const (
	format       = 1
	manifestName = "program.json"
	// A saved program has its folder's files in sourceFolder, and those from outside in elsewhereFolder.
	sourceFolder, elsewhereFolder = "source", "elsewhere"
)

// entryText is an entry in JSON, whose strings cannot hold a name that is not UTF-8, as an archive from Windows may leave one.
type entryText struct {
	plainEntry
	NameBytes []byte `json:"name_bytes,omitempty"`
}

type plainEntry Entry

// MarshalJSON implements json.Marshaler.
func (e Entry) MarshalJSON() ([]byte, error) {
	text := entryText{plainEntry: plainEntry(e)}
	if !utf8.ValidString(e.Name) {
		text.NameBytes = []byte(e.Name)
	}
	return json.Marshal(text)
}

// UnmarshalJSON implements json.Unmarshaler.
func (e *Entry) UnmarshalJSON(encoded []byte) error {
	var text entryText
	err := json.Unmarshal(encoded, &text)
	*e = Entry(text.plainEntry)
	e.Name = cmp.Or(string(text.NameBytes), e.Name)
	return err
}

func savedPath(folder string, e Entry) string {
	if filepath.IsLocal(e.Name) {
		return filepath.Join(folder, sourceFolder, e.Name)
	}
	return filepath.Join(folder, elsewhereFolder, objectName(e))
}

// Save puts the program into a folder, from which its files are taken from now on.
func (p *Program) Save(folder string) error {
	for i, e := range p.Entries {
		if e.Kind != File {
			continue
		}
		if err := Keep(e, savedPath(folder, e)); err != nil {
			return err
		}
		p.Entries[i].Stored = savedPath(folder, e)
	}
	return yakidir.Write(filepath.Join(folder, manifestName), p)
}

// Clone returns a program whose entries can be changed, as by Save, without touching this one's.
func (p *Program) Clone() *Program {
	clone := *p
	clone.Entries = slices.Clone(p.Entries)
	return &clone
}

// Load reads a saved program. solver is the command of one that an earlier release stored, whose record alone has it.
func (s *Store) Load(folder string, solver contest.Command) (*Program, error) {
	p, found, err := yakidir.Read[Program](filepath.Join(folder, manifestName), format)
	if err != nil {
		return nil, err
	}
	if !found {
		return s.loadUnlisted(filepath.Join(folder, sourceFolder), solver)
	}
	for i, e := range p.Entries {
		if e.Kind == File {
			p.Entries[i].Stored = savedPath(folder, e)
		}
	}
	return &p, nil
}

func (s *Store) loadUnlisted(source string, solver contest.Command) (*Program, error) {
	p := &Program{Format: format, Unlisted: true}
	p.Solver = solver.Fill(map[string]string{"source": "."})
	err := fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		e := Entry{Name: name, Kind: File, Size: info.Size(), Mode: info.Mode().Perm(), Modified: info.ModTime(), Stored: filepath.Join(source, name)}
		e.Hash, err = s.Hash(e.Stored)
		p.Entries = append(p.Entries, e)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) && !exists(source) {
		err = nil // a record may have no files
	}
	sortByName(p.Entries)
	return p, err
}

// Verify fails if a stored file has been changed or deleted.
func (p *Program) Verify() error {
	for _, e := range p.Entries {
		if e.Kind != File || p.Unlisted || isSealed(e) {
			continue
		}
		// Copying the folder may have changed only its time.
		if hash, _ := HashFile(e.Stored); hash != e.Hash {
			return usage.Mistake(fmt.Errorf("the stored file %s has been changed or deleted, so this is no longer the program that was stored", usage.ShortPath(e.Stored)))
		}
		_ = seal(e.Stored, e.Mode) // otherwise it is read again next time
	}
	return nil
}

// ChangesSince is Changes for a program that an earlier release stored at some time. That stored fewer files, so
// one that it lacks counts only if it is newer.
func (p *Program) ChangesSince(old *Program, storedAt time.Time) (names []string) {
	for _, e := range old.Entries {
		now := p.Find(e.Name)
		if now == nil && isSource(e.Name) || now != nil && now.Kind == File && !now.Built && now.Hash != e.Hash {
			names = append(names, e.Name)
		}
	}
	for _, e := range p.Entries {
		if e.Kind == File && !e.Built && old.Find(e.Name) == nil && e.Modified.After(storedAt) {
			names = append(names, e.Name)
		}
	}
	return names
}

// ChangedInstalled names the programs that a command starts, that are not stored, and that have changed since some time of storing.
func (s *Store) ChangedInstalled(p *Program, place Place, storedAt time.Time) (words []string) {
	for i, word := range p.Solver {
		file := word
		if i == 0 {
			file, _ = exec.LookPath(place.Spec(p.Solver).Words[0]) // starting it reports one that has gone
		}
		was, isHashed := p.Elsewhere[word]
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if isHashed {
			if now, _ := s.Hash(file); now != was {
				words = append(words, word)
			}
		} else if p.Unlisted && filepath.IsAbs(word) && info.ModTime().After(storedAt) {
			words = append(words, word)
		}
	}
	return words
}
