package history

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/safefile"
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
	// Solvers name the files that they write too, and those are no part of them.
	writtenEndings = strings.Fields(".log .out .html .svg .png .prof .pprof .md")
)

// IsSource reports whether a file's name is that of source code or of settings.
func IsSource(name string) bool { return slices.Contains(sourceEndings, filepath.Ext(name)) }

// Makeup says where to look for a solver's files. All names are relative to Dir.
type Makeup struct {
	Dir, InputDir string
	// Programs are the files that the command runs, and Named the further files and folders that yaki.toml names.
	Programs, Named []string
	// Ignored holds the files and folders that git ignores.
	Ignored map[string]bool
	// Built reports whether the build wrote a file. It is nil if there is no build.
	Built func(name string, info fs.FileInfo) bool
	// StandIns maps a program to the file that is stored in its place.
	StandIns map[string]string
}

// Snapshot is the files of a contest folder that make up a solver.
type Snapshot struct {
	Makeup
	// sources decide the fingerprint. data may be logs and results, so does not.
	sources, data []string
	// needed is what the solver names or is linked to, whatever its size. others is what it may yet turn out to name.
	needed, others []string
	// AtHome lists the files that the source names, but that are not stored.
	AtHome []string
	// modesTell is false where all files are made for their owner alone.
	modesTell bool
}

// Survey lists a solver's files. It passes over hidden ones, build folders, the inputs, bundles, and what must stay at home.
func Survey(makeup Makeup) (Snapshot, error) {
	s, total := Snapshot{Makeup: makeup}, int64(0)
	if settings, err := os.Stat(filepath.Join(s.Dir, "yaki.toml")); err == nil {
		s.modesTell = !isPrivate(settings)
	}
	err := fs.WalkDir(os.DirFS(s.Dir), ".", func(slashed string, entry fs.DirEntry, err error) error {
		name := filepath.FromSlash(slashed)
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && s.skips(name):
			return fs.SkipDir
		}
		path := filepath.Join(s.Dir, name)
		info, _ := os.Stat(path) // a broken link is no part of the solver
		switch {
		case info == nil || !info.Mode().IsRegular() || entry.Name()[0] == '.' || slices.Contains(s.Programs, name):
		case info.Size() <= MaxJoinBytes && isJoinFile(path), filepath.Ext(name) == ".go" && gotool.IsBundle(path):
		case s.staysHome(name, info):
			s.others = append(s.others, name)
		case IsSource(name) && info.Size() <= maxSourceFile:
			s.sources = append(s.sources, name)
		case info.Size() <= maxDataBytes && total < maxDataTotal && len(s.data) < maxDataFiles && !isWritten(name):
			s.data = append(s.data, name)
			total += info.Size()
		default:
			s.others = append(s.others, name)
		}
		return nil
	})
	for _, program := range s.Programs {
		// Two builds of one source may differ, by a time stamp for instance.
		if s.Built != nil && !IsSource(program) {
			s.data = append(s.data, program)
		} else {
			s.sources = append(s.sources, program)
		}
	}
	return s, errors.Join(err, s.findNeeded())
}

func (s Snapshot) skips(folder string) bool {
	base := filepath.Base(folder)
	_, notEnvironment := os.Stat(filepath.Join(s.Dir, folder, "pyvenv.cfg"))
	// The library is part of every Go solver, whether it is committed or not.
	isIgnored := s.Ignored[folder] && folder != libraryFolder
	return base[0] == '.' || folder == s.InputDir || slices.Contains(skippedFolders, base) || isIgnored || notEnvironment == nil
}

func isWritten(name string) bool { return slices.Contains(writtenEndings, filepath.Ext(name)) }

func isPrivate(info fs.FileInfo) bool { return info.Mode().Perm()&0o044 == 0 }

// staysHome holds for a file that git ignores or only its owner may read, unless the build made it.
func (s Snapshot) staysHome(name string, info fs.FileInfo) bool {
	ignored := false
	for path := name; path != "." && !ignored; path = filepath.Dir(path) {
		ignored = s.Ignored[path] && path != libraryFolder && path != "yaki.toml"
	}
	return (ignored || s.modesTell && isPrivate(info)) && (s.Built == nil || !s.Built(name, info))
}

// MaxJoinBytes is the most that a join file has.
const MaxJoinBytes = 16 << 10

// isJoinFile spots the file that holds a cluster's secret, which history must not keep.
func isJoinFile(path string) bool {
	content, _ := os.ReadFile(path) // what cannot be read cannot be copied
	return bytes.HasPrefix(content, []byte("{\n  \"yaki_join_format\""))
}

// triedLine is what yaki writes into yaki.toml by itself. It belongs to the judging, and not to the solver.
var triedLine = regexp.MustCompile(`(?m)^illegal_score\b.*\n`)

// Fingerprint hashes the source files with some settings.
func (s Snapshot) Fingerprint(settings ...string) (string, error) {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", settings)
	for _, name := range s.sources {
		content, err := os.ReadFile(s.pathOf(name))
		if err != nil {
			return "", err
		}
		if name == "yaki.toml" {
			content = triedLine.ReplaceAll(content, nil)
		}
		fmt.Fprintf(sum, "%q%s", filepath.ToSlash(name), Hash(content))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:hashBytes]), nil
}

func (s Snapshot) pathOf(name string) string {
	return cmp.Or(s.StandIns[name], filepath.Join(s.Dir, name))
}

const hashBytes, maxHashedBytes = 12, 4 << 30

// HashFile identifies a file by its content.
func HashFile(path string) (string, error) {
	content, err := safefile.Read(path, maxHashedBytes)
	return Hash(content), err
}

// Hash identifies content.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:hashBytes])
}
