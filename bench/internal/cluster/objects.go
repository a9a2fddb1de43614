package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

func put(ctx context.Context, objects jetstream.ObjectStore, name string, content io.Reader) error {
	ctx, stop := context.WithTimeout(ctx, transferTimeout)
	defer stop()
	_, err := objects.Put(ctx, jetstream.ObjectMeta{Name: name}, content)
	return err
}

// fetch copies an object whose name ends in its SHA-256 to a file, which appears only whole.
func fetch(ctx context.Context, objects jetstream.ObjectStore, name, path string) error {
	ctx, stop := context.WithTimeout(ctx, transferTimeout)
	defer stop()
	object, err := objects.Get(ctx, name)
	if err != nil {
		return err
	}
	defer object.Close()
	file, err := os.CreateTemp(filepath.Dir(path), ".part-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, sum), object)
	if err = errors.Join(err, file.Close(), os.Chmod(file.Name(), 0o644)); err != nil {
		return err
	} else if !strings.HasSuffix(name, fmt.Sprintf("%x", sum.Sum(nil))) {
		return fmt.Errorf("the file %.16s arrived changed", name)
	}
	return os.Rename(file.Name(), path)
}
