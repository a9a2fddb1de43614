package bundler_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/bundler"
	"github.com/yaki/yaki/internal/bundler/judges"
	"github.com/yaki/yaki/internal/safefile"
)

// Package tools/bundle holds whole programs to their bundles. These tests are of single steps.

func bundle(t *testing.T, judgeName string, files map[string]string) (string, error) {
	dir := t.TempDir()
	files["go.mod"] = "module example\n\ngo 1.22\n"
	for name, text := range files {
		require.NoError(t, safefile.Write(filepath.Join(dir, name), []byte(text)))
	}
	judge, err := judges.Find(judgeName)
	require.NoError(t, err)
	result, err := bundler.Submission(t.Context(), dir, bundler.Options{Judge: judge})
	return string(result.Source), err
}

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct {
		judge, main, lib string
		has, lacks       []string
	}{
		"unused code is dropped": {
			main: "func main() { lib.Used() }", lib: "func Used() {}\nfunc Unused() {}",
			has: []string{"func Used()"}, lacks: []string{"Unused", "example/lib\""},
		},
		"a clash is renamed": {
			main: "func Size() int { return lib.Size() }\nfunc main() { println(Size()) }", lib: "func Size() int { return 1 }",
			has: []string{"return LibSize()", "func LibSize() int"},
		},
		"a method that fmt may call stays": {
			main: "func main() { var _ any = lib.T(0) }", lib: "type T int\nfunc (T) Error() string { return `kept` }\nfunc (T) Other() {}",
			has: []string{"kept"}, lacks: []string{"Other"},
		},
		"an old Go is told the type arguments": {
			judge: "codingame", main: "func main() { lib.Same(1.5) }", lib: "func Same[T any](x T) T { return x }",
			has: []string{"Same[float64](1.5)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := bundle(t, c.judge, map[string]string{
				"main.go": "package main\nimport \"example/lib\"\n" + c.main, "lib/lib.go": "package lib\n" + c.lib,
			})
			require.NoError(t, err)
			for _, text := range c.has {
				require.Contains(t, source, text)
			}
			for _, text := range c.lacks {
				require.NotContains(t, source, text)
			}
		})
	}
}

func TestAFileOverTheLimitNamesItsLargestPart(t *testing.T) {
	_, err := bundle(t, "codingame", map[string]string{
		"main.go": "package main\n\nconst text = `" + strings.Repeat("x", 100_000) + "`\n\nfunc main() { println(text) }",
	})
	require.ErrorContains(t, err, "main.go:3: the bundle has")
}
