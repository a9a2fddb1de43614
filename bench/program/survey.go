package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/output"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/yakidir"
)

var repositories = []string{".git", ".hg", ".svn", ".jj"}

// isDropped holds for what a copy must not even have a link to. Python would take another version's compiled code for its own.
func isDropped(base string) bool {
	return base == yakidir.Name || base == "__pycache__" || strings.HasPrefix(base, safefile.PartialPrefix)
}

// extent is an amount of files.
type extent struct {
	files int
	bytes int64
}

// largestProgram is the limit for a whole program.
var largestProgram = extent{100_000, 16 << 30}

var errTooLarge = errors.New("the program is too large")

// spot is a file's real path. absolute says that it was reached by an absolute one, and so does not move with the folder.
type spot struct {
	path     string
	absolute bool
}

func (s spot) child(base string) spot { return spot{filepath.Join(s.path, base), s.absolute} }

// survey finds a program's entries. It reads no more of a file than its start.
type survey struct {
	// home is the folder's real path.
	home   string
	hashes *hashCache
	users  *gitignore.Matcher
	inputs inputFiles
	ledger output.Ledger
	// streams are the files that yaki's own output goes to.
	streams []fs.FileInfo
	// modesTell is false where all files are made for their owner alone.
	modesTell bool

	// found is by real path.
	found map[string]Entry
	room  extent
}

func newSurvey(config *contest.Config, store *Store) (*survey, error) {
	home, err := filepath.EvalSymlinks(config.Dir)
	if err != nil {
		return nil, err
	}
	s := &survey{
		home: home, hashes: store.hashes, users: usersPatterns(home), inputs: inputsOf(config, home),
		ledger: output.LedgerOf(store.dir), found: map[string]Entry{}, room: largestProgram,
	}
	if settings, err := os.Stat(filepath.Join(home, contest.FileName)); err == nil {
		s.modesTell = !isOwnersAlone(settings)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			s.streams = append(s.streams, info)
		}
	}
	return s, nil
}

func isOwnersAlone(info fs.FileInfo) bool { return info.Mode().Perm()&0o044 == 0 }

func (s *survey) isPrivate(info fs.FileInfo) bool { return s.modesTell && isOwnersAlone(info) }

func (s *survey) nameOf(at spot) string {
	name, err := filepath.Rel(s.home, at.path)
	if err != nil || at.absolute && !filepath.IsLocal(name) {
		return Portable(at.path)
	}
	return filepath.ToSlash(name)
}

func (s *survey) add(at spot, kind Kind) { s.found[at.path] = Entry{Name: s.nameOf(at), Kind: kind} }

// leave notes what stays at home, unless it is part of the program by another way.
func (s *survey) leave(at spot, kind Kind) {
	if _, known := s.found[at.path]; !known {
		s.add(at, kind)
	}
}

func (s *survey) leaveInput(at spot) {
	if _, known := s.found[at.path]; !known {
		s.found[at.path] = Entry{Name: s.nameOf(at), Kind: Aside, IsInput: true}
	}
}

func (s *survey) addFile(at spot, info fs.FileInfo) error {
	if s.found[at.path].Kind == File {
		return nil
	}
	s.add(at, File)
	s.room.files--
	s.room.bytes -= info.Size()
	if s.room.files < 0 || s.room.bytes < 0 {
		return usage.Mistake(fmt.Errorf("%w: at %s it passes %d files or %d GiB; name what the solver does not need in %s",
			errTooLarge, s.nameOf(at), largestProgram.files, largestProgram.bytes>>30, ignoreFile))
	}
	return nil
}

// addLink returns where the link leads.
func (s *survey) addLink(at spot) (target spot, err error) {
	text, err := os.Readlink(at.path)
	if err != nil {
		return target, err
	}
	if target.path, err = filepath.EvalSymlinks(at.path); err != nil {
		return target, err
	}
	target.absolute = at.absolute || filepath.IsAbs(text)
	s.found[at.path] = Entry{Name: s.nameOf(at), Kind: Link, Target: s.nameOf(target)}
	return target, nil
}

// walkFrom surveys a folder by the ignore files in it and above it.
func (s *survey) walkFrom(dir spot, outer ...scope) error {
	own, err := scopeOf(dir.path, s.users)
	if err != nil {
		return err
	}
	return s.walk(dir, append(outer, own))
}

// walk surveys a folder. With no rules, nothing in it is ignored.
func (s *survey) walk(dir spot, r rules) error {
	entries, err := os.ReadDir(dir.path)
	if errors.Is(err, fs.ErrPermission) {
		s.leave(dir, Excluded)
		return nil
	} else if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isDropped(entry.Name()) })
	isOther := func(entry fs.DirEntry) bool { return !s.inputs.has(filepath.Join(dir.path, entry.Name())) }
	if len(entries) > 0 && !slices.ContainsFunc(entries, isOther) {
		s.leaveInput(dir) // one link serves for thousands
		return nil
	}
	s.add(dir, Folder)
	for _, entry := range entries {
		if err := s.visit(dir.child(entry.Name()), entry.Type(), r); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) visit(at spot, kind fs.FileMode, r rules) error {
	base := filepath.Base(at.path)
	if at.path == filepath.Join(s.home, base) && slices.Contains(PictureNames, base) {
		return nil
	}
	info, err := os.Stat(at.path)
	switch {
	case s.inputs.has(at.path):
		s.leaveInput(at)
	case err != nil, slices.Contains(repositories, base):
		s.leave(at, Aside) // an error means a broken link, or a file that has just gone
	case !info.IsDir() && !info.Mode().IsRegular():
		s.leave(at, Aside)
	case r.exclude(base, info.IsDir()), s.isPrivate(info), info.IsDir() && len(r) > 0 && (isCache(at.path) || isEnvironment(at.path)):
		s.leave(at, Excluded)
	case kind == fs.ModeSymlink:
		return s.visitLink(at, info, r)
	case info.IsDir():
		inner, err := r.enter(base, at.path)
		if err != nil {
			return err
		}
		return s.walk(at, inner)
	default:
		return s.visitFile(at, info)
	}
	return nil
}

func (s *survey) visitLink(at spot, info fs.FileInfo, r rules) error {
	target, err := s.addLink(at)
	_, known := s.found[target.path]
	switch {
	case err != nil:
		return err
	case known, within(s.home, target.path), within(target.path, s.home):
		return nil // what lies in the folder is judged where it is, and what holds the folder is no part of it
	case !info.IsDir():
		return s.visitFile(target, info)
	case len(r) == 0:
		return s.walk(target, nil)
	}
	inner, err := r.enter(filepath.Base(at.path), target.path)
	if err != nil {
		return err
	}
	return s.walkFrom(target, inner...)
}

func (s *survey) visitFile(at spot, info fs.FileInfo) error {
	if s.isOutput(at, info) {
		s.leave(at, Aside)
		return nil
	}
	return s.addFile(at, info)
}

func (s *survey) isOutput(at spot, info fs.FileInfo) bool {
	if slices.ContainsFunc(s.streams, func(stream fs.FileInfo) bool { return os.SameFile(stream, info) }) {
		return true
	}
	if listed := s.ledger.Hashes[s.nameOf(at)]; listed != "" {
		hash, _ := HashFile(at.path) // storing it reports what cannot be read
		return hash == listed
	}
	seen, _ := s.hashes.look(at.path)
	return !seen.Kind.BelongsToProgram()
}
