package history

import (
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Parts hashes the source, each program as built with the libraries that it links, and the needed data.
func (s Snapshot) Parts() (map[string]string, error) {
	source, err := s.Fingerprint()
	if err != nil {
		return nil, err
	}
	parts := map[string]string{"the source": source}
	for _, name := range s.needed {
		if parts["the file "+filepath.ToSlash(name)], err = HashFile(filepath.Join(s.Dir, name)); err != nil {
			return nil, err
		}
	}
	for _, name := range s.Programs {
		if parts["the program "+filepath.ToSlash(name)], err = HashFile(s.pathOf(name)); err != nil {
			return nil, err
		}
		for _, library := range OwnLibraries(filepath.Join(s.Dir, name)) {
			if hash, err := HashFile(library); err == nil {
				parts["the library "+filepath.Base(library)] = hash
			}
		}
	}
	return parts, nil
}

// OwnLibraries lists where an ELF program looks for its shared libraries, apart from the system's folders.
func OwnLibraries(program string) (paths []string) {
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
