package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
)

// Outline has hashes of the files that may bear on a tool, by how near they lie. The solver's
// source as Go lists it is left out, and so are the settings.
type Outline struct {
	// Own covers the files that its command names, with their folders unless that is the contest's.
	Own string `json:"own"`
	// Solver covers the files that the solver's commands name, and Rest all others.
	Solver string `json:"solver"`
	Rest   string `json:"rest"`
}

// namedBy returns the names of the entries that some frozen words lead to.
func (p *Program) namedBy(words contest.Command) map[string]bool {
	named := map[string]bool{}
	for _, word := range words {
		name := p.throughLinks(path.Clean(filepath.ToSlash(strings.TrimPrefix(word, rootPlaceholder))))
		for _, candidate := range []string{name, name + ".exe"} {
			if p.Find(candidate) != nil && name != "." {
				named[candidate] = true
			}
		}
	}
	return named
}

func (p *Program) throughLinks(name string) (reached string) {
	if path.IsAbs(name) {
		reached = "/"
	}
	for step := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, step)
		if e := p.Find(reached); e != nil && e.Kind == Link {
			reached = e.Target
		}
	}
	return reached
}

// EntryOf returns the file that a frozen command starts, or nil if that is not stored.
func (p *Program) EntryOf(command contest.Command) *Entry {
	if len(command) == 0 || !HasPath(command[0]) {
		return nil
	}
	for name := range p.namedBy(command[:1]) {
		if e := p.Find(name); e.Kind == File {
			return e
		}
	}
	return nil
}

// StandsApart reports whether a command's files can be told from the solver's: it starts one compiled program, or has a folder of its own.
func (p *Program) StandsApart(command contest.Command) bool {
	started := p.EntryOf(command)
	return len(p.foldersOf(command)) > 0 || started != nil && IsNative(started.Stored)
}

// foldersOf returns those that hold a command's files, but not the contest's folder or one above it.
func (p *Program) foldersOf(words contest.Command) (folders []string) {
	for name := range p.namedBy(words) {
		if p.Find(name).Kind == File {
			name = path.Dir(name)
		}
		if base := path.Base(name); base != "." && base != ".." {
			folders = append(folders, name+"/")
		}
	}
	return folders
}

// Outline returns that of the tool with some frozen words.
func (p *Program) Outline(words contest.Command) Outline {
	named, folders := p.namedBy(words), p.foldersOf(words)
	isOwn := func(e Entry) bool {
		inFolder := slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(e.Name, folder) })
		return named[e.Name] || inFolder && e.Owner == ""
	}
	isRest := func(e Entry) bool {
		return !isOwn(e) && e.Owner == "" && e.Name != ignoreFile && !slices.Contains(yakisSettings, e.Name)
	}
	return Outline{
		Own:    digest(p.contents(isOwn)),
		Solver: digest(p.contents(func(e Entry) bool { return e.Owner == NamedBySolver })),
		Rest:   digest(p.contents(isRest)),
	}
}
