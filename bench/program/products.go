package program

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/yakidir"
)

// products maps the name of each file that a build has written to the hash that it left. A build skips what is
// up to date, so they are remembered.
type products map[string]string

// rewrittenSource stands for the hash of a source file that the build writes back, as a formatter does. It still counts for the identity.
const rewrittenSource = "source"

// localNames leaves out what lies outside or among yaki's own files, which only a command that names it needs.
func (p products) localNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(name string) bool {
		return !filepath.IsLocal(name) || within(yakidir.Name, name)
	})
}

// buildWatch finds what a build writes.
type buildWatch struct {
	config *contest.Config
	home   string
}

func (w buildWatch) nameOf(file string) string {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	name, _ := filepath.Rel(w.home, file) // on another volume, it is not known as a product
	return filepath.ToSlash(name)
}

// stamps has those of all files that a build might make, ignored ones too. Of a cache, only programs are wanted.
func (w buildWatch) stamps() map[string]Stamp {
	stamps, inputs, cache := map[string]Stamp{}, inputsOf(w.config, w.home), ""
	note := func(name, file string) {
		if stamp, err := StampOf(file); err == nil {
			stamps[name] = Stamp{Size: stamp.Size, Modified: stamp.Modified, Inode: stamp.Inode} // a new hard link is no write
		}
	}
	_ = fs.WalkDir(os.DirFS(w.home), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(w.home, name)
		inCache := cache != "" && within(cache, file)
		switch {
		case err != nil:
		case entry.IsDir() && (isDropped(entry.Name()) || slices.Contains(repositories, entry.Name()) || isEnvironment(file)):
			return fs.SkipDir
		case entry.IsDir() && !inCache && isCache(file):
			cache = file
		case entry.Type().IsRegular() && !inputs.has(file) && (!inCache || isProgram(file)):
			note(name, file)
		}
		return nil //nolint:nilerr // what cannot be read is no product
	})
	for _, word := range slices.Concat(w.config.Solver, w.config.Scorer, w.config.Tester, w.config.Referee) {
		if info, err := os.Stat(w.config.Path(word)); err == nil && info.Mode().IsRegular() {
			note(w.nameOf(w.config.Path(word)), w.config.Path(word))
		}
	}
	return stamps
}

func isProgram(file string) bool {
	info, err := os.Stat(file)
	return err == nil && (info.Mode()&0o100 != 0 || filepath.Ext(file) == ".exe")
}

// WatchBuild calls build, and remembers what it writes. The user may save a file meanwhile, even after the compiler has
// read it. So if one changes that is not plainly a product, it builds once more.
func (s *Store) WatchBuild(config *contest.Config, build func() error) error {
	home, err := filepath.EvalSymlinks(config.Dir)
	if err != nil {
		return err
	}
	w, memory := buildWatch{config, home}, s.recall()
	defer func() {
		maps.DeleteFunc(memory.Products, func(name, _ string) bool { return !exists(filepath.Join(home, name)) })
		s.keepMemory(memory)
	}()
	writes, err := s.writesOf(w, build)
	doubtful := map[string]string{}
	for _, written := range writes {
		if !memory.takesForProduct(written) {
			doubtful[written.name] = written.hash
		}
	}
	if err != nil || len(doubtful) == 0 {
		return err
	}
	writes, err = s.writesOf(w, build)
	for _, written := range writes {
		firstHash, wasWritten := doubtful[written.name]
		switch {
		case memory.takesForProduct(written), !wasWritten:
		case firstHash == written.hash:
			memory.Products[written.name] = rewrittenSource
		default: // a source that differs with every build
			memory.Products[written.name] = written.hash
		}
	}
	return err
}

// write is a file that has changed during a build.
type write struct {
	name, hash       string
	isNew, isProgram bool
}

func (s *Store) writesOf(w buildWatch, build func() error) (writes []write, err error) {
	before := w.stamps()
	err = build()
	for name, stamp := range w.stamps() {
		if old, existed := before[name]; stamp != old {
			file := filepath.Join(w.home, name)
			hash, _ := s.Hash(file) // one that has gone is forgotten
			writes = append(writes, write{name: name, hash: hash, isNew: !existed, isProgram: isProgram(file) && !isSource(name)})
		}
	}
	return writes, err
}

// takesForProduct books a write, and reports false if it may have been the user's. Data counts as the build's at the second time.
func (m memory) takesForProduct(w write) bool {
	hash, known := m.Products[w.name]
	switch {
	case hash == rewrittenSource:
		return true
	case known, w.isNew, w.isProgram, m.Suspects[w.name]:
		m.Products[w.name] = w.hash
		return true
	case !isSource(w.name):
		m.Suspects[w.name] = true
	}
	return false
}

// NoteProduct remembers a file that a build is known to have made.
func (s *Store) NoteProduct(config *contest.Config, file string) error {
	home, err := filepath.EvalSymlinks(config.Dir)
	if err != nil {
		return err
	}
	hash, err := s.Hash(file)
	if err != nil {
		return err
	}
	memory := s.recall()
	memory.Products[buildWatch{config, home}.nameOf(file)] = hash
	s.keepMemory(memory)
	return nil
}
