package program

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/yakidir"
)

// Site says where to lay a program out.
type Site struct {
	// Root is made anew, and stands for the top of the file system. So ".." leads somewhere from every folder.
	Root string
	// Home is the contest folder's real path, as Portable gives it.
	Home string
	// Remote says that the folder is on another machine, so that nothing can lead there.
	Remote bool
	// Spares is a folder on the same disk for large files between their uses. It may be empty.
	Spares string
}

// Copy is a program that has been laid out. It is private and writable, and nothing that is written to it reaches the store.
type Copy struct {
	Place
	Program *Program
	// LinkErr is the first error in linking to what stays at home. Windows allows links only in its developer mode.
	LinkErr error

	site Site
	// entries is by portable path.
	entries map[string]Entry
}

// Lay makes a copy.
func (p *Program) Lay(site Site) (*Copy, error) {
	c := &Copy{Program: p, site: site, entries: map[string]Entry{}}
	c.Place = Place{Root: site.Root, Dir: c.pathOf(site.Home), Remote: site.Remote}
	for _, e := range p.Entries {
		at := resolve(site.Home, e.Name)
		if !within(site.Root, c.pathOf(at)) { // as backslashes could make it on Windows
			return nil, fmt.Errorf("the file name %.80q is not allowed here, as it would leave the copy", e.Name)
		}
		c.entries[at] = e
	}
	folders := c.folders()
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if err := os.MkdirAll(c.pathOf(folder), 0o777); err != nil {
			return nil, err
		}
	}
	for at, e := range c.entries {
		if err := c.lay(at, e, folders[at]); err != nil {
			return nil, err
		}
	}
	for folder := range folders {
		if isListed := c.entries[folder].Kind == Folder; !isListed && !site.Remote && !within(path.Join(site.Home, yakidir.Name), folder) {
			c.linkTheRest(folder)
		}
	}
	return c, nil
}

// pathOf returns the place in the copy of a portable path.
func (c *Copy) pathOf(portable string) string {
	return filepath.Join(c.site.Root, filepath.FromSlash(path.Join("/", portable)))
}

// folders returns those that the copy has of its own: the program's, and all that lead to anything of it.
func (c *Copy) folders() map[string]bool {
	folders := map[string]bool{}
	addWithParents := func(folder string) {
		for ; !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	addWithParents(c.site.Home)
	for at, e := range c.entries {
		if e.Kind == Folder {
			addWithParents(at)
		}
		addWithParents(path.Dir(at))
	}
	return folders
}

func (c *Copy) lay(at string, e Entry, isOpened bool) error {
	switch {
	case e.Kind == File:
		return c.layFile(e, c.pathOf(at))
	case isOpened:
	case e.Kind == Link:
		return os.Symlink(c.pathOf(resolve(c.site.Home, e.Target)), c.pathOf(at))
	case !c.site.Remote:
		c.linkHome(at)
	}
	return nil
}

func (c *Copy) layFile(e Entry, to string) error {
	// Taking a spare by its name makes sure that no other copy has it.
	if spare := c.spareOf(e); spare == "" || os.Rename(spare, to) != nil {
		if err := CopyFile(e.Stored, to, e.Mode); err != nil {
			return err
		}
	}
	return os.Chtimes(to, time.Time{}, e.Modified)
}

func (c *Copy) spareOf(e Entry) string {
	if e.Size < largeBytes || c.site.Spares == "" {
		return ""
	}
	return filepath.Join(c.site.Spares, objectName(e))
}

func (c *Copy) linkHome(at string) {
	if err := os.Symlink(native(at), c.pathOf(at)); c.LinkErr == nil && !errors.Is(err, fs.ErrExist) {
		c.LinkErr = err
	}
}

// linkTheRest completes a folder of which the program has only a part.
func (c *Copy) linkTheRest(folder string) {
	entries, _ := os.ReadDir(native(folder)) // it may have gone, or be closed to the user
	inUnlisted := c.Program.Unlisted && within(c.site.Home, folder)
	for _, entry := range entries {
		base := entry.Name()
		isPicture := folder == c.site.Home && slices.Contains(PictureNames, base)
		// Every release stored the Go source, so this came later, and a compiler would take it.
		isLaterSource := inUnlisted && path.Ext(base) == ".go"
		if !isDropped(base) && !isPicture && !isLaterSource {
			c.linkHome(path.Join(folder, base))
		}
	}
}

// Receive puts a file where it lies at home, in a remote copy, and returns its path.
func (c *Copy) Receive(file, portable string) (string, error) {
	to := c.pathOf(portable)
	if !within(c.Root, to) {
		return "", fmt.Errorf("the file name %.80q is not allowed here, as it would leave the copy", portable)
	}
	partial, err := safefile.CreatePartial(filepath.Dir(to), 0o666)
	if err != nil {
		return "", err
	}
	_, _, err = hashInto(partial, file)
	return to, errors.Join(err, partial.Close(), os.Rename(partial.Name(), to))
}

// outsideWork is the part of a work folder for what cannot go where it would by hand.
const outsideWork = "outside"

// Salvage takes what is worth keeping out of a copy that is no longer used, as far as it can, and overwrites nothing.
// A new file outside the folder goes where it would by hand. All else that the program wrote goes into work, unless that is empty.
func (c *Copy) Salvage(work string) {
	_ = fs.WalkDir(os.DirFS(c.site.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && entry.Name() == "__pycache__", entry.IsDir() && strings.HasPrefix(entry.Name(), safefile.PartialPrefix):
			return fs.SkipDir
		case entry.Type().IsRegular():
			c.salvageFile("/"+name, entry, work)
		}
		return nil //nolint:nilerr // what cannot be read must not cost the rest
	})
	c.dropOldSpares()
}

func (c *Copy) salvageFile(at string, file fs.DirEntry, work string) {
	e, isLaid := c.entries[at]
	info, err := file.Info()
	isUnchanged := isLaid && err == nil && info.Size() == e.Size && info.ModTime().Equal(e.Modified)
	name, inFolder := strings.CutPrefix(at, strings.TrimSuffix(c.site.Home, "/")+"/")
	if !inFolder {
		name = path.Join(outsideWork, at)
	}
	switch {
	case isUnchanged:
		c.moveOut(at, c.spareOf(e))
	case !inFolder && !isLaid && !c.site.Remote && !exists(native(at)) && c.moveOut(at, native(at)):
	case work != "":
		c.moveOut(at, unusedName(filepath.Join(work, name)))
	}
}

// moveOut reports whether the file has been moved.
func (c *Copy) moveOut(at, to string) bool {
	return to != "" && os.MkdirAll(filepath.Dir(to), 0o777) == nil && os.Rename(c.pathOf(at), to) == nil
}

// unusedName numbers a file's name if that is taken, as by an earlier part of the same run.
func unusedName(file string) string {
	name := file
	for n := 2; exists(name); n++ {
		name = fmt.Sprint(file, ".", n)
	}
	return name
}

func (c *Copy) dropOldSpares() {
	const keptFor = 24 * time.Hour
	spares, _ := os.ReadDir(c.site.Spares)
	for _, spare := range spares {
		file := filepath.Join(c.site.Spares, spare.Name())
		if stamp, err := StampOf(file); err == nil && time.Since(time.Unix(0, stamp.Changed)) > keptFor {
			_ = os.Remove(file)
		}
	}
}
