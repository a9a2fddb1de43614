package history

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Workplace returns the folder in which a run's solver works. It looks like the contest folder, but has the run's
// own files in place of today's.
func (s Store) Workplace(name string) string { return filepath.Join(s.Folder(name), "work") }

// LayWorkplace makes that folder. What the snapshot lacks is a link to home.
func (s Store) LayWorkplace(name, home string) error {
	source, work := s.Source(name), s.Workplace(name)
	return fs.WalkDir(os.DirFS(source), ".", func(slashed string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		from, to := filepath.Join(source, slashed), filepath.Join(work, slashed)
		if !entry.IsDir() {
			return layFile(from, to)
		}
		if slashed == libraryFolder && os.Symlink(from, to) == nil {
			return fs.SkipDir
		}
		if err := os.MkdirAll(to, 0o755); err != nil {
			return err
		}
		linkTheRest(filepath.Join(home, slashed), from, to)
		return nil
	})
}

// layFile copies what the solver might write to, and links the rest.
func layFile(from, to string) error {
	info, err := os.Stat(from)
	if _, missing := os.Lstat(to); err != nil || missing == nil {
		return err
	}
	isCode := IsSource(from) || info.Mode()&0o100 != 0
	if (isCode || info.Size() > maxDataTotal) && os.Link(from, to) == nil {
		return nil
	}
	content, err := os.ReadFile(from)
	return cmp.Or(err, os.WriteFile(to, content, info.Mode().Perm()|0o200))
}

func linkTheRest(home, source, work string) {
	entries, _ := os.ReadDir(home) // the folder may have gone since
	for _, entry := range entries {
		name := entry.Name()
		// A compiler would take a Go file that came later, and Python what it compiled from today's code.
		isLaterCode := filepath.Ext(name) == ".go" || name == "__pycache__"
		if _, missing := os.Lstat(filepath.Join(source, name)); missing != nil && name != ".yaki" && !isLaterCode {
			_ = os.Symlink(filepath.Join(home, name), filepath.Join(work, name)) // where links are not allowed, yaki.toml must name the file
		}
	}
}

// tidyWorkplace leaves only what the solver has written, as far as it can.
func (s Store) tidyWorkplace(name string) {
	source, work := s.Source(name), s.Workplace(name)
	var folders []string
	_ = fs.WalkDir(os.DirFS(work), ".", func(slashed string, entry fs.DirEntry, err error) error {
		path := filepath.Join(work, slashed)
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			folders = append(folders, path)
		case entry.Type() == fs.ModeSymlink || isUnchanged(filepath.Join(source, slashed), path):
			_ = os.Remove(path)
		}
		return nil
	})
	for _, folder := range slices.Backward(folders) {
		_ = os.Remove(folder) // unless it holds something
	}
}

func isUnchanged(original, laid string) bool {
	a, missingA := os.Stat(original)
	b, missingB := os.Stat(laid)
	if missingA != nil || missingB != nil || a.Size() != b.Size() {
		return false
	}
	if os.SameFile(a, b) {
		return true
	}
	before, _ := HashFile(original)
	after, err := HashFile(laid)
	return err == nil && before == after
}
