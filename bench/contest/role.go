package contest

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/gotool"
)

var settingsFiles = []string{FileName, TunedFile, PahcerFile, ".gitignore", "go.sum", "go.work", "Makefile", "Cargo.lock"}

// RoleOf says what an existing file is to its user, if no command may write over it. It is empty for an earlier output, or a new file.
func RoleOf(path string) string {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	path, _ = filepath.Abs(path) // as it has just been found
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return ""
	case slices.Contains(settingsFiles, info.Name()):
		return "the folder's settings"
	case history.IsSource(path) && !isOutputInGo(path):
		return "source code"
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if config, _ := Load(dir); config.Exists() { // one with a fault still says where its inputs are
			return config.roleOf(path, info)
		}
	}
	return ""
}

// isOutputInGo holds for a bundle, and for a Go file that has no code yet.
func isOutputInGo(path string) bool {
	text, err := os.ReadFile(path)
	return err == nil && filepath.Ext(path) == ".go" && (gotool.IsBundle(path) || !bytes.Contains(text, []byte("package ")))
}

func (c *Config) roleOf(path string, info fs.FileInfo) string {
	name, _ := filepath.Rel(c.Dir, path)
	top, _, _ := strings.Cut(filepath.ToSlash(name), "/")
	isInput, _ := filepath.Match(filepath.FromSlash(Command{c.Inputs}.Fill(map[string]string{"seed": "[0-9]*", "seed04": "[0-9]*"})[0]), name)
	switch {
	case isInput || filepath.Dir(path) == filepath.Dir(c.Input(0)) && filepath.Dir(path) != c.Dir:
		return "an input"
	case top == ".yaki" || top == "yakilib":
		return "one of yaki's own files"
	}
	for _, word := range slices.Concat(c.Solver, c.Generator, c.Scorer, c.Tester, c.Referee, c.Files) {
		named, err := os.Stat(c.Path(word))
		if isPicture := filepath.Ext(word) == ".svg" || filepath.Ext(word) == ".html"; err == nil && os.SameFile(named, info) && !isPicture {
			return "a file that " + FileName + " names"
		}
	}
	return ""
}
