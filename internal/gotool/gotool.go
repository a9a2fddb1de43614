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
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

// BundleMark starts the header of every bundle.
const BundleMark = "// Bundled by yaki"

// Run runs go in a folder and returns its standard output. The error holds its
// standard error.
func Run(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	outcome, err := process.Run(ctx, process.Spec{Words: append([]string{"go"}, args...), Dir: dir, Env: env, Stdout: &stdout, Stderr: &stderr})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the go command is not on the PATH")
	case err == nil && outcome.Failure != "":
		return "", fmt.Errorf("go %s failed:\n%s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), outcome.Failure))
	}
	return strings.TrimSpace(stdout.String()), err
}

// Capped returns a language version, or the installed Go's if that is older.
func Capped(ctx context.Context, dir, lang string) string {
	out, _ := Run(ctx, dir, nil, "env", "GOVERSION")
	release, _, _ := strings.Cut(out, " ")
	if installed := version.Lang(release); installed != "" && version.Compare(installed, lang) < 0 {
		return installed
	}
	return lang
}

// IsBundle reports whether a file was written by yaki bundle.
func IsBundle(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && bytes.HasPrefix(content, []byte(BundleMark))
}

// HideBundles returns build flags that hide bundles saved beside a package's
// source, where they would declare everything twice. It writes into scratch.
func HideBundles(dir, scratch string) ([]string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	hidden := map[string]string{}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); strings.HasSuffix(path, ".go") && IsBundle(path) {
			hidden[path] = ""
		}
	}
	if len(hidden) == 0 {
		return nil, nil
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": hidden})
	path := filepath.Join(scratch, "overlay.json")
	return []string{"-overlay=" + path}, errors.Join(err, os.WriteFile(path, overlay, 0o644))
}

// Build compiles the main package in dir into scratch, and returns the program.
func Build(ctx context.Context, dir, scratch string, buildFlags ...string) (string, error) {
	flags, err := HideBundles(dir, scratch)
	if err != nil {
		return "", err
	}
	program := filepath.Join(scratch, "solver.exe") // the ending that Windows needs does no harm elsewhere
	_, err = Run(ctx, dir, nil, slices.Concat([]string{"build", "-buildvcs=false", "-o", program}, flags, buildFlags, []string{"."})...)
	return program, err
}
