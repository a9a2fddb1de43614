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
	stamps, inputs, cache := map[string]Stamp{}, inputsPattern(w.config, w.home), ""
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
		case entry.Type().IsRegular() && !inputs.MatchString(file) && (!inCache || isProgram(entry)):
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

func isProgram(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && (info.Mode()&0o100 != 0 || filepath.Ext(entry.Name()) == ".exe")
}

// WatchBuild calls build, and remembers what it writes. If a source file changes meanwhile, which the user may have
// saved after the compiler read it, it builds once more.
func (s *Store) WatchBuild(config *contest.Config, build func() error) error {
	home, err := filepath.EvalSymlinks(config.Dir)
	if err != nil {
		return err
	}
	w, memory := buildWatch{config, home}, s.recall()
	hashOf := func(name string) string {
		hash, _ := s.Hash(filepath.Join(home, name)) // one that has gone is forgotten
		return hash
	}
	// doubtful has the hashes of the sources that changed in the first build.
	doubtful := map[string]string{}
	for first := true; first || len(doubtful) > 0; first = false {
		before := w.stamps()
		err := build()
		earlier := maps.Clone(doubtful)
		clear(doubtful)
		for name, stamp := range w.stamps() {
			_, existed := before[name]
			hash, known := memory.Products[name]
			switch {
			case stamp == before[name], hash == rewrittenSource:
			case known || !existed || !isSource(name):
				memory.Products[name] = hashOf(name)
			case first:
				doubtful[name] = hashOf(name)
			case earlier[name] == hashOf(name):
				memory.Products[name] = rewrittenSource
			case earlier[name] != "": // it differs with every build
				memory.Products[name] = hashOf(name)
			}
		}
		maps.DeleteFunc(memory.Products, func(name, _ string) bool { return !exists(filepath.Join(home, name)) })
		s.keepMemory(memory)
		if err != nil {
			return err
		}
	}
	return nil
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
