package probe

import (
	"fmt"
	"reflect"
	"sort"
	"strings"
	"time"
)

const (
	// One move in this many is timed. It is prime, so that no cycle of kinds hides.
	timedEvery = 13
	// A Kind method that prints the whole move would make a row for each.
	maxKinds = 64
)

// Tally counts one search's moves, without locks.
type Tally struct {
	kinds   []Kind
	illegal int64
	// current is the kind of the move in hand.
	current    *Kind
	untilTimed int
	timing     bool
	since      time.Duration
	nanos      float64
	clockCost  float64
}

// NewTally measures what reading the clock costs, to leave that out of times.
func NewTally() *Tally {
	var costs [33]float64
	for i := range costs {
		before := time.Since(started)
		costs[i] = float64(time.Since(started) - before)
	}
	sort.Float64s(costs[:])
	return &Tally{kinds: make([]Kind, 0, maxKinds+1), clockCost: costs[len(costs)/4]}
}

// Draw starts a move, and its stopwatch.
func (t *Tally) Draw() {
	t.settle()
	t.untilTimed--
	if t.untilTimed < 0 {
		t.untilTimed, t.timing = timedEvery-1, true
	}
	t.Resume()
}

// Resume restarts the stopwatch, if this move is timed.
func (t *Tally) Resume() {
	if t.timing {
		t.since = time.Since(started)
	}
}

// Pause stops the stopwatch.
func (t *Tally) Pause() {
	if t.timing {
		t.nanos += float64(time.Since(started)-t.since) - t.clockCost
	}
}

func (t *Tally) settle() {
	if t.timing && t.current != nil {
		t.current.Timed, t.current.Nanos = t.current.Timed+1, t.current.Nanos+t.nanos
	}
	t.current, t.timing, t.nanos = nil, false, 0
}

// Kind returns the counts of a kind.
func (t *Tally) Kind(name string) *Kind {
	for i := range t.kinds {
		if t.kinds[i].Name == name {
			return &t.kinds[i]
		}
	}
	if len(t.kinds) < maxKinds {
		t.kinds = append(t.kinds, Kind{Name: name})
	} else if len(t.kinds) == maxKinds {
		t.kinds = append(t.kinds, Kind{Name: "further kinds"})
	}
	return &t.kinds[len(t.kinds)-1]
}

// Illegal books a draw that gave no move.
func (t *Tally) Illegal() { t.illegal++ }

// Proposed books the kind of the move in hand.
func (t *Tally) Proposed(name string) {
	t.current = t.Kind(name)
	t.current.Proposed++
}

// Accept books the move in hand as kept.
func (t *Tally) Accept(gain float64) {
	t.current.Accepted++
	if gain > 0 {
		t.current.Better++
		t.current.Gained += gain
	} else if gain < 0 {
		t.current.Worse++
		t.current.Lost -= gain
	}
}

// Flush hands the counts to the record.
func (t *Tally) Flush() {
	t.settle()
	Add(t.kinds, t.illegal)
	t.illegal = 0
}

// Namer returns a function that names the kind of the move in a variable, by a
// field called kind, type or op. With no such field it always says fallback.
func Namer[M any](move *M, fallback string) func() string {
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
	names := map[int64]string{}
	return func() string {
		var number int64
		if field.CanInt() {
			number = field.Int()
		} else {
			number = int64(field.Uint())
		}
		name, known := names[number]
		if !known && len(names) <= maxKinds {
			name = fmt.Sprint(label, " ", field) // uses the field's String method, if it is exported
			names[number] = name
		}
		return name
	}
}
