// Package program freezes a contest folder, and lays it out again so that it works as it does by hand.
//
// A program is every file of its folder that .gitignore does not exclude, with links followed, and with what
// the build made and what yaki.toml names. Inputs, yaki's own reports and files that only their owner may read
// are left out. In a copy, whatever was left out is a link to the real thing.
package program

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/yaki/yaki/bench/contest"
)

// Program is a frozen folder with its commands.
type Program struct {
	Format int `json:"format"`
	Commands
	// Entries are in order of name.
	Entries []Entry `json:"entries"`
	// Elsewhere has the hash of each file that the program depends on, but that is not stored: a source of its
	// build that lies elsewhere, an installed program that a command starts, or an ignored file that a link leads to.
	Elsewhere map[string]string `json:"elsewhere,omitempty"`
	// Unlisted marks one that an earlier release stored, with no list of what it left out and with no tools.
	Unlisted bool `json:"unlisted,omitempty"`
}

// Commands are as the user would type them in the folder. Place.Spec suits them to a copy.
type Commands struct {
	Solver  contest.Command `json:"solver,omitempty"`
	Scorer  contest.Command `json:"scorer,omitempty"`
	Tester  contest.Command `json:"tester,omitempty"`
	Referee contest.Command `json:"referee,omitempty"`
}

// Kind says what an entry is.
type Kind string

// The kinds.
const (
	File   Kind = "file"
	Folder Kind = "folder"
	Link   Kind = "link"
	// Excluded is what is ignored or private, and Aside an input, a report or a repository. Both stay at home.
	Excluded Kind = "excluded"
	Aside    Kind = "aside"
)

// Owner says how a file is known to belong to the solver, and not to a tool beside it.
type Owner string

// The owners. The zero value means that it is not known.
const (
	ListedByGo    Owner = "go"
	NamedBySolver Owner = "command"
)

// Entry is one name in a program.
type Entry struct {
	// Name has slashes. It is relative to the folder, which it may leave by "..", or else absolute.
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Target is the name that a link leads to.
	Target string `json:"target,omitempty"`
	// IsInput marks what is Aside as an input, or as a folder of them.
	IsInput bool `json:"input,omitempty"`

	// The rest describes a file. Hash is its SHA-256.
	Hash     string      `json:"hash,omitempty"`
	Size     int64       `json:"size,omitempty"`
	Mode     fs.FileMode `json:"mode,omitempty"`
	Modified time.Time   `json:"modified,omitzero"`
	// Built says that it is as a build left it.
	Built bool  `json:"built,omitempty"`
	Owner Owner `json:"owner,omitempty"`
	// Stored is where its content is on this machine.
	Stored string `json:"-"`
}

// IsExecutable reports whether its owner may run it.
func (e Entry) IsExecutable() bool { return e.Mode&0o100 != 0 }

func sortByName(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
}

// Find returns the entry with a name, or nil.
func (p *Program) Find(name string) *Entry {
	at, found := slices.BinarySearchFunc(p.Entries, name, func(e Entry, name string) int { return cmp.Compare(e.Name, name) })
	if !found {
		return nil
	}
	return &p.Entries[at]
}

// contents maps the name of each wanted file or link to a text that changes when it does.
func (p *Program) contents(wanted func(Entry) bool) map[string]string {
	contents := map[string]string{}
	for _, e := range p.Entries {
		if (e.Kind == File || e.Kind == Link) && wanted(e) {
			contents[e.Name] = fmt.Sprint(e.Hash, e.Target, e.IsExecutable())
		}
	}
	return contents
}

// makings is all that decides the program's identity, by the name that a message gives it.
func (p *Program) makings() map[string]string {
	makings := p.contents(func(e Entry) bool { return !e.Built })
	maps.Copy(makings, p.Elsewhere)
	makings["the commands"] = fmt.Sprintf("%q", p.Commands)
	return makings
}

func (p *Program) products() map[string]string {
	return p.contents(func(e Entry) bool { return e.Built })
}

// Fingerprint is the program's identity. It leaves out what the build made, which may hold a time stamp.
func (p *Program) Fingerprint() string { return digest(p.makings()) }

// Content is a hash of everything, products too.
func (p *Program) Content() string { return digest(p.makings(), p.products()) }

// Changes names what makes two programs different. A file that one of them took for an input is no part of either.
func (p *Program) Changes(other *Program) []string {
	return slices.DeleteFunc(differing(p.makings(), other.makings()), func(name string) bool { return p.hasInput(name) || other.hasInput(name) })
}

func (p *Program) hasInput(name string) bool {
	e := cmp.Or(p.Find(name), p.Find(path.Dir(name)))
	return e != nil && e.IsInput
}

// RebuiltProducts names the products of the build that differ between two programs.
func (p *Program) RebuiltProducts(other *Program) []string {
	return differing(p.products(), other.products())
}

func differing(a, b map[string]string) (names []string) {
	both := maps.Clone(a)
	maps.Copy(both, b)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if a[name] != b[name] {
			names = append(names, name)
		}
	}
	return names
}

// shortHashBytes is the length of the hashes in records.
const shortHashBytes = 12

// Short returns the part of a file's hash by which records know it.
func Short(hash string) string { return hash[:2*shortHashBytes] }

func digest(contents ...map[string]string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", contents)) // which sorts the keys
	return fmt.Sprintf("%x", sum[:shortHashBytes])
}
