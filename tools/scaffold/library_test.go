package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/bundler/library"
	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/version"
)

func TestRefreshReplacesAnOlderLibrary(t *testing.T) {
	dir := t.TempDir()
	old := "package solver // as an older yaki wrote it\n"
	require.NoError(t, files{
		"go.mod":                  []byte("module solution\n\nrequire " + version.Module + " v0.0.1 // mine\n\nreplace " + version.Module + " => ./yakilib\n"),
		"yakilib/solver/rand.go":  []byte(strings.ReplaceAll(old, "\n", "\r\n")),
		"yakilib/solver/stale.go": []byte(old),
		"yakilib/manifest.json":   []byte(`{"format":1,"sha256":{"solver/rand.go":"` + library.Digest([]byte(old)) + `","solver/stale.go":"` + library.Digest([]byte(old)) + `"}}`),
	}.create(dir))
	_, err := Refresh(t.Context(), dir)
	require.NoError(t, err)

	require.NoFileExists(t, filepath.Join(dir, "yakilib/solver/stale.go"))
	library, err := libraryFiles()
	require.NoError(t, err)
	for name, want := range library {
		got, err := os.ReadFile(filepath.Join(dir, libraryDir, name))
		require.NoError(t, err)
		require.Equal(t, want, got, name)
	}
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	require.NoError(t, err)
	require.Contains(t, string(mod), libraryVersion("solution")+" // mine")
}

func goRun(t *testing.T, dir string) string {
	out, err := gotool.Run(t.Context(), dir, nil, "run", ".")
	require.NoError(t, err)
	return out
}

func TestRefreshRaisesGoAndKeepsWhatTheProgramMeans(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, files{
		"go.mod": []byte("module solution\n\ngo 1.18\n\nreplace " + version.Module + " => ./yakilib\n"),
		"main.go": []byte(`package main

import ("fmt"; "math/rand")

func main() {
	for i := 0; i < 3; i++ {
		defer func() { fmt.Print(i) }()
	}
	rand.Seed(1)
	fmt.Print(rand.Int63(), plain())
}`),
		"plain.go": []byte("package main\n\nfunc plain() (sum int) {\n\tfor i := 0; i < 3; i++ {\n\t\tsum += i\n\t}\n\treturn sum\n}\n"),
	}.create(dir))
	before := goRun(t, dir)
	notes, err := Refresh(t.Context(), dir)
	require.NoError(t, err)
	require.Len(t, notes, 2)
	require.Contains(t, notes[0], "main.go:8: ")
	require.NoError(t, files{"new.go": []byte("package main\n\nfunc init() {\n\tfor range min(1, 2) {\n\t}\n}\n")}.create(dir))
	require.Equal(t, before, goRun(t, dir))
}

func TestFoldersShareAWorkspace(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GOWORK", "")
	require.NoError(t, New(t.Context(), filepath.Join(root, "before"), Options{}))
	_, err := gotool.Run(t.Context(), root, nil, "work", "init", "before")
	require.NoError(t, err)
	for _, name := range []string{"x/a", "y/a"} {
		require.NoError(t, New(t.Context(), filepath.Join(root, name), Options{Template: "simultaneous"}))
	}
	_, err = gotool.Run(t.Context(), root, nil, "list", "-deps", "./before", "./x/a", "./y/a/...")
	require.NoError(t, err)
}
