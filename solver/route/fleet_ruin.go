package route

import (
	"math"
	"slices"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/ruin"
)

const (
	// In a fleet of more routes, a stop is offered only those near it.
	mostScanned = 12
	// Those are the routes of this many of its nearest stops.
	nearAsked = 30
	// No string is longer than this.
	longestString = 10
	// A string is split with this chance, and the part that it spares goes on growing with the second.
	splitChance, spareChance = 0.5, 0.9
)

// Places offers the places where a stop fits, and so makes a Fleet a ruin.Problem. It takes O(the stops of the routes with room).
func (f *Fleet) Places(stop int, choice *ruin.Choice[Place]) {
	room := f.capacity - f.demands[stop]
	if f.inUse > mostScanned && f.vehicles == 0 {
		for _, route := range f.routesNear(stop, room) {
			f.placesOn(route, stop, choice)
		}
	} else {
		for route, load := range f.loads {
			if load <= room || f.signed {
				f.placesOn(int32(route), stop, choice)
			}
		}
	}
	alone := 2 * f.Between(stop, Depot)
	if alone < choice.Cost && max(f.demands[stop], -f.demands[stop]) <= f.capacity && f.overtime(alone, 1) == 0 {
		if route := f.Empty(); route >= 0 {
			choice.Offer(Place{int32(route), 0}, alone)
		}
	}
}

// routesNear returns the ruined routes and those of a stop's nearest, if they have room.
func (f *Fleet) routesNear(stop, room int) []int32 {
	if f.signed {
		room = math.MaxInt
	}
	// Routes whose numbers are 64 apart share a bit, and one of them is overlooked.
	routes, loads, routeOf, seen := f.listed[:0], f.loads, f.routeOf, uint64(0)
	for _, route := range f.ruined {
		if loads[route] <= room {
			routes, seen = append(routes, route), seen|1<<(route&63)
		}
	}
	for _, other := range f.Near(stop)[:min(f.nearCount, nearAsked)] {
		route := max(routeOf[other], 0) // a stop that is out stands for the first route
		bit := uint64(1) << (route & 63)
		if loads[route] > room {
			bit = 0
		}
		if bit&^seen != 0 {
			routes, seen = append(routes, route), seen|bit
		}
	}
	f.listed = routes
	return routes
}

func (f *Fleet) placesOn(route int32, stop int, choice *ruin.Choice[Place]) {
	visits := f.routes[route].visits
	if len(visits) == 1 {
		return
	}
	var row []uint16
	if f.table != nil {
		row = f.table[stop*f.stops:][:f.stops]
	}
	before := f.Between(stop, Depot)
	for i := range visits {
		var after float64
		if row != nil {
			after = float64(row[visits[i].stop])
		} else {
			after = f.measure(stop, int(visits[i].stop))
		}
		if cost := before + after - visits[i].leg; cost < choice.Cost {
			f.offer(Place{route, int32(i)}, stop, cost, choice)
		}
		before = after
	}
}

func (f *Fleet) offer(at Place, stop int, cost float64, choice *ruin.Choice[Place]) {
	if f.longest > 0 && f.overtime(f.lengthOf(at.Route)+cost, f.Len(int(at.Route))+1) > 0 {
		return
	}
	if f.signed {
		demand := f.demands[stop]
		load := f.haulOf(at.Route, 0, at.Index).then(haul{demand, extremes{min(demand, 0), max(demand, 0)}})
		if f.excessOf(load.then(f.haulOf(at.Route, at.Index, int32(f.Len(int(at.Route)))))) > 0 {
			return
		}
	}
	choice.Offer(at, cost)
}

// Strings appends stops to remove, about mean of them: stretches of a few routes around one random stop, as in
// Christiaens and Vanden Berghe's slack induction by string removals.
func (f *Fleet) Strings(r *solver.Rand, mean float64, stops []int32) []int32 {
	f.ruined = f.ruined[:0]
	if f.stops < 2 {
		return stops
	}
	longest := min(longestString, max(1, float64(f.stops-1)/float64(max(f.inUse, 1))))
	// A string has (1+longest)/2 stops on average, and there are (1+most)/2 strings.
	most := 4*mean/(1+longest) - 1
	count, centre := 1+int(r.Float64()*most), r.Range(1, f.stops-1)
	near := f.Near(centre)
	for i, stop := 0, centre; len(f.ruined) < count; i++ {
		if route := f.routeOf[stop]; route >= 0 && !slices.Contains(f.ruined, route) {
			f.ruined = append(f.ruined, route)
			stops = f.stringAround(r, stop, longest, stops)
		}
		if i == len(near) {
			break
		}
		stop = int(near[i])
	}
	return stops
}

// Ruined returns the routes that the last Strings chose. The slice is the fleet's own.
func (f *Fleet) Ruined() []int32 { return f.ruined }

func (f *Fleet) stringAround(r *solver.Rand, stop int, longest float64, stops []int32) []int32 {
	at := f.Where(stop)
	index, size := int(at.Index), f.Len(int(at.Route))
	length, spared := 1+int(r.Float64()*min(longest, float64(size))), 0
	if length > 1 && length < size && r.Float64() < splitChance {
		spared = 1
		for length+spared < size && r.Float64() < spareChance {
			spared++
		}
	}
	span := length + spared
	first, gapAt := r.Range(max(0, index+1-span), min(index, size-span)), r.Range(1, max(1, length-1))
	for i, v := range f.routes[at.Route].visits[first : first+span] {
		if i < gapAt || i >= gapAt+spared {
			stops = append(stops, v.stop)
		}
	}
	return stops
}
