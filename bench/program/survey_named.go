package program

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/usage"
)

// largestNeighbourhood is the limit for the folder of a script that lies outside.
var largestNeighbourhood = extent{2000, 256 << 20}

// follow returns the real place of a path that exists, and adds the links on the way to it.
func (s *survey) follow(written string) (at spot, err error) {
	at = spot{path: s.home}
	if filepath.IsAbs(written) {
		volume := filepath.VolumeName(written)
		at, written = spot{volume + string(filepath.Separator), true}, written[len(volume):]
	}
	for base := range strings.SplitSeq(filepath.ToSlash(written), "/") {
		at = at.child(base)
		info, err := os.Lstat(at.path)
		if err == nil && info.Mode().Type() == fs.ModeSymlink {
			at, err = s.addLink(at)
		}
		if err != nil {
			return at, err
		}
	}
	return at, nil
}

// pathOf returns a path of yaki.toml as the system reads it, which a ".." after a link makes differ from filepath.Join.
func (s *survey) pathOf(written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return s.home + string(filepath.Separator) + written
}

// addNamed adds a file or a folder whatever the ignore files say.
func (s *survey) addNamed(written string) (spot, error) {
	at, err := s.follow(written)
	if err != nil {
		return at, err
	}
	info, err := os.Stat(at.path)
	switch {
	case err != nil:
		return at, err
	case info.IsDir():
		return at, s.walk(at, nil)
	case !info.Mode().IsRegular():
		return at, nil
	}
	return at, s.addFile(at, info)
}

// freezer makes a program of a survey.
type freezer struct {
	*survey
	Recipe
	store *Store
	// elsewhere maps names to the real paths of files that are only hashed.
	elsewhere map[string]string
}

// addCommand adds what a command's words name, and returns it with words that find those files in a copy.
func (f *freezer) addCommand(command contest.Command) (contest.Command, error) {
	frozen := slices.Clone(command)
	for i, word := range command {
		var err error
		if i == 0 && !HasPath(word) {
			f.addInstalled(word)
		} else if frozen[i], err = f.addWord(word, i == 0); err != nil {
			return nil, err
		}
	}
	return frozen, nil
}

// addInstalled makes a program on the PATH count for the identity. Yaki itself scores alike in every version.
func (f *freezer) addInstalled(name string) {
	if file, err := exec.LookPath(name); err == nil && name != selfName {
		f.elsewhere[name] = file
	}
}

func (f *freezer) addWord(word string, isProgram bool) (frozen string, err error) {
	if filepath.IsAbs(word) && within(f.Config.Dir, word) {
		name, _ := filepath.Rel(f.Config.Dir, word)
		word = "./" + filepath.ToSlash(name)
	}
	written := word
	if isProgram && runtime.GOOS == "windows" && filepath.Ext(word) == "" {
		written += ".exe"
	}
	if !f.canStore(written) {
		return word, nil
	}
	if isInstalled(filepath.Clean(f.pathOf(written))) && (filepath.IsAbs(word) || !isSource(word)) {
		f.elsewhere[word] = f.pathOf(written)
		return word, nil
	}
	at, err := f.addNamed(written)
	if err == nil && !within(f.home, at.path) {
		err = f.addNeighbours(at)
	}
	if filepath.IsAbs(word) {
		word = rootPlaceholder + Portable(word)
	}
	return word, err
}

// canStore holds for a word that names a file which is no input or picture, or a folder within the contest's.
func (f *freezer) canStore(written string) bool {
	target, err := filepath.EvalSymlinks(f.pathOf(written))
	if err != nil || slices.Contains(PictureNames, filepath.Clean(written)) || f.inputs.has(target) {
		return false
	}
	info, err := os.Stat(target)
	return err == nil && (info.Mode().IsRegular() || info.IsDir() && target != f.home && within(f.home, target))
}

// addNeighbours adds the folder of a script that lies outside, as it may import or start what lies beside it.
// A folder that serves many purposes is no program's.
func (f *freezer) addNeighbours(script spot) error {
	dir := spot{filepath.Dir(script.path), script.absolute}
	info, err := os.Stat(script.path)
	if err != nil {
		return err
	}
	isScript := isSource(script.path) || info.Mode()&0o100 != 0 && !IsNative(script.path)
	if !isScript || f.found[dir.path].Kind == Folder || within(dir.path, f.home) || isCommonFolder(dir.path) {
		return nil
	}
	found, room := maps.Clone(f.found), f.room
	defer func() { f.room = room }()
	f.room = largestNeighbourhood
	if err := f.walkFrom(dir); !errors.Is(err, errTooLarge) {
		return err
	}
	f.found = found
	f.Notice("warning: the folder of %s is too large to store, so only that file is frozen; give it a folder of its own", usage.ShortPath(script.path))
	return nil
}

func isCommonFolder(dir string) bool {
	usersHome, _ := os.UserHomeDir()
	info, _ := os.Stat(dir)
	return slices.ContainsFunc([]string{usersHome, os.TempDir()}, func(common string) bool {
		other, err := os.Stat(common)
		return err == nil && os.SameFile(info, other)
	})
}
