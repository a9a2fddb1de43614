//go:build unix

package program

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// StampOf follows links.
func StampOf(file string) (Stamp, error) {
	var stat unix.Stat_t
	if err := unix.Stat(file, &stat); err != nil {
		return Stamp{}, &fs.PathError{Op: "stat", Path: file, Err: err}
	}
	return Stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}, nil
}
