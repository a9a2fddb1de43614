package yakidir

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type sample struct{ Format, Value int }

func TestAVersionedFileIsReadOrRefusedWithItsCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file.json")
	_, found, err := Read[sample](path, 2)
	require.NoError(t, err)
	assert.False(t, found)

	require.NoError(t, Write(path, sample{2, 7}))
	value, found, err := Read[sample](path, 2)
	require.NoError(t, err)
	assert.True(t, found)
	assert.Equal(t, sample{2, 7}, value)

	for text, cause := range map[string]string{`{"format": 3, "value": "of another type"}`: "from a newer yaki", `{"format": 2, "val`: "is damaged"} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, _, err = Read[sample](path, 2)
		assert.ErrorContains(t, err, cause)
	}
}

func TestOnlyOneWorksInAFolderAtATime(t *testing.T) {
	dir := Of(t.TempDir())
	require.NoError(t, dir.Exclusively(t.Context(), func() error {
		ctx, giveUp := context.WithTimeout(t.Context(), 2*lockRetry)
		defer giveUp()
		assert.ErrorIs(t, dir.Exclusively(ctx, func() error { return nil }), context.DeadlineExceeded)
		return nil
	}))
	require.ErrorIs(t, dir.Exclusively(t.Context(), func() error { return os.ErrClosed }), os.ErrClosed)
	assert.FileExists(t, dir.path(".gitignore"))
}

func TestAScratchFolderLastsAsLongAsItsOwner(t *testing.T) {
	dir := Of(t.TempDir())
	var scratches [3]*Scratch
	for i := range scratches {
		var err error
		scratches[i], err = dir.NewScratch()
		require.NoError(t, err)
		if i == 1 {
			require.NoError(t, scratches[i].hold.Close()) // as its death does
		}
	}
	assert.DirExists(t, scratches[0].Path)
	assert.NoDirExists(t, scratches[1].Path)
	for _, scratch := range scratches {
		scratch.Remove()
		assert.NoDirExists(t, scratch.Path)
	}
}

func TestTheLastNumberIsTheHighestAfterAPrefix(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"match9", "match10", "league12", "match", "0008.txt"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	for prefix, want := range map[string]int{"match": 10, "league": 12, "": 8, "other": 0} {
		last, err := LastNumber(dir, prefix)
		require.NoError(t, err)
		assert.Equal(t, want, last, prefix)
	}
}
