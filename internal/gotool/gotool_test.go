package gotool

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yaki/yaki/internal/testfolder"
)

func TestFlagsArePartedFromTargets(t *testing.T) {
	flags, rest := CutFlags([]string{"--tags", "a", "-race", "-o=x", "-tags=b", ".", "-v"})
	assert.Equal(t, []string{".", "-v"}, rest)
	tags, others := TakeFlag(flags, "tags")
	assert.Equal(t, "b", tags)
	assert.Equal(t, []string{"-race", "-o=x"}, others)
}

func TestABuildSeesItsSourcesAndNoBundle(t *testing.T) {
	dir := testfolder.New(t, testfolder.Files{
		"go.mod":        "module m\ngo 1.25\nrequire lib v0.0.0\nreplace lib => ../lib",
		"main.go":       "package main\nimport _ `embed`\nimport _ `lib`\n//go:embed book\nvar book string\nfunc main() {}",
		"submit.go":     BundleMark + "\npackage main\nfunc main() {}",
		"book":          "",
		"other/main.go": "package main",
		"../lib/go.mod": "module lib", "../lib/lib.go": "package lib\nimport _ `math`",
	})
	listing, err := List(t.Context(), dir, nil, nil, nil)
	require.NoError(t, err)
	var names []string
	for _, file := range listing.Sources() {
		name, err := filepath.Rel(dir, file)
		require.NoError(t, err)
		names = append(names, filepath.ToSlash(name))
	}
	assert.Equal(t, []string{"book", "go.mod", "main.go", "../lib/go.mod", "../lib/lib.go"}, names)
	assert.True(t, listing.Imports("lib"))
	assert.False(t, listing.Imports("math"))
	assert.NoError(t, Build{Dir: dir, Output: filepath.Join(t.TempDir(), "program")}.Run(t.Context()))
}
