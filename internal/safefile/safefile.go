// Package safefile replaces files so that a failure leaves the old contents, and reads them within a limit.
package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// PartialPrefix starts the name of a file that is still being written.
const PartialPrefix = ".yaki-"

// The umask narrows these.
const anyone, ownerOnly fs.FileMode = 0o666, 0o600

// Write replaces a file in one step, making its folder if need be. A file that exists keeps its mode.
func Write(path string, content []byte) error { return write(path, content, anyone) }

// WritePrivate is Write for a file that only its owner may read, whatever its mode was.
func WritePrivate(path string, content []byte) error { return write(path, content, ownerOnly) }

func write(path string, content []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, missing := os.Stat(path)
	if missing == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, content, mode) // a device or pipe cannot be replaced
	}
	file, err := CreatePartial(filepath.Dir(path), mode)
	if err != nil {
		return err
	}
	if missing == nil && mode != ownerOnly {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(content)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return err
}

// CreatePartial makes a file with a name of its own, and its folder if need be. Unlike os.CreateTemp, it heeds the umask.
func CreatePartial(dir string, mode fs.FileMode) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, PartialPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}
