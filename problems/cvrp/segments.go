package cvrp

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/route"
)

const (
	// A customer is drawn towards one of this many nearest.
	partners = 10
	// A segment that is moved has up to this many customers.
	longestSegment = 3
)

// proposeSegments draws a move that makes a customer follow a near one.
func (s *plan) proposeSegments(r *solver.Rand, kind solver.Kind) (ok bool) {
	f := &s.fleet
	customer := r.Range(1, len(s.points)-1)
	near := f.Near(customer)
	if len(near) == 0 {
		return false
	}
	at, behind := f.Where(customer), f.Where(int(near[r.Intn(min(partners, len(near)))]))
	behind.Index++
	switch kind {
	case relink:
		ok = s.proposeRelink(r, at, behind)
	case swap:
		ok = s.proposeSwap(r, at, behind)
	}
	return ok
}

// proposeSwap exchanges the segments that start at two places, of which the second may be empty.
func (s *plan) proposeSwap(r *solver.Rand, at, behind route.Place) (ok bool) {
	moved, displaced := s.segmentFrom(at, r.Range(1, longestSegment)), s.segmentFrom(behind, r.Range(0, longestSegment))
	if at.Route == behind.Route && moved.From <= displaced.To && displaced.From <= moved.To {
		return false
	}
	s.segments = s.fleet.Swap(moved, displaced)
	return true
}

// proposeRelink changes two legs: it turns a stretch of one route round, or cuts two routes and joins the halves in either other way.
func (s *plan) proposeRelink(r *solver.Rand, at, behind route.Place) (ok bool) {
	joinsHeads := at.Route != behind.Route && r.Bool()
	switch {
	case joinsHeads:
		tail := route.Segment{Route: at.Route, From: at.Index + 1, To: int32(s.fleet.Len(int(at.Route))), Reversed: true}
		s.segments = s.fleet.Swap(tail, route.Segment{Route: behind.Route, To: behind.Index, Reversed: true})
	case at.Route != behind.Route:
		s.segments = s.fleet.ExchangeTails(at, behind)
	case behind.Index < at.Index:
		s.segments = s.fleet.Reverse(route.Segment{Route: at.Route, From: behind.Index, To: at.Index + 1})
	case at.Index+2 < behind.Index:
		s.segments = s.fleet.Reverse(route.Segment{Route: at.Route, From: at.Index, To: behind.Index - 1})
	default:
		return false
	}
	return true
}

func (s *plan) segmentFrom(at route.Place, length int) route.Segment {
	end := min(int(at.Index)+length, s.fleet.Len(int(at.Route)))
	return route.Segment{Route: at.Route, From: at.Index, To: int32(end)}
}

func (s *plan) Delta(solver.Kind, float64) float64 {
	distance, excess := s.fleet.Price(&s.segments)
	if excess > 0 {
		return solver.Rejected
	}
	return s.withoutRounding(-distance)
}

func (s *plan) Apply(solver.Kind) { s.fleet.Apply(&s.segments) }
