package instances

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/rounding"
)

const (
	maxTableBytes = 16 << 20
	// TimeLimitName is the setting, in a table, that gives an instance its own budget.
	TimeLimitName = "time_limit"
	// noBest stands for a score that is not known.
	noBest = "-"
)

// tableNames are those by which a set's folder may hold its table.
var tableNames = []string{"best.txt", "best.tsv", "best.csv", "optima.txt", "optima.tsv", "optima.csv"}

// table has the facts of each name.
type table map[string]Facts

// readTable reads lines of a name, a score and any settings, or a table whose header names its columns.
func readTable(path string) (table, error) {
	text, err := contest.ReadText(path, maxTableBytes)
	if err != nil {
		return nil, err
	}
	rows, columns := table{}, layout{score: 1}
	// Lines that cannot be read are a title if a header follows them.
	var beforeHeader error
	for number, line := range strings.Split(string(text), "\n") {
		if content := strings.Trim(line, " \t,;"); content == "" || content[0] == '#' {
			continue
		}
		if header, isHeader := readHeader(line); isHeader && len(rows) == 0 {
			columns, beforeHeader = header, nil
			continue
		}
		name, facts, err := columns.read(line)
		if earlier, isListed := rows[name]; isListed && err == nil {
			facts.Line = earlier.Line
			if facts != earlier {
				err = fmt.Errorf("%s is listed again, with other values", name)
			}
		}
		place := fmt.Sprint(path, ":", number+1)
		switch {
		case err == nil:
			facts.Line = place
			rows[name] = facts
		case len(rows) == 0 && columns.titles == nil:
			beforeHeader = cmp.Or(beforeHeader, fmt.Errorf("%s: %w", place, err))
		default:
			return nil, cmp.Or(beforeHeader, fmt.Errorf("%s: %w", place, err))
		}
	}
	return rows, beforeHeader
}

// layout says what a table's columns are.
type layout struct {
	name, score int
	// titles is empty for a table with no header.
	titles []string
	// separator is the header's. Without one, any run of spaces and punctuation parts cells.
	separator rune
}

func readHeader(line string) (header layout, isHeader bool) {
	if at := strings.IndexAny(strings.TrimSpace(line), "\t,;"); at >= 0 {
		header.separator = rune(strings.TrimSpace(line)[at])
	}
	header.titles = header.cells(line)
	column := func(titles ...string) int {
		return slices.IndexFunc(header.titles, func(title string) bool { return slices.Contains(titles, PlainTitle(title)) })
	}
	header.score = column("optimum", "best_known", "best", "bks", "score")
	header.name = max(0, column("name", "file", "instance", "seed"))
	return header, header.score >= 0 && header.score != header.name
}

var titleGaps = strings.NewReplacer(" ", "_", "-", "_")

// PlainTitle is the same for the ways in which people write one column's title.
func PlainTitle(title string) string { return titleGaps.Replace(strings.ToLower(title)) }

func (l layout) cells(line string) []string {
	if l.separator == 0 {
		line, _, _ = strings.Cut(line, " #")
		return strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t,;:\"", c) })
	}
	reader := csv.NewReader(strings.NewReader(strings.TrimRight(strings.TrimLeft(line, " "), " "+string(l.separator))))
	reader.Comma, reader.LazyQuotes = l.separator, true
	cells, _ := reader.Read() // a line that cannot be read has no score, which the caller reports
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " \t\"")
	}
	return cells
}

func (l layout) read(line string) (name string, facts Facts, err error) {
	cells := l.cells(line)
	malformed := fmt.Errorf("expected a name and a plain number, or %s for none; found %.40q", noBest, line)
	if len(cells) <= max(l.name, l.score) {
		return "", facts, malformed
	}
	facts.Best, facts.HasBest = rounding.Parse(cells[l.score])
	if !facts.HasBest && cells[l.score] != noBest {
		return "", facts, malformed
	}
	for i, cell := range cells {
		setting, value, isSetting := strings.Cut(cell, "=")
		switch {
		case i == l.name || i == l.score || cell == "" || cell == noBest:
		case i < len(l.titles):
			err = errors.Join(err, facts.note(&facts.Columns, l.titles[i], cell))
		case isSetting:
			err = errors.Join(err, facts.note(&facts.Set, setting, value))
		case len(l.titles) <= 2: // it could be the rest of "7,542"
			return "", facts, malformed
		}
	}
	return cells[l.name], facts, err
}

// note takes the time limit, or else adds a setting to a list.
func (f *Facts) note(list *Assignments, name, value string) error {
	if PlainTitle(name) != TimeLimitName {
		*list += Assignments(name + "=" + value + "\n")
		return nil
	}
	var limit contest.Duration
	err := limit.UnmarshalText([]byte(value))
	f.TimeLimit = limit.Duration
	return err
}
