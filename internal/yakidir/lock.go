package yakidir

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 20 * time.Millisecond

// Make makes the folder, unless it exists.
func (d Dir) Make() error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	// History must not make the user's repository look changed.
	ignore := d.path(".gitignore")
	if _, missing := os.Stat(ignore); missing == nil {
		return nil
	}
	return os.WriteFile(ignore, []byte("*\n"), 0o666)
}

// Exclusively does work while no other yaki builds, generates inputs, stores or deletes in the folder. Calls must not nest.
func (d Dir) Exclusively(ctx context.Context, work func() error) error {
	if err := d.Make(); err != nil {
		return err
	}
	lock := flock.New(d.path("lock"))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	return errors.Join(work(), lock.Close())
}

// ErrHeld says that another process holds a folder.
var ErrHeld = errors.New("another process holds it")

// Hold claims a folder that exists, until the result is closed or this process dies.
func Hold(folder string) (io.Closer, error) {
	lock := flock.New(filepath.Join(folder, "lock"))
	held, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !held {
		return nil, ErrHeld
	}
	return lock, nil
}
