package program

import (
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
)

var (
	sourceEndings = strings.Fields(`.go .mod .c .cc .cpp .cxx .h .hh .hpp .rs .py .rb .pl .sh .awk .js .mjs .ts .java .kt
		.scala .cs .fs .swift .zig .nim .d .hs .ml .jl .lua .php .toml .s`)
	// yakisSettings are always stored, since a stored program is opened as a contest folder.
	yakisSettings = []string{contest.FileName, contest.TunedFile}
	otherSettings = []string{ignoreFile, "go.sum", "go.work", "Makefile", "Cargo.lock"}

	// PictureNames are the files that a scorer may draw into its working folder.
	PictureNames = []string{"vis.html", "vis.svg", "out.svg"}
)

func isSource(name string) bool { return slices.Contains(sourceEndings, path.Ext(name)) }

// Portable returns an absolute path as a name that any system can put under a root: with slashes, and a volume as its first folder.
func Portable(absolute string) string {
	volume := filepath.VolumeName(absolute)
	return path.Join("/", url.QueryEscape(volume), filepath.ToSlash(absolute[len(volume):]))
}

// native is the inverse of Portable.
func native(portable string) string {
	if runtime.GOOS != "windows" {
		return portable
	}
	escaped, rest, _ := strings.Cut(portable[1:], "/")
	volume, _ := url.QueryUnescape(escaped) // Portable has escaped it
	return volume + `\` + filepath.FromSlash(rest)
}

// resolve returns the portable path of an entry's name. It never leaves the root.
func resolve(home, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(home, name)
}

// within reports whether a path is a folder or lies in it.
func within(dir, file string) bool {
	name, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(name)
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// HasPath reports whether a command's first word is a file's path, and not a name to look for on the PATH.
func HasPath(word string) bool { return strings.ContainsAny(word, `/\`) }

// isInstalled holds for a program that the PATH finds, or that belongs to a virtual environment, which works only where it is.
func isInstalled(file string) bool {
	onPath, _ := exec.LookPath(filepath.Base(file))
	return onPath == file || isEnvironment(filepath.Dir(filepath.Dir(file)))
}

func isEnvironment(dir string) bool { return exists(filepath.Join(dir, "pyvenv.cfg")) }

// isCache holds for a folder with the standard mark of a cache, as cargo's target has.
func isCache(dir string) bool { return exists(filepath.Join(dir, "CACHEDIR.TAG")) }

// IsNative reports whether a file is a compiled program: ELF, PE or Mach-O.
func IsNative(file string) bool {
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	head := make([]byte, 4)
	_, _ = f.Read(head) // a short file matches nothing
	magics := []string{"\x7fELF", "MZ\x90", "MZx", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
	return slices.ContainsFunc(magics, func(magic string) bool { return strings.HasPrefix(string(head), magic) })
}
