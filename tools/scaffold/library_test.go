package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/bundler/library"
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
	require.NoError(t, Refresh(dir))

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
	require.Contains(t, string(mod), version.String()+" // mine")
}
