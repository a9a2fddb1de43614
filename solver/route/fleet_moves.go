package route

import "github.com/yaki/yaki/solver/internal/misuse"

// Segment is the stops of a route from index From to index To-1.
type Segment struct {
	Route, From, To int32
	Reversed        bool
}

// Move rebuilds one or two routes from segments. It is valid until the fleet changes.
type Move struct {
	count  int
	routes [2]rebuilt
}

type rebuilt struct {
	route, count int32
	segments     [5]Segment
}

func (m *Move) rebuild(route int32, segments ...Segment) {
	r := &m.routes[m.count]
	r.route, r.count = route, int32(copy(r.segments[:], segments))
	m.count++
}

func between(route, from, to int32) Segment { return Segment{Route: route, From: from, To: to} }

func (f *Fleet) tail(route, from int32) Segment {
	return between(route, from, int32(f.Len(int(route))))
}

// Swap exchanges two segments that do not overlap. Each is turned round if it says so.
func (f *Fleet) Swap(a, b Segment) (m Move) {
	if a.Route != b.Route {
		m.rebuild(a.Route, between(a.Route, 0, a.From), b, f.tail(a.Route, a.To))
		m.rebuild(b.Route, between(b.Route, 0, b.From), a, f.tail(b.Route, b.To))
		return m
	}
	if b.To <= a.From {
		a, b = b, a
	}
	if misuse.Checked {
		misuse.Require(a.To <= b.From, "route.Fleet: the segments from %d and from %d overlap", int(a.From), int(b.From))
	}
	m.rebuild(a.Route, between(a.Route, 0, a.From), b, between(a.Route, a.To, b.From), a, f.tail(a.Route, b.To))
	return m
}

// Relocate moves a segment to a place that is not inside it.
func (f *Fleet) Relocate(s Segment, to Place) Move {
	return f.Swap(s, between(to.Route, to.Index, to.Index))
}

// Reverse turns a segment round, which is the 2-opt move.
func (f *Fleet) Reverse(s Segment) (m Move) {
	s.Reversed = true
	m.rebuild(s.Route, between(s.Route, 0, s.From), s, f.tail(s.Route, s.To))
	return m
}

// ExchangeTails swaps all that follows two places on different routes.
func (f *Fleet) ExchangeTails(a, b Place) Move {
	return f.Swap(f.tail(a.Route, a.Index), f.tail(b.Route, b.Index))
}

// Price returns what a move would add to the distance, and to the sum of the routes' Excess. It takes O(1).
func (f *Fleet) Price(m *Move) (distance float64, excess int) {
	for i := range m.routes[:m.count] {
		r := &m.routes[i]
		var load haul
		last, length, stops := Depot, 0.0, 0
		for _, s := range r.segments[:r.count] {
			if s.From == s.To {
				continue
			}
			sums, part := f.sumsOf(s.Route), f.haulOf(s.Route, s.From, s.To)
			head, end := f.At(int(s.Route), int(s.From)), f.At(int(s.Route), int(s.To-1))
			if s.Reversed {
				head, end, part = end, head, part.reversed()
			}
			length += f.Between(last, head) + sums.distance[s.To] - sums.distance[s.From+1]
			stops += int(s.To - s.From)
			last, load = end, load.then(part)
		}
		length += f.Between(last, Depot)
		oldLength, oldStops := f.lengthOf(r.route), f.Len(int(r.route))
		distance += length - oldLength
		excess += f.excessOf(load) - f.excessOf(f.haulOf(r.route, 0, int32(oldStops)))
		excess += f.overtime(length, stops) - f.overtime(oldLength, oldStops)
	}
	return distance, excess
}

// Apply makes a move, in O(the lengths of its routes).
func (f *Fleet) Apply(m *Move) {
	var ends [2]int
	stops := f.listed[:0]
	for i, r := range m.routes[:m.count] {
		for _, s := range r.segments[:r.count] {
			visits := f.routes[s.Route].visits[s.From:s.To]
			for at := range visits {
				if s.Reversed {
					at = len(visits) - 1 - at
				}
				stops = append(stops, visits[at].stop)
			}
		}
		ends[i] = len(stops)
	}
	for _, r := range m.routes[:m.count] {
		f.Clear(int(r.route))
	}
	from := 0
	for i, r := range m.routes[:m.count] {
		for _, stop := range stops[from:ends[i]] {
			f.Append(int(r.route), int(stop))
		}
		from = ends[i]
	}
	f.listed = stops
}
