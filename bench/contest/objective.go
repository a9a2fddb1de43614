package contest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaki/yaki/internal/gotool"
	"github.com/yaki/yaki/internal/usage"
)

var inheritedObjective = regexp.MustCompile(`^(max|min), as the template ([0-9a-f]+)$`)

// InheritedObjective returns the value of an objective that holds only while the solver scores as these Go sources do.
func InheritedObjective(objective string, sources ...[]byte) string {
	return objective + ", as the template " + scoringHash(sources)
}

// scoringHash covers the methods that say what a solver's score means.
func scoringHash(sources [][]byte) string {
	var methods []string
	for _, source := range sources {
		file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution) // the build reports its faults
		for _, decl := range file.Decls {
			method, ok := decl.(*ast.FuncDecl)
			if ok && method.Recv != nil && slices.Contains([]string{"Score", "Expand", "Judge"}, method.Name.Name) {
				methods = append(methods, strings.Join(strings.Fields(string(source[method.Pos()-1:min(int(method.End()), len(source)+1)-1])), " "))
			}
		}
	}
	slices.Sort(methods)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(methods, "\n"))))
}

// RequireObjective fails if the objective is that of a template whose solver has been replaced.
func (c *Config) RequireObjective() error {
	if c.inherited == "" {
		return nil
	}
	var sources [][]byte
	entries, _ := os.ReadDir(c.Dir) // its yaki.toml has just been read
	for _, entry := range entries {
		if path := filepath.Join(c.Dir, entry.Name()); filepath.Ext(path) == ".go" && !gotool.IsBundle(path) {
			source, _ := os.ReadFile(path) // what cannot be read is not the template
			sources = append(sources, source)
		}
	}
	runsGo := len(c.Build) > 0 && c.Build[0][0] == "go" && slices.ContainsFunc(c.Build[0], c.isSolver)
	if runsGo && scoringHash(sources) == c.inherited {
		return nil
	}
	return usage.Mistake(c.Errorf("objective", `the solver is no longer the template's, so yaki cannot know whether a higher score is better; write objective = "max" or "min"`))
}

func (c *Config) isSolver(path string) bool {
	return len(c.Solver) > 0 && strings.TrimSuffix(filepath.Base(c.Solver[0]), ".exe") == strings.TrimSuffix(filepath.Base(path), ".exe")
}
