package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
)

const (
	// rootPlaceholder starts a frozen word that was an absolute path.
	rootPlaceholder = "{root}"
	// Self is the word for the yaki that starts the command.
	Self = "{yaki}"
	// selfName starts this yaki, if there is none on the PATH.
	selfName = "yaki"
)

// Place is where a program runs: in a copy, or at home.
type Place struct {
	// Dir is the working folder. Root stands for the top of the file system, and is empty at home.
	Root, Dir string
	// Remote says that the copy is on another machine than its folder.
	Remote bool
}

// Spec says how a command starts there. Every program of a contest folder is started by it.
func (p Place) Spec(command contest.Command) process.Spec {
	words := slices.Clone(command)
	for i, word := range words {
		if name, ok := strings.CutPrefix(word, rootPlaceholder); ok {
			words[i] = filepath.Join(p.Root, name)
		}
	}
	words[0] = p.programOf(words[0])
	return process.Spec{Words: words, Dir: p.Dir}
}

func (p Place) programOf(word string) string {
	if HasPath(word) && !filepath.IsAbs(word) {
		word = filepath.Join(p.Dir, word)
	}
	if !p.Remote && word != selfName && word != Self {
		return word
	}
	_, missing := exec.LookPath(word)
	switch {
	case word == Self, word == selfName && (missing != nil || p.Remote):
		self, _ := os.Executable() // if that is unknown, starting it says so
		return self
	case missing != nil:
		return filepath.Base(word) // what was installed at home may be on the PATH here
	}
	return word
}
