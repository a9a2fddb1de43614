package bench

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/internal/history"
	"github.com/yaki/yaki/bench/internal/runner"
	"github.com/yaki/yaki/internal/contest"
	"github.com/yaki/yaki/internal/usage"
)

var (
	bestFileNames = []string{"optima.tsv", "best.txt"}
	// Benchmark sets keep solutions and notes beside their inputs.
	otherEndings = []string{".tour", ".sln", ".out", ".tsv", ".md", ".html", ".svg"}
)

// Generate makes those inputs of a contest folder that are missing.
func Generate(ctx context.Context, dir string, seeds ...uint64) error {
	folder, err := runner.Open(dir)
	if err != nil {
		return err
	}
	return folder.Exclusively(ctx, func() error {
		_, err := folder.Inputs(ctx, seeds, 1)
		return err
	})
}

// inputsIn lists a folder's input files, numbering them in order of name.
func inputsIn(dir, bestFile string) (inputs []runner.Input, err error) {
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
		input, err := fileInput(path, uint64(len(inputs)))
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

func fileInput(path string, seed uint64) (runner.Input, error) {
	path, _ = filepath.Abs(path)
	hash, err := history.HashFile(path)
	return runner.Input{Seed: seed, Label: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Path: path, Hash: hash}, usage.Mistake(err)
}

// bestKnown maps the inputs' hashes to their best known scores.
func bestKnown(options AlgorithmOptions, inputs []runner.Input) (map[string]float64, error) {
	path := options.Best
	for _, name := range bestFileNames {
		if _, err := os.Stat(filepath.Join(options.Inputs, name)); err == nil && path == "" && options.Inputs != "" {
			path = filepath.Join(options.Inputs, name)
		}
	}
	if path == "" {
		return nil, nil
	}
	byName, err := readBestScores(path)
	known := map[string]float64{}
	for _, input := range inputs {
		names := []string{input.Label, filepath.Base(input.Path)}
		if input.Label == "" {
			names = []string{fmt.Sprint(input.Seed), fmt.Sprintf("%04d", input.Seed)}
		}
		for _, name := range names {
			if score, ok := byName[name]; ok {
				known[input.Hash] = score
			}
		}
	}
	if err == nil && len(known) == 0 {
		options.notice("warning: %s names none of the cases", path)
	}
	return known, err
}

// readBestScores reads lines of a name and a score. A header line may name the
// score's column optimum, best_known or best.
func readBestScores(path string) (map[string]float64, error) {
	text, err := contest.ReadText(path, 16<<20)
	if err != nil {
		return nil, err
	}
	scores, column, columns := map[string]float64{}, 1, 0
	for number, line := range strings.Split(string(text), "\n") {
		cells := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t,;:\"", c) })
		if len(cells) == 0 || cells[0][0] == '#' {
			continue
		}
		named := slices.IndexFunc(cells, func(cell string) bool {
			return slices.Contains([]string{"optimum", "best_known", "best", "score"}, strings.ToLower(cell))
		})
		if named > 0 && columns == 0 && len(scores) == 0 {
			column, columns = named, len(cells)
			continue
		}
		// Without a header, a third value could be the rest of "7,542".
		score, err := strconv.ParseFloat(cells[min(column, len(cells)-1)], 64)
		if err != nil || len(cells) <= column || columns <= 2 && len(cells) > 2 || math.IsNaN(score-score) {
			return nil, fmt.Errorf("%s:%d: expected a name and a plain number, found %.40q", path, number+1, line)
		}
		scores[cells[0]] = score
	}
	return scores, nil
}
