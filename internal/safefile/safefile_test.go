//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func modeOf(t *testing.T, path string) fs.FileMode {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info.Mode().Perm()
}

func TestANewFileHeedsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := filepath.Join(t.TempDir(), "new", "file")
	require.NoError(t, Write(path, nil))
	assert.Equal(t, fs.FileMode(0o640), modeOf(t, path))

	require.NoError(t, os.Chmod(path, 0o705))
	require.NoError(t, Write(path, nil))
	assert.Equal(t, fs.FileMode(0o705), modeOf(t, path))
	require.NoError(t, WritePrivate(path, nil))
	assert.Equal(t, fs.FileMode(0o600), modeOf(t, path))
}

func TestALinkStaysAndNothingElseIsLeft(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(dir+"/file", []byte("old")))
	require.NoError(t, os.Symlink("file", dir+"/link"))
	require.NoError(t, Write(dir+"/link", []byte("new")))
	content, err := Read(dir+"/file", 3)
	require.NoError(t, err)
	assert.Equal(t, "new", string(content))
	_, err = Read(dir+"/file", 2)
	require.Error(t, err)

	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2)
}
