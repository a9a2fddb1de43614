// Package audit wraps a state so that a search verifies it as it goes. The
// first fault fails the run.
package audit

import (
	"fmt"
	"strconv"
	"strings"
)

// Fault is a broken contract.
type Fault struct {
	// Problem says what went wrong, in one line.
	Problem string
	// Number counts the moves or expansions of this search, from 1.
	Number     int64
	Move, Kind string
	// Figures are labelled values, such as the claimed and the true change.
	Figures []Figure
	Hints   []string
}

// Figure is a labelled value in a report.
type Figure struct{ Label, Value string }

func figure(label string, value float64) Figure {
	return Figure{label, strconv.FormatFloat(value+0, 'g', 15, 64)}
}

func (f *Fault) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "check failed at move %d: %s", f.Number, f.Problem)
	rows := append([]Figure{{"move", f.Move}, {"kind", f.Kind}}, f.Figures...)
	for _, hint := range f.Hints {
		rows = append(rows, Figure{"hint", hint})
	}
	for _, row := range rows {
		if row.Value != "" {
			fmt.Fprintf(&b, "\n  %-15s %s", row.Label+":", row.Value)
		}
	}
	return b.String()
}

func describe[M any](move M) string {
	text := []rune(fmt.Sprintf("%+v", move))
	if len(text) > 200 {
		return string(text[:200]) + "…"
	}
	return string(text)
}
