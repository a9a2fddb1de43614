// Package gotool runs the user's go command.
package gotool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

// BundleMark starts the header of every bundle.
const BundleMark = "// Bundled by yaki"

// Run runs go in a folder and returns its standard output. The error holds its
// standard error.
func Run(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	return run(ctx, dir, env, append([]string{"go"}, args...), io.Discard)
}

func run(ctx context.Context, dir string, env, words []string, log io.Writer) (string, error) {
	var stdout, stderr bytes.Buffer
	outcome, err := process.Run(ctx, process.Spec{Words: words, Dir: dir, Env: env, Stdout: &stdout, Stderr: io.MultiWriter(&stderr, log)})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the go command is not on the PATH")
	case err == nil && outcome.Failure != "":
		return "", fmt.Errorf("go %s failed:\n%s", words[1], cmp.Or(strings.TrimSpace(stderr.String()), outcome.Failure))
	}
	return strings.TrimSpace(stdout.String()), err
}

// Installed returns the language version of the go command, such as "go1.25", or "" if there is none.
func Installed(ctx context.Context, dir string) string {
	out, _ := Run(ctx, dir, nil, "env", "GOVERSION")
	release, _, _ := strings.Cut(out, " ")
	return version.Lang(release)
}

// Capped returns a language version, or the installed Go's if that is older.
func Capped(ctx context.Context, dir, lang string) string {
	if installed := Installed(ctx, dir); installed != "" && version.Compare(installed, lang) < 0 {
		return installed
	}
	return lang
}

// IsBundle reports whether a file was written by yaki bundle.
func IsBundle(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && bytes.HasPrefix(content, []byte(BundleMark))
}

// Overlay maps the path of a file to that of another, which the go command is to read in its place. An empty path hides it.
type Overlay map[string]string

// WithoutBundles hides the bundles that are saved beside a package's source, where they would declare everything twice.
func WithoutBundles(dir string) (Overlay, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	hidden := Overlay{}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); strings.HasSuffix(path, ".go") && IsBundle(path) {
			hidden[path] = ""
		}
	}
	return hidden, err
}

// Flags writes the overlay into scratch, and returns the build flags that use it.
func (o Overlay) Flags(scratch string) ([]string, error) {
	if len(o) == 0 {
		return nil, nil
	}
	text, err := json.Marshal(map[string]Overlay{"Replace": o})
	path := filepath.Join(scratch, "overlay.json")
	return []string{"-overlay=" + path}, errors.Join(err, os.WriteFile(path, text, 0o644))
}
