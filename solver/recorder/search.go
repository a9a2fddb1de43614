package recorder

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

// Search stands for a place in the program that starts a search. Its methods do nothing while nothing is recorded.
type Search int32

// ledger is what a search has booked in this turn.
type ledger struct {
	trace.Origin
	pending *trace.Record
	// verified counts the moves that have passed, in all turns.
	verified    int
	calibrating bool
	// pass and level are those that a beam is in.
	pass  []trace.Depth
	level trace.Depth
	curve curve
}

// stack holds enough calls to lead out of the library.
type stack [12]uintptr

// start is all that tells one search from another.
type start struct {
	calls stack
	given string
	state reflect.Type
}

// Begin returns the search that the caller is part of. given is the name that the program gave it, if any, and state its state or nil.
func Begin(given string, state any) Search {
	if channel.file == nil {
		return 0
	}
	const ownCalls = 2
	at := start{given: given, state: reflect.TypeOf(state)}
	depth := runtime.Callers(ownCalls, at.calls[:])
	channel.Lock()
	defer channel.Unlock()
	if _, known := channel.byStart[at]; !known {
		origin := originOf(append([]uintptr{}, at.calls[:depth]...))
		origin.Given, origin.State = given, StateName(state)
		channel.byStart[at] = searchAt(origin)
	}
	search := channel.byStart[at]
	channel.searches[search-1].open() // so that the tools hear of it
	return search
}

func searchAt(origin trace.Origin) Search {
	for _, l := range channel.searches {
		if l.Name == origin.Name && l.Site == origin.Site && l.Given == origin.Given && l.State == origin.State {
			return Search(l.Search)
		}
	}
	origin.Search = trace.Search(len(channel.searches) + 1)
	channel.searches = append(channel.searches, &ledger{Origin: origin})
	if camera != nil { // however short a search is, it has a frame
		camera.due = 0
	}
	return Search(origin.Search)
}

// Site returns the file and line at which the program has called the library.
func Site() string {
	var calls stack
	return originOf(calls[:runtime.Callers(1, calls[:])]).Site
}

// StateName returns the name of a state's type, without its package and its type arguments.
func StateName(state any) string {
	if state == nil {
		return ""
	}
	name, _, _ := strings.Cut(fmt.Sprintf("%T", state), "[")
	return name[strings.LastIndexByte(name, '.')+1:]
}

// originOf goes by files, as a specialised build has all its functions in one package.
func originOf(calls []uintptr) (origin trace.Origin) {
	_, own, _, _ := runtime.Caller(0)
	library := strings.TrimSuffix(own, "solver/recorder/search.go")
	frames := runtime.CallersFrames(calls)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		inLibrary := strings.HasPrefix(frame.File, library+"heuristics/") || strings.HasPrefix(frame.File, library+"solver/")
		if !inLibrary || strings.HasSuffix(frame.File, "_test.go") {
			origin.Site = fmt.Sprint(path.Base(frame.File), ":", frame.Line)
			break
		}
		name := strings.TrimSuffix(frame.Function, "[...]")
		// The bundler numbers the copies of a search.
		origin.Name = strings.TrimRight(name[strings.LastIndexByte(name, '.')+1:], "0123456789")
	}
	return origin
}

func (s Search) book(entry func(l *ledger)) {
	if s == 0 {
		return
	}
	channel.Lock()
	defer channel.Unlock()
	l := channel.searches[s-1]
	l.open()
	entry(l)
}

func (l *ledger) open() {
	if l.pending == nil {
		l.pending = &trace.Record{}
	}
}

// Uses books options, unless the search has had such in this turn.
func (s Search) Uses(options trace.Options) {
	if t := options.Temperatures; t != nil {
		t.Start, t.End = trace.Bounded(t.Start), trace.Bounded(t.End)
	}
	s.book(func(l *ledger) {
		if l.pending.Options == nil {
			l.pending.Options = &trace.Options{}
		}
		l.pending.Options.Fill(options)
	})
}

// Calibrates says whether the search's moves and frames are now those of its calibration.
func (s Search) Calibrates(now bool) { s.book(func(l *ledger) { l.calibrating = now }) }

// Moved books counts, and zeroes them.
func (s Search) Moved(moves *trace.Moves) {
	s.book(func(l *ledger) {
		booked := &l.pending.Moves
		if l.calibrating {
			booked = &l.pending.Pilots
		}
		if *booked == nil {
			*booked = &trace.Moves{}
		}
		(*booked).Add(moves)
	})
	moves.Illegal = 0
	for i, kind := range moves.Kinds {
		moves.Kinds[i] = trace.Kind{Name: kind.Name}
	}
}

// Cooled books batches of an anneal, at a share of its length.
func (s Search) Cooled(progress float64, batches trace.Moment) {
	s.book(func(l *ledger) {
		if l.pending.Cooling == nil {
			l.pending.Cooling = &trace.Cooling{}
		}
		l.pending.Cooling[partAt(progress, len(trace.Cooling{}))].Add(batches)
	})
}

// Stepped books steps of tabu search.
func (s Search) Stepped(steps trace.Steps) {
	s.book(func(l *ledger) {
		if l.pending.Steps == nil {
			l.pending.Steps = &trace.Steps{}
		}
		l.pending.Steps.Add(steps)
	})
}

// Bred books children of genetic search, at a share of its length.
func (s Search) Bred(progress float64, children trace.Brood) {
	s.book(func(l *ledger) {
		if l.pending.Breeding == nil {
			l.pending.Breeding = &trace.Breeding{}
		}
		l.pending.Breeding[partAt(progress, len(trace.Breeding{}))].Add(children)
	})
}

// partAt returns which of some equal parts a share of a budget falls in.
func partAt(progress float64, parts int) int { return min(int(progress*float64(parts)), parts-1) }

// Thinned books the steps that a beam dropped.
func (s Search) Thinned(duplicates, cut int) {
	s.book(func(l *ledger) {
		l.level.Duplicates += duplicates
		l.level.Offered += duplicates + cut
	})
}

// Descended books the steps that a beam kept at a depth.
func (s Search) Descended(depth, width, parents int) {
	s.book(func(l *ledger) {
		if depth == 0 {
			l.endPass()
		}
		if width > 0 {
			l.pass = append(l.pass, trace.Depth{Width: width, Offered: l.level.Offered + width, Duplicates: l.level.Duplicates, Parents: parents})
		}
		l.level = trace.Depth{}
	})
}

func (l *ledger) endPass() {
	l.pending.Depths = append([]trace.Depth{}, trace.Wider(l.pending.Depths, l.pass)...)
	l.pass = l.pass[:0]
}

// Passed books a move that the checker found right, under each kind that it belongs to.
func (s Search) Passed(kinds ...string) {
	s.book(func(l *ledger) {
		if l.pending.Verified == nil {
			l.pending.Verified = &trace.Verified{Kinds: map[string]int64{}}
		}
		verified := l.pending.Verified
		verified.Moves++
		l.verified++
		for _, kind := range kinds {
			if len(verified.Kinds) < trace.MaxKinds || verified.Kinds[kind] > 0 {
				verified.Kinds[kind]++
			}
		}
	})
}

// Found tells of a fault at once, as the solver may not live much longer.
func (s Search) Found(fault string) {
	flush()
	tell(s, trace.Record{Fault: fault})
}

// Slipped tells of a method that misses an ability, once.
func (s Search) Slipped(slip string) {
	s.book(func(*ledger) {
		if !channel.slips[slip] {
			channel.slips[slip] = true
			write(s, trace.Record{Slip: slip})
		}
	})
}

// Reached notes the score of a search's result.
func (s Search) Reached(score float64) {
	s.book(func(*ledger) {
		reached := trace.Bounded(score)
		channel.reached = &reached
	})
}

// IsUnverified reports whether fewer moves than these have passed, while they are recorded.
func (s Search) IsUnverified(moves int) (few bool) {
	s.book(func(l *ledger) { few = channel.mode == trace.Verify && l.verified < moves })
	return few
}
