package snippets

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/solver"
)

// bare drops comments and white space.
func bare(code string) string {
	return regexp.MustCompile(`//.*|\s+`).ReplaceAllString(code, "")
}

// Each paragraph of a block is looked for by itself.
func TestTheManualsGoIsCompiledCode(t *testing.T) {
	var code strings.Builder
	require.NoError(t, filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "testdata" {
			return cmp.Or(err, fs.SkipDir)
		}
		if filepath.Ext(path) != ".go" {
			return nil
		}
		source, err := os.ReadFile(path)
		code.WriteString(bare(string(source)))
		return err
	}))
	pages, err := filepath.Glob("../*.md")
	require.NoError(t, err)
	found := 0
	for _, page := range pages {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			for paragraph := range strings.SplitSeq(block[1], "\n\n") {
				assert.True(t, strings.Contains(code.String(), bare(paragraph)), "%s:\n%s", page, paragraph)
				found++
			}
		}
	}
	assert.Greater(t, found, 30)
}

func TestARollingHorizonSteersBack(t *testing.T) {
	var out strings.Builder
	_, err := solver.Solve(RollingHorizon).Call(solver.NewRun(solver.Config{Iters: 5000}), solver.NewReader("in", strings.NewReader("50 0 -50 0")), &out)
	require.NoError(t, err)
	assert.Equal(t, "0\n3\n", out.String())
}
