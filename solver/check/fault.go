package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// Fault is a broken contract.
type Fault struct {
	// Problem says what went wrong, in one line.
	Problem string
	// Number counts the moves or expansions of this search, from 1.
	Number     int64
	Move, Kind string
	// details are labelled values, such as the claimed and the true change.
	details []detail
}

// detail is a labelled value in a report.
type detail struct{ Label, Value string }

func figure(label string, value float64) detail {
	return detail{label, strconv.FormatFloat(value+0, 'g', 15, 64)}
}

func (f *Fault) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "check failed at move %d: %s", f.Number, f.Problem)
	rows := append([]detail{{"move", f.Move}, {"kind", f.Kind}}, f.details...)
	const labelWidth = 16
	for _, row := range rows {
		if row.Value != "" {
			value := strings.ReplaceAll(row.Value, "\n", "\n  "+strings.Repeat(" ", labelWidth))
			fmt.Fprintf(&b, "\n  %-*s %s", labelWidth-1, row.Label+":", value)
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

// report fails a run, and tells `yaki check` at once, as the solver may not live to do so.
func report(run *solver.Run, search recorder.Search, fault *Fault) {
	if run.Err() == nil {
		search.Found(fault.Error())
	}
	run.Fail(fault)
}

// brokenRule returns what a solver.Validator says of itself, or "".
func brokenRule[S any](state S) string {
	if validator, ok := any(state).(solver.Validator); ok {
		if err := validator.Validate(); err != nil {
			return err.Error()
		}
	}
	return ""
}
