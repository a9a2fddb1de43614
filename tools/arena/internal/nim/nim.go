// Package nim makes a bot's folder for tests, whose game is so small that every right answer is known.
package nim

import (
	_ "embed"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
	"github.com/yaki/yaki/tools/scaffold"
)

//go:embed testdata/main.go
var source string

// Folder makes one, with some edits to its source. The game of a seed begins with 9 + seed%4 sticks.
func Folder(t *testing.T, oldAndNew ...string) string {
	dir := testfolder.New(t, nil)
	require.NoError(t, scaffold.New(t.Context(), dir, scaffold.Options{Template: "game"}))
	require.NoError(t, os.Remove(filepath.Join(dir, "network.txt")))
	Edit(t, dir, oldAndNew...)
	return dir
}

// Edit writes the source anew, with other edits.
func Edit(t *testing.T, dir string, oldAndNew ...string) {
	testfolder.Write(t, dir, testfolder.Files{"main.go": strings.NewReplacer(oldAndNew...).Replace(source)})
}
