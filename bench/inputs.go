package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/bench/subject"
	"github.com/yaki/yaki/internal/usage"
)

// Benchmark sets keep solutions and notes beside their inputs.
var otherEndings = []string{".tour", ".sln", ".out", ".tsv", ".md", ".html", ".svg"}

// inputsIn lists a folder's input files, numbering them in order of name.
func inputsIn(ctx context.Context, s subject.Subject, dir, bestFile string) (inputs []runner.Input, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, usage.Mistake(err)
	}
	best, _ := os.Stat(bestFile)
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err != nil || info.IsDir() || name[0] == '.' || os.SameFile(info, best) || slices.Contains(bestFileNames, name) || slices.Contains(otherEndings, filepath.Ext(name)) {
			continue
		}
		input, err := s.Input(ctx, path, uint64(len(inputs)))
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	if len(inputs) == 0 {
		return nil, usage.Mistake(fmt.Errorf("%s has no input files", dir))
	}
	return inputs, nil
}
