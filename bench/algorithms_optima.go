package bench

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/observe"
)

var bestFileNames = []string{"optima.tsv", "best.txt"}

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
	if err != nil {
		return nil, err
	}
	known, unnamed := map[string]float64{}, []string(nil)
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
		if _, ok := known[input.Hash]; !ok {
			unnamed = append(unnamed, names[0])
		}
	}
	if len(unnamed) > 0 {
		options.Notice("warning: the gap leaves out %d of %d cases, such as %s, which %s does not name", len(unnamed), len(inputs), unnamed[0], path)
	}
	return known, nil
}

// readBestScores reads lines of a name and a score, or a table whose header says which
// columns those are.
func readBestScores(path string) (map[string]float64, error) {
	text, err := contest.ReadText(path, 16<<20)
	if err != nil {
		return nil, err
	}
	scores, table := map[string]float64{}, bestTable{score: 1, columns: 2}
	for number, line := range strings.Split(string(text), "\n") {
		if content := strings.Trim(line, " \t\r,;"); content == "" || content[0] == '#' {
			continue
		}
		if len(scores) == 0 && table.takeHeader(line) {
			continue
		}
		// With two columns, a third value could be the rest of "7,542".
		cells, score := table.cells(line), math.NaN()
		if len(cells) > max(table.name, table.score) && (len(cells) == 2 || table.columns > 2) {
			score, err = strconv.ParseFloat(cells[table.score], 64)
		}
		if err != nil || math.IsNaN(score-score) {
			return nil, fmt.Errorf("%s:%d: expected a name and a plain number, found %.40q", path, number+1, line)
		}
		scores[cells[table.name]] = score
	}
	return scores, nil
}

type bestTable struct {
	name, score, columns int
	// separator is the header's. Without one, any run of spaces and punctuation parts cells.
	separator rune
}

func (t *bestTable) takeHeader(line string) bool {
	header := bestTable{}
	if at := strings.IndexAny(strings.TrimSpace(line), "\t,;"); at >= 0 {
		header.separator = rune(strings.TrimSpace(line)[at])
	}
	cells := header.cells(strings.ToLower(line))
	column := func(titles ...string) int {
		return slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(titles, cell) })
	}
	header.columns, header.score = len(cells), column("optimum", "best_known", "best", "score")
	header.name = max(0, column("name", "file", "instance", "seed"))
	if header.score < 0 || header.score == header.name {
		return false
	}
	*t = header
	return true
}

func (t *bestTable) cells(line string) []string {
	if t.separator == 0 {
		return strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t,;:\"", c) })
	}
	reader := csv.NewReader(strings.NewReader(strings.TrimRight(strings.TrimLeft(line, " "), " "+string(t.separator))))
	reader.Comma, reader.LazyQuotes = t.separator, true
	cells, _ := reader.Read() // a line that cannot be read has no score, which the caller reports
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " \t\"")
	}
	return cells
}

// warnOfOddOptima finds a best known score that cannot be meant, as when a spreadsheet wrote 7542 as 7.542.
func warnOfOddOptima(known map[string]float64, runs []history.Run, observer observe.Observer) {
	const unlikelyRatio = 100
	for i, c := range runs[0].Cases {
		best, ok := known[c.Input]
		odd := func(run history.Run) bool {
			score := run.Cases[i].Score
			if score == nil {
				return false
			}
			fractional := best != math.Trunc(best) && *score == math.Trunc(*score)
			return fractional || math.Abs(*score) > unlikelyRatio*math.Abs(best) || math.Abs(best) > unlikelyRatio*math.Abs(*score)
		}
		if ok && best != 0 && !slices.ContainsFunc(runs, func(run history.Run) bool { return !odd(run) }) {
			observer.Notice("warning: the best known score of %s is read as %v, but %s scores %v; write it with no separator of thousands", c.Name(), best, runs[0].Name, *c.Score)
			return
		}
	}
}
