package instances

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/yaki/yaki/internal/rounding"
	"github.com/yaki/yaki/internal/usage"
)

// Facts are what a set says of one instance.
type Facts struct {
	// Best is the best known score, if HasBest.
	Best    rounding.Number
	HasBest bool
	// TimeLimit is zero unless it has its own.
	TimeLimit time.Duration
	// Set holds what is written as name=value. Columns holds the table's further cells, which are settings only where the solver has such a parameter.
	Set, Columns Assignments
	// Line is the place in the table, for messages.
	Line string
}

// Assignments has a line for each name=value. Unlike a list, it can be part of a map's key.
type Assignments string

// List returns them one by one.
func (a Assignments) List() []string {
	return strings.FieldsFunc(string(a), func(c rune) bool { return c == '\n' })
}

// Reader finds facts, and reads each table once.
type Reader struct {
	// Table is the file of best scores. Empty means the one beside each instance.
	Table  string
	tables map[string]table
}

// OfFile returns the facts of an instance. A best score in the table wins over that of a solution file.
func (r *Reader) OfFile(path string) (Facts, error) {
	rows, err := r.tableFor(filepath.Dir(path))
	facts := rows.find(filepath.Base(path), NameOf(path))
	if !facts.HasBest {
		facts.Best, facts.HasBest = costOfSolution(path)
	}
	return facts, err
}

// Of is OfFile, or with no file it returns what the reader's own table says of a seed.
func (r *Reader) Of(file, seed string) (Facts, error) {
	const digitsInFileNames = 4
	if file != "" {
		return r.OfFile(file)
	} else if r.Table == "" {
		return Facts{}, nil
	}
	rows, err := r.tableFor("")
	return rows.find(seed, strings.Repeat("0", max(0, digitsInFileNames-len(seed)))+seed), err
}

func (t table) find(names ...string) Facts {
	for _, name := range names {
		if facts, isListed := t[name]; isListed {
			return facts
		}
	}
	return Facts{}
}

func (r *Reader) tableFor(dir string) (rows table, err error) {
	if r.Table != "" {
		dir = ""
	}
	if rows, isRead := r.tables[dir]; isRead {
		return rows, nil
	}
	path := r.Table
	for _, name := range tableNames {
		if path == "" && isRegular(filepath.Join(dir, name)) {
			path = filepath.Join(dir, name)
		}
	}
	if path != "" {
		if rows, err = readTable(usage.ShortPath(path)); err != nil {
			return nil, usage.Mistake(err)
		}
	}
	if r.tables == nil {
		r.tables = map[string]table{}
	}
	r.tables[dir] = rows
	return rows, nil
}
