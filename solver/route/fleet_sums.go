package route

import (
	"math"
	"math/bits"
)

// sums are a route's prefix sums. They are made when first needed after a change, in O(length × log length).
type sums struct {
	valid bool
	// Entry i is for the first i stops.
	distance []float64
	load     []int
	// extremes[k×len(load)+i] spans the loads from entry i to entry i+2ᵏ-1.
	extremes []extremes
}

type extremes struct{ low, high int }

func (e extremes) with(other extremes) extremes {
	return extremes{min(e.low, other.low), max(e.high, other.high)}
}

func (f *Fleet) sumsOf(route int32) *sums {
	t := &f.routes[route]
	s := &t.sums
	if s.valid {
		return s
	}
	s.valid, s.distance, s.load = true, append(s.distance[:0], 0), append(s.load[:0], 0)
	for i, v := range t.visits[:len(t.visits)-1] {
		s.distance, s.load = append(s.distance, s.distance[i]+v.leg), append(s.load, s.load[i]+f.demands[v.stop])
	}
	if f.signed {
		s.tabulateExtremes()
	}
	return s
}

func (s *sums) tabulateExtremes() {
	n := len(s.load)
	s.extremes = s.extremes[:0]
	for _, load := range s.load {
		s.extremes = append(s.extremes, extremes{load, load})
	}
	for half, below := 1, 0; 2*half <= n; half, below = 2*half, below+n {
		for i := range n {
			s.extremes = append(s.extremes, s.extremes[below+i].with(s.extremes[below+min(i+half, n-1)]))
		}
	}
}

// haul is what a stretch of stops does to a load that starts at zero.
type haul struct {
	net int
	extremes
}

func (h haul) then(next haul) haul {
	return haul{h.net + next.net, h.with(extremes{h.net + next.low, h.net + next.high})}
}

func (h haul) reversed() haul { return haul{h.net, extremes{h.net - h.high, h.net - h.low}} }

func (f *Fleet) excessOf(h haul) int { return max(0, h.high-h.low-f.capacity) }

func (f *Fleet) haulOf(route, from, to int32) haul {
	s := f.sumsOf(route)
	base := s.load[from]
	net := s.load[to] - base
	if !f.signed {
		return haul{net, extremes{0, net}}
	}
	level := bits.Len32(uint32(to-from+1)) - 1
	row := s.extremes[level*len(s.load):]
	span := row[from].with(row[to+1-1<<level])
	return haul{net, extremes{span.low - base, span.high - base}}
}

// lengthOf returns a route's length, in O(1) unless it has changed.
func (f *Fleet) lengthOf(route int32) float64 {
	stops := f.Len(int(route))
	return f.sumsOf(route).distance[stops] + f.routes[route].visits[stops].leg
}

// overtime returns by how much a route of a length and a number of stops is too long, rounded up.
func (f *Fleet) overtime(length float64, stops int) int {
	// Sums in different orders differ by rounding.
	const tolerance = 1e-12
	over := length + f.service*float64(stops) - f.longest
	if f.longest == 0 || over <= tolerance*f.longest {
		return 0
	}
	return int(math.Ceil(over))
}

// Excess returns by how much a route's load passes the capacity, plus by how much its length passes
// the limit, rounded up. It is zero if the route fits.
func (f *Fleet) Excess(route int) int {
	excess := max(0, f.loads[route]-f.capacity)
	if f.signed {
		excess = f.excessOf(f.haulOf(int32(route), 0, int32(f.Len(route))))
	}
	if f.longest > 0 {
		excess += f.overtime(f.lengthOf(int32(route)), f.Len(route))
	}
	return excess
}

// Overload returns the sum of all routes' Excess, and so makes a Fleet ruin.Limited. It looks only at routes that have changed.
func (f *Fleet) Overload() int {
	for _, route := range f.changed {
		t, excess := &f.routes[route], f.Excess(int(route))
		f.overload += excess - t.booked
		t.booked, t.hasChanged = excess, false
	}
	f.changed = f.changed[:0]
	return f.overload
}
