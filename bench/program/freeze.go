package program

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/observe"
	"github.com/yaki/yaki/internal/usage"
)

// Recipe says what to freeze.
type Recipe struct {
	// Config gives the folder, its inputs, its build and the further files. Its commands say only which files are the solver's.
	Config *contest.Config
	Commands
	// SolverSources and ToolSources are the files that Go lists for their builds.
	SolverSources, ToolSources []string
	observe.Observer
}

func (s *Store) newFreezer(recipe Recipe) (*freezer, error) {
	survey, err := newSurvey(recipe.Config, s)
	return &freezer{survey: survey, Recipe: recipe, store: s, elsewhere: map[string]string{}}, err
}

// Freeze stores a folder that has been built. The program must be saved before the folder's lock is released.
func (s *Store) Freeze(recipe Recipe) (*Program, error) {
	f, err := s.newFreezer(recipe)
	if err != nil {
		return nil, err
	}
	made := s.recall().Products
	if err := f.addFolder(made); err != nil {
		return nil, err
	}
	p := &Program{Format: format}
	if p.Commands, err = f.addCommands(); err != nil {
		return nil, err
	}
	f.addSources()
	f.addIgnoredTargets()
	if err := f.storeInto(p, made); err != nil {
		return nil, err
	}
	s.tellOfStored(p, recipe.Observer)
	return p, nil
}

// FreezeAlone stores one executable file as a whole program, whose commands start it by its base name.
func (s *Store) FreezeAlone(file string, commands Commands) (*Program, error) {
	defer s.Flush()
	entry, err := s.Add(file)
	entry.Name = filepath.Base(file)
	return &Program{Format: format, Commands: commands, Entries: []Entry{{Name: ".", Kind: Folder}, entry}}, err
}

// WithTools returns a program of an earlier release, which stored no tools, with those of a recipe.
func (s *Store) WithTools(old *Program, recipe Recipe) (*Program, error) {
	f, err := s.newFreezer(recipe)
	if err != nil {
		return nil, err
	}
	p := &Program{Format: format, Unlisted: true}
	if p.Commands, err = f.addCommands(); err != nil {
		return nil, err
	}
	if err := f.storeInto(p, nil); err != nil {
		return nil, err
	}
	p.Solver = old.Solver
	p.Entries = append(p.Entries, slices.DeleteFunc(slices.Clone(old.Entries), func(e Entry) bool { return p.Find(e.Name) != nil })...)
	sortByName(p.Entries)
	return p, nil
}

func (f *freezer) addFolder(made products) error {
	if err := f.walkFrom(spot{path: f.home}); err != nil {
		return err
	}
	for _, name := range f.Config.Files {
		if _, err := f.addNamed(name); errors.Is(err, fs.ErrNotExist) {
			return usage.Mistake(f.Config.Errorf("files", "%s is listed under files, but does not exist", name))
		} else if err != nil {
			return err
		}
	}
	isSecret := func(name string) bool {
		info, err := os.Stat(f.pathOf(name))
		return err == nil && f.isPrivate(info) && !isProgram(f.pathOf(name))
	}
	for _, name := range slices.Concat(yakisSettings, slices.DeleteFunc(made.localNames(), isSecret)) {
		if _, err := f.addNamed(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (f *freezer) addCommands() (frozen Commands, err error) {
	frozen = f.Commands
	for _, command := range []*contest.Command{&frozen.Solver, &frozen.Scorer, &frozen.Tester, &frozen.Referee} {
		if *command, err = f.addCommand(*command); err != nil {
			return frozen, err
		}
	}
	return frozen, nil
}

// addSources marks the solver's own files, and makes the sources that are not stored count all the same.
func (f *freezer) addSources() {
	for _, word := range slices.Concat(slices.Concat(f.Config.Build...), f.Config.Solver) {
		if f.canStore(word) && !isInstalled(filepath.Clean(f.pathOf(word))) {
			f.addSource(spot{f.pathOf(word), filepath.IsAbs(word)}, NamedBySolver)
		}
	}
	for _, file := range f.ToolSources {
		f.addSource(spot{path: file}, "")
	}
	for _, file := range f.SolverSources {
		f.addSource(spot{path: file}, ListedByGo)
	}
}

func (f *freezer) addSource(at spot, owner Owner) {
	if _, known := f.found[at.path]; !known {
		at.path, _ = filepath.EvalSymlinks(at.path) // one that has gone is passed over below
	}
	e := f.found[at.path]
	if e.Kind == File {
		e.Owner = owner
		f.found[at.path] = e
	} else if info, err := os.Stat(at.path); err == nil && info.Mode().IsRegular() {
		f.elsewhere[f.nameOf(at)] = at.path
	}
}

// addIgnoredTargets makes what a link leads to count for the identity, even where it is ignored and so is not stored.
func (f *freezer) addIgnoredTargets() {
	for link, e := range f.found {
		if e.Kind != Link {
			continue
		}
		if target, err := filepath.EvalSymlinks(link); err == nil && f.isExcluded(target) {
			f.addUnstored(target)
		}
	}
}

func (f *freezer) isExcluded(file string) bool {
	for ; within(f.home, file) && file != f.home; file = filepath.Dir(file) {
		if e, known := f.found[file]; known {
			return e.Kind == Excluded
		}
	}
	return false
}

// addUnstored hashes a file, or the first files of a folder.
func (f *freezer) addUnstored(top string) {
	room := largestNeighbourhood.files
	_ = filepath.WalkDir(top, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && f.found[file].Kind != File && !f.inputs.has(file) {
			f.elsewhere[f.nameOf(spot{path: file})] = file
			room--
		}
		if room == 0 {
			return fs.SkipAll
		}
		return nil //nolint:nilerr // what cannot be read here cannot be read by the solver
	})
}

func (f *freezer) storeInto(p *Program, made products) error {
	defer f.store.Flush()
	for file, e := range f.found {
		if e.Kind == File {
			stored, err := f.store.Add(file)
			if errors.Is(err, fs.ErrNotExist) {
				continue // a scratch file may have gone since the survey
			} else if err != nil {
				return err
			}
			stored.Name, stored.Owner = e.Name, e.Owner
			stored.Built = made[f.nameOf(spot{path: file})] == stored.Hash
			e = stored
		}
		p.Entries = append(p.Entries, e)
	}
	sortByName(p.Entries)
	p.Elsewhere = map[string]string{}
	for name, file := range f.elsewhere {
		hash, _ := f.store.Hash(file) // a program may be run without being readable
		if _, isProduct := made[f.nameOf(spot{path: file})]; !isProduct {
			p.Elsewhere[name] = hash
		}
	}
	return nil
}
