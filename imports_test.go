package yaki_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/yaki/yaki/"

func TestImportsPointOneWay(t *testing.T) {
	layers := map[string]int{"solver": 1, "heuristics": 2, "problems": 3, "tools": 4, "bench": 4, "cmd": 5, "examples": 5, "docs": 6}
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "./...").Output()
	require.NoError(t, err)
	top := func(path string) string { return strings.Split(strings.TrimPrefix(path, module), "/")[0] }
	embedded := []string{module + "internal/audit", module + "internal/probe"}
	require.Greater(t, strings.Count(string(listing), "\n"), 40)
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := top(paths[0])
		submitted := layers[from] > 0 && layers[from] <= layers["problems"] || slices.Contains(embedded, paths[0])
		for _, path := range paths[1:] {
			switch to := top(path); {
			case !strings.HasPrefix(path, module):
				assert.False(t, submitted && strings.Contains(to, "."), "%s may use only the standard library, not %s", paths[0], path)
			case to == "internal":
				assert.False(t, from == "problems" || submitted && !slices.Contains(embedded, path), "%s may not import %s", paths[0], path)
			case slices.Contains([]string{"subject", "games", "kit"}, strings.TrimPrefix(paths[0], module+"internal/")):
				assert.LessOrEqual(t, layers[to], layers["problems"], paths[0])
			case from == "internal":
				assert.Equal(t, "solver", to, paths[0])
			case from != to:
				assert.Less(t, layers[to], layers[from], "%s may not import %s", paths[0], path)
			}
		}
	}
}
