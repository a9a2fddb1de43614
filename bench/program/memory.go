package program

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/bundler/library"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/yakidir"
)

// memory is what one survey of a folder leaves for the next. Losing it costs no result.
type memory struct {
	Format   int      `json:"format"`
	Products products `json:"products"`
	// Suspects has the data files that were there before a build, and changed while it ran.
	Suspects map[string]bool `json:"suspects"`
	// Stored and Sent have the files that the user has been told of.
	Stored map[string]bool `json:"stored"`
	Sent   map[string]bool `json:"sent"`
}

func (s *Store) recall() memory {
	m := memory{Format: format, Products: products{}, Suspects: map[string]bool{}, Stored: map[string]bool{}, Sent: map[string]bool{}}
	old, _, _ := yakidir.Read[memory](s.dir.Survey(), format)
	maps.Copy(m.Products, old.Products)
	maps.Copy(m.Suspects, old.Suspects)
	maps.Copy(m.Stored, old.Stored)
	maps.Copy(m.Sent, old.Sent)
	return m
}

func (s *Store) keepMemory(m memory) { _ = yakidir.Write(s.dir.Survey(), m) }

// data names the files that are neither source, settings nor what a command starts. One of them may be a secret.
func (p *Program) data() (names []string) {
	started := p.namedBy(slices.Concat(p.Solver, p.Scorer, p.Tester, p.Referee))
	for _, e := range p.Entries {
		isCode := isSource(e.Name) || e.Owner == ListedByGo || started[e.Name] && e.IsExecutable() || within(library.Folder, e.Name)
		if e.Kind == File && !isCode && !slices.Contains(otherSettings, path.Base(e.Name)) {
			names = append(names, e.Name)
		}
	}
	return names
}

// news returns the names that are not among those told, and adds them.
func news(names []string, told map[string]bool) (fresh []string) {
	for _, name := range names {
		if !told[name] {
			told[name] = true
			fresh = append(fresh, name)
		}
	}
	return fresh
}

func (s *Store) tellOfStored(p *Program, observer observe.Observer) {
	memory := s.recall()
	var made, own []string
	for _, name := range news(p.data(), memory.Stored) {
		if p.Find(name).Built {
			made = append(made, name)
		} else {
			own = append(own, name)
		}
	}
	if len(own) > 0 {
		observer.Notice("stored with the program from now on: %s; name in %s what does not belong to it", List(own), ignoreFile)
	}
	if len(made) > 0 {
		observer.Notice("stored with the program from now on, as the build made it: %s", List(made))
	}
	if len(own)+len(made) > 0 {
		s.keepMemory(memory)
	}
}

// TellOfSending lists the data that goes to workers for the first time, and all that they will lack.
func (s *Store) TellOfSending(programs []*Program, observer observe.Observer) {
	var data, excluded []string
	for _, p := range programs {
		data = append(data, p.data()...)
		for _, e := range p.Entries {
			if e.Kind == Excluded {
				excluded = append(excluded, e.Name)
			}
		}
	}
	memory := s.recall()
	if fresh := news(data, memory.Sent); len(fresh) > 0 {
		observer.Notice("sent to workers from now on: %s", List(fresh))
		s.keepMemory(memory)
	}
	if len(excluded) > 0 {
		observer.Notice("workers do not get what is ignored or private: %s; list what they need under files in yaki.toml", List(excluded))
	}
}

// List joins names for a message. A folder that has many of them stands for those.
func List(names []string) string {
	const mostOfAFolder = 4
	groups := map[string][]string{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		groups[topOf(name)] = append(groups[topOf(name)], process.Printable(name))
	}
	var parts []string
	for _, top := range slices.Sorted(maps.Keys(groups)) {
		if group := groups[top]; len(group) > mostOfAFolder {
			parts = append(parts, fmt.Sprintf("%s/ (%d files)", process.Printable(top), len(group)))
		} else {
			parts = append(parts, group...)
		}
	}
	return strings.Join(parts, ", ")
}

// topOf returns a name's first step that is not "..", or for an absolute name its folder.
func topOf(name string) string {
	if path.IsAbs(name) {
		return path.Dir(name)
	}
	steps := strings.Split(name, "/")
	first := slices.IndexFunc(steps, func(step string) bool { return step != ".." })
	return strings.Join(steps[:first+1], "/")
}
