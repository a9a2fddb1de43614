package history

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	// Needed data beyond this size is not stored with each run.
	maxNeededBytes = 256 << 20
	// Only so many of a folder's data files are looked for in its source.
	mostCandidates = 1000
)

var (
	// Solvers name the files that they write too, and those are no part of them.
	writtenEndings = strings.Fields(".log .out .html .svg .png .prof .pprof .md .sum")
	libraryEndings = strings.Fields(".dll .so .dylib .jar")
)

// findNeeded looks for the data that the source names, and for the libraries beside the programs.
func (s *Snapshot) findNeeded() {
	var code []byte
	for _, name := range s.sources {
		if !strings.HasPrefix(filepath.ToSlash(name), "yakilib/") {
			text, _ := os.ReadFile(filepath.Join(s.dir, name)) // hashing reports what cannot be read
			code = append(code, text...)
		}
	}
	candidates := slices.Concat(s.large, s.data)
	for _, name := range candidates[:min(len(candidates), mostCandidates)] {
		if ending := filepath.Ext(name); ending != "" && !slices.Contains(writtenEndings, ending) && readsFile(code, filepath.Base(name)) {
			s.need(name)
		}
	}
	for _, program := range s.programs {
		stem := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
		entries, _ := os.ReadDir(filepath.Join(s.dir, filepath.Dir(program)))
		for _, entry := range entries {
			name := entry.Name()
			isLibrary := slices.Contains(libraryEndings, filepath.Ext(name)) || strings.Contains(name, ".so.")
			if isLibrary || strings.HasPrefix(name, stem+".") && filepath.Ext(name) == ".json" {
				s.need(filepath.Join(filepath.Dir(program), name))
			}
		}
	}
}

var writing = regexp.MustCompile(`>\s*\S*$|(?i)(create|write|ofstream|append|O_WRONLY)[^\n]*$`)

// readsFile reports whether code names a file, other than to write it.
func readsFile(code []byte, name string) bool {
	before, _, found := bytes.Cut(code, []byte(name))
	return found && !writing.Match(before[bytes.LastIndexByte(before, '\n')+1:])
}

func (s *Snapshot) need(name string) {
	info, err := os.Stat(filepath.Join(s.dir, name))
	if err == nil && info.Mode().IsRegular() && info.Size() <= maxNeededBytes && !slices.Contains(s.programs, name) && !slices.Contains(s.needed, name) {
		s.needed = append(s.needed, name)
	}
}

// Parts hashes the source, each program as built with the libraries that it links, and the needed data.
func (s Snapshot) Parts() (map[string]string, error) {
	source, err := s.Fingerprint()
	if err != nil {
		return nil, err
	}
	parts := map[string]string{"the source": source}
	for _, name := range s.needed {
		if parts["the file "+filepath.ToSlash(name)], err = HashFile(filepath.Join(s.dir, name)); err != nil {
			return nil, err
		}
	}
	for _, name := range s.programs {
		if parts["the program "+filepath.ToSlash(name)], err = HashFile(s.pathOf(name)); err != nil {
			return nil, err
		}
		for _, library := range ownLibraries(filepath.Join(s.dir, name)) {
			if hash, err := HashFile(library); err == nil {
				parts["the library "+filepath.Base(library)] = hash
			}
		}
	}
	return parts, nil
}

// ownLibraries lists where an ELF program looks for its shared libraries, apart from the system's folders.
func ownLibraries(program string) (paths []string) {
	file, err := elf.Open(program)
	if err != nil {
		return nil
	}
	defer file.Close()
	// A static program has none of these.
	names, _ := file.ImportedLibraries()
	runPaths, _ := file.DynString(elf.DT_RUNPATH)
	rPaths, _ := file.DynString(elf.DT_RPATH)
	for _, list := range slices.Concat(runPaths, rPaths, []string{os.Getenv("LD_LIBRARY_PATH")}) {
		for _, dir := range filepath.SplitList(strings.ReplaceAll(list, "$ORIGIN", filepath.Dir(program))) {
			for _, name := range names {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}
