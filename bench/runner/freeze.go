package runner

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/safefile"
)

// freeze returns the solver's command as a run stores it, and the files that belong to it.
func (f *Folder) freeze(ctx context.Context) (contest.Command, history.Makeup) {
	config := f.Config
	words := slices.Clone(config.Solver)
	makeup := history.Makeup{Dir: config.Dir, Ignored: f.ignored(ctx), Named: slices.Clone(config.Files), StandIns: map[string]string{}}
	makeup.InputDir, _ = filepath.Rel(config.Dir, filepath.Dir(config.Input(0))) // one outside the folder is never met
	if len(config.Build) > 0 {
		makeup.Built = f.built()
	}
	for i, word := range words {
		if isOnPath := i == 0 && !strings.ContainsAny(word, `/\`); !isOnPath {
			words[i] = f.freezeWord(word, i == 0, &makeup)
		}
	}
	if f.specialised != "" && len(makeup.Programs) > 0 {
		makeup.StandIns[makeup.Programs[0]] = f.specialised
	}
	return words, makeup
}

// freezeWord adds what a word names to the makeup, and returns the word that finds it from a run's workplace.
func (f *Folder) freezeWord(word string, isProgram bool, makeup *history.Makeup) string {
	path := f.Config.Path(word)
	if isProgram && runtime.GOOS == "windows" && filepath.Ext(path) == "" {
		path += ".exe"
	}
	info, err := os.Stat(path)
	name, _ := filepath.Rel(f.Config.Dir, path)
	switch isLocal := filepath.IsLocal(name); {
	case err != nil || name == "." || name == makeup.InputDir:
		return word
	case history.IsInterpreter(path):
		return path
	case isProgram && (!isLocal || name[0] == '.') && standsAlone(path):
		name = filepath.Base(path)
		makeup.StandIns[name] = path
	case !isLocal:
		return path
	case !isProgram && (!scriptName.MatchString(name) || info.IsDir()):
		makeup.Named = append(makeup.Named, name)
		if filepath.IsAbs(word) {
			return name
		}
		return word
	}
	makeup.Programs = append(makeup.Programs, name)
	return "{source}/" + filepath.ToSlash(name)
}

// standsAlone reports whether a program can be run from a copy: it is compiled, not installed, and has no libraries of its own.
func standsAlone(path string) bool {
	installed, _ := exec.LookPath(filepath.Base(path))
	beside := func(pattern string) bool {
		matches, _ := fs.Glob(os.DirFS(filepath.Dir(path)), pattern) // the pattern is valid
		return len(matches) > 0
	}
	isInstalled := installed == path || filepath.Base(filepath.Dir(path)) == "bin"
	return IsNative(path) && !isInstalled && !beside("*.dll") && len(history.OwnLibraries(path)) == 0
}

// IsNative reports whether a file is a compiled program: ELF, PE or Mach-O.
func IsNative(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head := make([]byte, 4)
	_, _ = f.Read(head) // a short file matches nothing
	return slices.ContainsFunc([]string{"\x7fELF", "MZ\x90", "MZx", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}

// git returns what a git command prints. A folder outside git gives nothing, which is no fault.
func (f *Folder) git(ctx context.Context, args ...string) string {
	var out strings.Builder
	_, _ = process.Run(ctx, process.Spec{Words: append([]string{"git"}, args...), Dir: f.Config.Dir, Stdout: &out})
	return strings.TrimSpace(out.String())
}

// ignored returns the files and folders that git ignores.
func (f *Folder) ignored(ctx context.Context) map[string]bool {
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(f.git(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"), "\x00") {
		ignored[filepath.Clean(name)] = true
	}
	return ignored
}

// built returns the test of whether a build wrote a file. A build skips what is up to date, so its earlier products are remembered.
func (f *Folder) built() func(name string, info fs.FileInfo) bool {
	// A file's time comes from a coarser clock.
	const tick = 5 * time.Millisecond
	marks := filepath.Join(f.Config.Dir, ".yaki", "built")
	return func(name string, info fs.FileInfo) bool {
		mark := filepath.Join(marks, history.Hash([]byte(name)))
		stamp := []byte(info.ModTime().UTC().String())
		if !f.buildBegan.IsZero() && info.ModTime().After(f.buildBegan.Add(-tick)) && info.ModTime().Before(f.buildEnded.Add(tick)) {
			_ = safefile.Write(mark, stamp) // at worst, a later run leaves it at home and says so
			return true
		}
		remembered, _ := os.ReadFile(mark)
		return bytes.Equal(remembered, stamp)
	}
}

// NamesOutsideFiles reports whether a stored command runs a file that is not stored with it, and names none that is.
func (f *Folder) NamesOutsideFiles(words contest.Command) bool {
	isFile := func(word string) bool {
		info, err := os.Stat(f.Config.Path(word))
		return err == nil && info.Mode().IsRegular()
	}
	files := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !isFile(word) })
	return len(files) > 0 && !slices.ContainsFunc(files, func(word string) bool { return !filepath.IsAbs(word) })
}
