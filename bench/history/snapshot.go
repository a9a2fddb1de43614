package history

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on the files that are not source code but may be the solver's data.
const (
	maxDataBytes  = 1 << 20
	maxDataTotal  = 8 << 20
	maxDataFiles  = 200
	maxSourceFile = 16 << 20
)

var (
	skippedFolders = []string{"in", "out", "target", "node_modules", "__pycache__", "venv"}
	sourceEndings  = strings.Fields(`.go .mod .c .cc .cpp .cxx .h .hh .hpp .rs .py .rb .pl .sh .awk .js .mjs .ts .java .kt
		.scala .cs .fs .swift .zig .nim .d .hs .ml .jl .lua .php .toml .s`)
)

// Snapshot is the files of a contest folder that make up a solver.
type Snapshot struct {
	dir string
	// sources decide the fingerprint. data may be logs and results, so does not.
	sources, data []string
	// programs are the files that the command runs, and large the data that is left out for its size.
	programs, large []string
	// needed is the data that the solver names or is linked to, whatever its size.
	needed []string
	// StandIns maps a program to the file that is stored in its place.
	StandIns map[string]string
}

// Survey lists a folder's files, apart from hidden ones, build folders and the
// inputs. programs are further files that are part of the solver.
func Survey(dir, inputDir string, programs []string, built bool) (Snapshot, error) {
	s, total := Snapshot{dir: dir, programs: programs}, int64(0)
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return err
		}
		name := entry.Name()
		if hidden := name[0] == '.'; entry.IsDir() && (hidden || path == inputDir || slices.Contains(skippedFolders, name)) {
			return filepath.SkipDir
		} else if hidden {
			return nil
		}
		relative, _ := filepath.Rel(dir, path)
		info, _ := os.Stat(path) // a broken link is no part of the solver
		switch {
		case info == nil || !info.Mode().IsRegular() || slices.Contains(programs, relative) || info.Size() <= MaxJoinBytes && isJoinFile(path):
		case slices.Contains(sourceEndings, filepath.Ext(name)) && info.Size() <= maxSourceFile:
			s.sources = append(s.sources, relative)
		case info.Size() <= maxDataBytes && total < maxDataTotal && len(s.data) < maxDataFiles:
			s.data, total = append(s.data, relative), total+info.Size()
		default:
			s.large = append(s.large, relative)
		}
		return nil
	})
	for _, program := range programs {
		// Two builds of one source may differ, by a time stamp for instance.
		if built && !slices.Contains(sourceEndings, filepath.Ext(program)) {
			s.data = append(s.data, program)
		} else {
			s.sources = append(s.sources, program)
		}
	}
	s.findNeeded()
	return s, err
}

// MaxJoinBytes is the most that a join file has.
const MaxJoinBytes = 16 << 10

// isJoinFile spots the file that holds a cluster's secret, which history must not keep.
func isJoinFile(path string) bool {
	content, _ := os.ReadFile(path) // what cannot be read cannot be copied
	return bytes.HasPrefix(content, []byte("{\n  \"yaki_join_format\""))
}

// Fingerprint hashes the source files with some settings.
func (s Snapshot) Fingerprint(settings ...string) (string, error) {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", settings)
	for _, name := range s.sources {
		hash, err := HashFile(filepath.Join(s.dir, name))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(sum, "%q%s", filepath.ToSlash(name), hash)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12]), nil
}

// CopyTo copies the files into a folder.
func (s Snapshot) CopyTo(target string) error {
	for _, name := range slices.Concat(s.sources, s.data, s.needed) {
		// A log or a scratch file may have gone since the survey.
		if err := copyFile(s.pathOf(name), filepath.Join(target, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s Snapshot) pathOf(name string) string {
	return cmp.Or(s.StandIns[name], filepath.Join(s.dir, name))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// HashFile identifies a file by its content.
func HashFile(path string) (string, error) {
	content, err := os.ReadFile(path)
	return Hash(content), err
}

// Hash identifies content.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:12])
}
