package program

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/process"
	"github.com/yaki/yaki/internal/safefile"
)

// Desk is a working folder for one scorer at a time, since official tools all draw into one vis.html.
// It lies beside a copy's folder and has links to all that is in it, so any relative path leads where it would there.
type Desk struct {
	Dir    string
	copy   Place
	linked map[string]bool
}

// NewDesk makes one.
func (c *Copy) NewDesk() (*Desk, error) {
	dir, err := os.MkdirTemp(filepath.Dir(c.Dir), safefile.PartialPrefix)
	return &Desk{dir, c.Place, map[string]bool{}}, err
}

// Spec says how a command starts at the desk.
func (d *Desk) Spec(command contest.Command) process.Spec {
	entries, _ := os.ReadDir(d.copy.Dir) // the solver may have added some
	for _, entry := range entries {
		if name := entry.Name(); !d.linked[name] && !slices.Contains(PictureNames, name) {
			d.linked[name] = true
			_ = os.Symlink(filepath.Join(d.copy.Dir, name), filepath.Join(d.Dir, name)) // the command's own files need no link
		}
	}
	spec := d.copy.Spec(d.copy.Anchor(command))
	spec.Dir = d.Dir
	return spec
}

// Anchor gives full paths to the arguments that name files of the folder, for a command that runs elsewhere.
func (p Place) Anchor(command contest.Command) contest.Command {
	anchored := slices.Clone(command)
	for i, word := range command {
		file := filepath.Join(p.Dir, word)
		looksLikeFile := HasPath(word) || filepath.Ext(word) != ""
		if info, err := os.Stat(file); i > 0 && err == nil && !info.IsDir() && looksLikeFile && !slices.Contains(PictureNames, word) && !filepath.IsAbs(word) {
			anchored[i] = file
		}
	}
	return anchored
}
