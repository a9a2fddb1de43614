package heuristics

import (
	"fmt"
	"reflect"
	"sort"
	"strings"
	"time"

	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/trace"
)

// One move in this many is timed. It is prime, so that no cycle of kinds hides.
const timedEvery = 13

// moveTally counts one search's moves, without locks.
type moveTally struct {
	trace.Moves
	search  recorder.Search
	started time.Time
	// current is the kind of the move in hand.
	current    *trace.Kind
	untilTimed int
	timing     bool
	since      time.Duration
	nanos      float64
	clockCost  float64
}

// newMoveTally measures what reading the clock costs, to leave that out of times.
func newMoveTally(search recorder.Search) *moveTally {
	started := time.Now()
	var costs [33]float64
	for i := range costs {
		before := time.Since(started)
		costs[i] = float64(time.Since(started) - before)
	}
	sort.Float64s(costs[:])
	return &moveTally{search: search, started: started, clockCost: costs[len(costs)/4]}
}

// startMove starts a move, and its stopwatch.
func (t *moveTally) startMove() {
	t.settle()
	t.untilTimed--
	if t.untilTimed < 0 {
		t.untilTimed, t.timing = timedEvery-1, true
	}
	t.resume()
}

// resume restarts the stopwatch, if this move is timed.
func (t *moveTally) resume() {
	if t.timing {
		t.since = time.Since(t.started)
	}
}

// pause stops the stopwatch.
func (t *moveTally) pause() {
	if t.timing {
		t.nanos += float64(time.Since(t.started)-t.since) - t.clockCost
	}
}

func (t *moveTally) settle() {
	if t.timing && t.current != nil {
		t.current.Timed, t.current.Nanos = t.current.Timed+1, t.current.Nanos+t.nanos
	}
	t.current, t.timing, t.nanos = nil, false, 0
}

// proposed books the kind of the move in hand.
func (t *moveTally) proposed(name string) {
	t.current = t.Kind(name)
	t.current.Proposed++
}

// accepted books the move in hand as kept.
func (t *moveTally) accepted(gain float64) {
	t.current.Accepted++
	if gain > 0 {
		t.current.Better++
		t.current.Gained += gain
	} else if gain < 0 {
		t.current.Worse++
		t.current.Lost -= gain
	}
}

// flush hands the counts to the record.
func (t *moveTally) flush() {
	t.settle()
	t.search.Moved(&t.Moves)
}

// fieldNamer returns a function that names the kind of the move in a variable, by a
// field called kind, type or op. With no such field it always says fallback.
func fieldNamer[M any](move *M, fallback string) func() string {
	value := reflect.ValueOf(move).Elem()
	for i := 0; value.Kind() == reflect.Struct && i < value.NumField(); i++ {
		field, label := value.Field(i), value.Type().Field(i).Name
		if name := strings.ToLower(label); name != "kind" && name != "type" && name != "typ" && name != "op" {
			continue
		}
		if field.Kind() == reflect.String {
			return field.String
		} else if field.CanInt() || field.CanUint() {
			return numberedNamer(field, label)
		}
	}
	return func() string { return fallback }
}

func numberedNamer(field reflect.Value, label string) func() string {
	const mostNames = 256
	names := map[int64]string{}
	return func() string {
		var number int64
		if field.CanInt() {
			number = field.Int()
		} else {
			number = int64(field.Uint())
		}
		name, known := names[number]
		if !known && len(names) < mostNames {
			name = fmt.Sprint(label, " ", field) // uses the field's String method, if it is exported
			names[number] = name
		}
		return name
	}
}
