package yaki_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/yaki/yaki"

// mayImport lists, for each folder, the others that it may import. "." holds the library's source as data.
var mayImport = map[string][]string{
	".":          {},
	"solver":     {},
	"heuristics": {"solver"},
	"problems":   {"solver", "heuristics"},
	"examples":   {"solver", "heuristics"},
	"docs":       {"solver", "heuristics"},
	"internal":   {".", "solver"},
	"bench":      {".", "solver", "heuristics", "problems", "internal"},
	"tools":      {".", "solver", "heuristics", "problems", "internal", "bench"},
	"cmd":        {"solver", "heuristics", "problems", "internal", "bench", "tools"},
}

// submitted holds the folders whose code can end up in a submission.
var submitted = []string{"solver", "heuristics", "problems", "examples"}

func folderOf(pkg string) string {
	if pkg == module {
		return "."
	}
	folder, _, _ := strings.Cut(strings.TrimPrefix(pkg, module+"/"), "/")
	return folder
}

// imports maps each package to those that a template of `go list` names.
func imports(t *testing.T, template string) map[string][]string {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.ImportPath}} "+template, "./...").Output()
	require.NoError(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		all[paths[0]] = paths[1:]
	}
	require.Greater(t, len(all), 40)
	return all
}

func TestImportsFollowTheLayers(t *testing.T) {
	for pkg, paths := range imports(t, `{{join .Imports " "}}`) {
		from := folderOf(pkg)
		require.Contains(t, mayImport, from)
		for _, path := range paths {
			if to := folderOf(path); !strings.HasPrefix(path, module) {
				isStandard := !strings.Contains(to, ".")
				assert.True(t, isStandard || !slices.Contains(submitted, from), "%s may use only the standard library, not %s", pkg, path)
			} else if to != from {
				assert.Contains(t, mayImport[from], to, "%s may not import %s", pkg, path)
			}
		}
	}
}

func TestInternalHoldsOnlyWhatFoldersShare(t *testing.T) {
	users := map[string][]string{}
	for pkg, paths := range imports(t, `{{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`) {
		for _, path := range paths {
			if folderOf(path) == "internal" && !slices.Contains(users[path], folderOf(pkg)) {
				users[path] = append(users[path], folderOf(pkg))
			}
		}
	}
	for pkg, folders := range users {
		assert.True(t, len(folders) > 1 || folders[0] == "internal", "only %s uses %s, so it belongs there", folders[0], pkg)
	}
}

func TestOnlyPackageTraceKnowsTheVariables(t *testing.T) {
	const outsideComments = `^[^/]*"YAKI_`
	found, _ := exec.CommandContext(t.Context(), "git", "grep", "-lE", outsideComments, "--", "*.go", ":!*_test.go", ":!*/testdata/*", ":!bench/measure").Output()
	if len(found) == 0 {
		t.Skip("this is not a git checkout")
	}
	assert.Equal(t, "solver/trace/request.go\n", string(found))
}
