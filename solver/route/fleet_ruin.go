package route

import (
	"math"
	"slices"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/ruin"
)

const (
	// In a fleet of more routes, a stop is offered only those near it.
	mostScanned = 100
	// Those are the routes of this many of its nearest stops.
	nearAsked = 30
	// No string is longer than this.
	longestString = 10
	// A string is split with this chance, and the part that it spares goes on growing with the second.
	splitChance, spareChance = 0.5, 0.9
)

// Places offers the places where a stop fits, and so makes a Fleet a ruin.Problem. It takes O(the stops of the routes with room).
func (f *Fleet) Places(stop int, choice *ruin.Choice[Place]) {
	for _, route := range f.routesFor(stop) {
		f.placesOn(route, stop, choice)
	}
	alone := 2 * f.Between(stop, Depot)
	if alone < choice.Cost && max(f.demands[stop], -f.demands[stop]) <= f.capacity && f.overtime(alone, 1) == 0 {
		if route := f.Empty(); route >= 0 {
			choice.Offer(Place{int32(route), 0}, alone)
		}
	}
}

// routesFor lists the routes that are worth a look and have room. Its loops have no branch, as the processor could not foresee one.
func (f *Fleet) routesFor(stop int) []int32 {
	room := f.capacity - f.demands[stop]
	if f.signed {
		room = math.MaxInt
	}
	if f.inUse > mostScanned && f.vehicles == 0 {
		routes, count := f.routesNear(stop, room), 0
		for _, route := range routes {
			routes[count] = route
			count += oneIf(f.loads[route] <= room)
		}
		return routes[:count]
	}
	f.listed = slices.Grow(f.listed[:0], len(f.loads))
	routes, count := f.listed[:len(f.loads)], 0
	for route, load := range f.loads {
		routes[count] = int32(route)
		count += oneIf(load <= room)
	}
	return routes[:count]
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// routesNear returns the ruined routes and those of a stop's nearest.
func (f *Fleet) routesNear(stop, room int) []int32 {
	// Routes with room whose numbers are 64 apart share a bit, and one of them is overlooked.
	near, routeOf, seen := f.Near(stop)[:min(f.nearCount, nearAsked)], f.routeOf, uint64(0)
	for _, route := range f.ruined {
		seen |= uint64(oneIf(f.loads[route] <= room)) << (route & 63)
	}
	f.listed = append(append(f.listed[:0], f.ruined...), near...)
	routes, count := f.listed, len(f.ruined)
	for _, other := range near {
		route := max(routeOf[other], 0) // a stop that is out stands for the first route
		bit := uint64(oneIf(f.loads[route] <= room)) << (route & 63)
		routes[count] = route
		count += oneIf(seen&bit == 0)
		seen |= bit
	}
	return routes[:count]
}

// placesOn offers a route's cheapest place first, if the table can tell it. The others matter only if that is not taken.
func (f *Fleet) placesOn(route int32, stop int, choice *ruin.Choice[Place]) {
	visits, offered := f.routes[route].visits, -1
	if len(visits) == 1 {
		return
	}
	if f.table != nil {
		index, cost := cheapestPlace(visits, f.table[stop*f.stops:][:f.stops])
		if cost < choice.Cost {
			f.offer(Place{route, int32(index)}, stop, cost, choice)
		}
		if cost >= choice.Cost {
			return
		}
		offered = index
	}
	before := f.Between(stop, Depot)
	for i := range visits {
		after := f.Between(stop, int(visits[i].stop))
		if cost := before + after - visits[i].leg; cost < choice.Cost && i != offered {
			f.offer(Place{route, int32(i)}, stop, cost, choice)
		}
		before = after
	}
}

// cheapestPlace is given a stop's distances. It keeps the index in the low bits of the cost, to find both without a branch.
func cheapestPlace(visits []visit, distances []uint16) (index int, cost float64) {
	const indexBits = 16 // enough for mostTabulated stops
	before, least := int64(distances[Depot]), int64(math.MaxInt64)
	for i := range visits {
		after := int64(distances[visits[i].stop])
		least = min(least, (before+after-int64(visits[i].leg))<<indexBits|int64(i))
		before = after
	}
	return int(least & (1<<indexBits - 1)), float64(least >> indexBits)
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

func (f *Fleet) stringAround(r *solver.Rand, stop int, longest float64, stops []int32) []int32 {
	at := f.Where(stop)
	index, size := int(at.Index), f.Len(int(at.Route))
	length, spared := 1+int(r.Float64()*min(longest, float64(size))), 0
	sparesMore := length > 1 && length < size && r.Float64() < splitChance
	for sparesMore {
		spared++
		sparesMore = length+spared < size && r.Float64() < spareChance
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
