// Package usage tells the caller's mistakes from failures of the work itself.
package usage

import "errors"

type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// Mistake marks an error as bad usage or unreadable input. Nil stays nil.
func Mistake(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}

// IsMistake reports whether an error was so marked.
func IsMistake(err error) bool {
	_, ok := errors.AsType[mistake](err)
	return ok
}
