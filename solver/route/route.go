// Package route holds a sequence of stops that knows where each one is, with the moves of
// tour problems, and a table of distances that prices each move before it is made.
// A Fleet holds several routes with loads, on a Map.
package route

import (
	"github.com/yaki/yaki/solver/internal/misuse"
	"github.com/yaki/yaki/solver/undo"
)

// Route is a sequence of different stops, numbered below a limit. A move takes O(the stops
// that change place), and the other methods O(1). A method whose name ends in With also records
// its writes in a journal.
type Route struct {
	stops []int32
	// places is the index of each stop, or -1.
	places []int32
	length int
}

// New returns a route through the given stops, with room for all from 0 to limit-1, in O(limit).
func New(limit int, stops ...int) Route {
	r := Route{stops: make([]int32, limit), places: make([]int32, limit)}
	for stop := range r.places {
		r.places[stop] = -1
	}
	for i, stop := range stops {
		r.Insert(i, stop)
	}
	return r
}

// CopyFrom makes r a copy of src, in O(limit).
func (r *Route) CopyFrom(src *Route) {
	r.stops = append(r.stops[:0], src.stops...)
	r.places = append(r.places[:0], src.places...)
	r.length = src.length
}

// Len returns the number of stops.
func (r *Route) Len() int { return r.length }

// Stops returns them in order. The slice is the route's own.
func (r *Route) Stops() []int32 { return r.stops[:r.length] }

// At returns the stop at an index.
func (r *Route) At(i int) int {
	if misuse.Checked {
		misuse.Index("route.Route, an index", i, r.length)
	}
	return int(r.stops[i])
}

// Index returns where a stop is, or -1 if it is not on the route.
func (r *Route) Index(stop int) int {
	if misuse.Checked {
		misuse.Index("route.Route, a stop", stop, len(r.places))
	}
	return int(r.places[stop])
}

// Before returns the stop before an index. Before the first comes the last.
func (r *Route) Before(i int) int {
	if i == 0 {
		i = r.length
	}
	return r.At(i - 1)
}

// After returns the stop after an index. After the last comes the first.
func (r *Route) After(i int) int {
	i++
	if i == r.length {
		i = 0
	}
	return r.At(i)
}

func (r *Route) put(i int, stop int32) { r.stops[i], r.places[stop] = stop, int32(i) }

// Insert puts a stop that is not on the route at an index, from 0 to Len.
func (r *Route) Insert(i, stop int) {
	if misuse.Checked {
		misuse.Require(r.Index(stop) < 0, "route.Route.Insert: stop %d is on the route already", stop)
	}
	r.length++
	r.put(r.length-1, int32(stop))
	r.Relocate(r.length-1, i)
}

// Remove takes out the stop at an index.
func (r *Route) Remove(i int) {
	r.Relocate(i, r.length-1)
	r.length--
	r.places[r.stops[r.length]] = -1
}

// Relocate moves the stop at one index so that it ends up at another.
func (r *Route) Relocate(from, to int) {
	if misuse.Checked {
		misuse.Index("route.Route, an index", to, r.length)
	}
	stop := int32(r.At(from))
	for ; from < to; from++ {
		r.put(from, r.stops[from+1])
	}
	for ; from > to; from-- {
		r.put(from, r.stops[from-1])
	}
	r.put(to, stop)
}

// Reverse turns round the stops from index first to index last, which must not be less.
func (r *Route) Reverse(first, last int) {
	if misuse.Checked {
		misuse.Require(0 <= first && first <= last && last < r.length, "route.Route.Reverse: %d to %d is no stretch of %d stops", first, last, r.length)
	}
	stops, places := r.stops, r.places
	for ; first < last; first, last = first+1, last-1 {
		a, b := stops[first], stops[last]
		stops[first], stops[last] = b, a
		places[a], places[b] = int32(last), int32(first)
	}
}

// InsertWith is Insert through a journal.
func (r *Route) InsertWith(j *undo.Journal, i, stop int) {
	if r.Index(stop) < 0 {
		undo.Save(j, &r.places[stop])
		undo.Save(j, &r.stops[r.length])
	}
	r.save(j, i, r.length-1)
	r.Insert(i, stop)
}

// RemoveWith is Remove through a journal.
func (r *Route) RemoveWith(j *undo.Journal, i int) {
	r.save(j, i, r.length-1)
	r.Remove(i)
}

// RelocateWith is Relocate through a journal.
func (r *Route) RelocateWith(j *undo.Journal, from, to int) {
	r.save(j, from, to)
	r.save(j, to, from)
	r.Relocate(from, to)
}

// ReverseWith is Reverse through a journal.
func (r *Route) ReverseWith(j *undo.Journal, first, last int) {
	r.save(j, first, last)
	r.Reverse(first, last)
}

func (r *Route) save(j *undo.Journal, first, last int) {
	undo.Save(j, &r.length)
	for i := first; i <= last; i++ {
		undo.Save(j, &r.places[r.At(i)])
		undo.Save(j, &r.stops[i])
	}
}
