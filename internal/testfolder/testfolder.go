// Package testfolder makes the folders that tests work in.
package testfolder

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/yaki/yaki/internal/version"
)

// Files maps names to contents. A content that starts with "#!" makes a script, and "-> target" makes a link.
type Files map[string]string

// Script returns the content of a shell script.
func Script(lines ...string) string { return "#!/bin/sh\n" + strings.Join(lines, "\n") + "\n" }

// RequiresYaki is a go.mod by which a folder's solver, even a script, is asked to describe itself.
const RequiresYaki = "module m\nrequire " + version.Module + " v0.0.0\n"

// New returns the real path of a new folder with some files. It lies one level down, so a name may start with "../".
func New(t testing.TB, files Files) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	dir := filepath.Join(parent, "contest")
	check(t, os.Mkdir(dir, 0o755))
	Write(t, dir, files)
	return dir
}

// Write adds files to a folder, or replaces them.
func Write(t testing.TB, dir string, files Files) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.RemoveAll(path))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			check(t, os.Symlink(target, path))
			continue
		}
		mode := fs.FileMode(0o644)
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		writeFile(t, path, content, mode)
	}
}

func writeFile(t testing.TB, path, content string, mode fs.FileMode) {
	t.Helper()
	// No child may be forked while a script is open, or it could not be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	check(t, os.WriteFile(path, []byte(content), mode))
	check(t, os.Chmod(path, mode))
}

// Read returns a file's content.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(content)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
